"""Checked rules, from a preset, a file or Python."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from analysis import settings
from analysis.display import Block, Heading
from analysis.errors import InputError, quoted, unknown
from analysis.game import Game
from simcore.parameters import Parameter, Value


@dataclass(frozen=True, repr=False)
class Rules(settings.Settings):
    """A game's rules. Read a field as `rules["columns"]`."""

    _HEADING = "field"

    @property
    def _declared(self) -> Mapping[str, Parameter]:
        return self._game.rule_fields

    @property
    def _called(self) -> str:
        return "rule"

    def __hash__(self) -> int:
        return hash(self.name)

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, **self.values}

    def _numbers(self) -> dict[str, float]:
        fields = self._game.rule_fields
        return {key: fields[key].as_number(value) for key, value in self.values.items()}

    def _packed(self) -> Any:
        """As the record that kernels take."""
        return self._game.engine.set_table(self._numbers(), [[]] * self._game.seats)[0]["rules"]

    def _blocks(self) -> Iterator[Block]:
        yield Heading(f"{self._game.title}: {self.name} rules")
        yield self._grid()
        yield f"Presets: {', '.join(self._game.presets)}. Change fields as NAME:field=value,..."


RulesLike: TypeAlias = Rules | str | os.PathLike[str] | Mapping[str, Any] | None


def _preset(game: Game, name: str | None) -> Rules:
    key = name.lower() if name else next(iter(game.presets))
    if key not in game.presets:
        raise unknown("rules", name, game.presets)
    defaults = {field: parameter.default for field, parameter in game.rule_fields.items()}
    return Rules(game, key, defaults | dict(game.presets[key]))


def _from_text(game: Game, text: str) -> Rules:
    if "=" in text and ":" not in text and not settings.is_settings_file(text):
        text = ":" + text  # changes alone apply to the default preset
    name, changes = settings.split_name(text)
    if not settings.is_settings_file(name):
        return _preset(game, name)._changed(changes)
    file = settings.read_settings_file(Path(name), game.name)
    try:
        stored = _preset(game, file.base)._changed(file.changes)._renamed(file.name)
    except InputError as error:
        raise InputError(f"{quoted(name)}: {error}") from None
    return stored._changed(changes)


def _from_mapping(game: Game, given: Mapping[str, Any]) -> Rules:
    """Takes back what `to_dict` gives, and also a rules file's keys."""
    changes = dict(given)
    name, base = changes.pop("name", None), _preset(game, str(changes.pop("base", "")))
    changed = base._changed(changes)
    return changed if name is None else changed._renamed(str(name))


def rules(game: Game, /, rules: RulesLike = None, **changes: Value) -> Rules:
    """A preset or a file of rules, with any fields changed: `rules("eaai", knock_limit=9)`."""
    if isinstance(rules, Rules):
        if rules._game is not game:
            raise InputError(f"{quoted(rules.name)} are rules of {rules._game}, not of {game}")
        return rules._changed(changes)
    if isinstance(rules, Mapping):
        return _from_mapping(game, rules)._changed(changes)
    if rules is None or isinstance(rules, str | os.PathLike):
        return _from_text(game, os.fspath(rules or ""))._changed(changes)
    raise InputError(f"rules must be a name, a file or a rules object, not {quoted(rules)}")


read_rules = rules
