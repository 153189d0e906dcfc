"""`rules`: from a preset, a file or Python."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from analysis.errors import InputError, blaming, quoted, unknown
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.variants import refuse_variant
from analysis.output.settings import ShownRules
from analysis.reading.settings import is_settings_file, read_settings_file, split_name
from simcore.parameters import Value

RulesLike: TypeAlias = Rules | str | os.PathLike[str] | Mapping[str, Any] | None


def _preset(game: Game, name: str | None) -> Rules:
    key = name.lower() if name else next(iter(game.presets))
    if key not in game.presets:
        refuse_variant(name)
        raise unknown("rules", name, game.presets)
    defaults = {field: parameter.default for field, parameter in game.rule_fields.items()}
    return ShownRules(game, key, defaults | dict(game.presets[key]))


def _from_text(game: Game, text: str) -> Rules:
    if "=" in text and ":" not in text and not is_settings_file(text):
        text = ":" + text  # changes alone apply to the default preset
    name, changes = split_name(text)
    if not is_settings_file(name):
        return _preset(game, name).changed(changes)
    file = read_settings_file(Path(name), game.name)
    with blaming(quoted(name)):
        stored = _preset(game, file.base).changed(file.changes).renamed(file.name)
    return stored.changed(changes)


def _from_mapping(game: Game, given: Mapping[str, Any]) -> Rules:
    """Takes back what `to_dict` gives, and also a rules file's keys."""
    changes = dict(given)
    name, base = changes.pop("name", None), _preset(game, str(changes.pop("base", "")))
    changed = base.changed(changes)
    return changed if name is None else changed.renamed(str(name))


def rules(game: Game, /, rules: RulesLike = None, **changes: Value) -> Rules:
    """A preset or a file of rules, with any fields changed: `rules("eaai", knock_limit=9)`."""
    if isinstance(rules, Rules):
        if rules.game is not game:
            raise InputError(f"{quoted(rules.name)} are rules of {rules.game}, not of {game}")
        return rules.changed(changes)
    if isinstance(rules, Mapping):
        return _from_mapping(game, rules).changed(changes)
    if rules is None or isinstance(rules, str | os.PathLike):
        return _from_text(game, os.fspath(rules or "")).changed(changes)
    raise InputError(f"rules must be a name, a file or a rules object, not {quoted(rules)}")


read_rules = rules
