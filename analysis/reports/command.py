"""The command line that repeats a call of a verb."""

import os
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from analysis import settings
from analysis.errors import CardlabError
from analysis.rules import Rules, read_rules
from analysis.strategies.lookup import read_strategy
from analysis.strategies.strategy import Strategy

# These change where a result is made or kept, and never what it is.
_LEFT_OUT = ("workers", "run", "scheduler", "out", "overwrite")
_OWN_FILE = "mine.py"


def _changes(values: Mapping[str, Any], start: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value != start[key]}


def _rules(rules: Rules) -> str:
    game = rules._game
    preset = read_rules(game, rules._base if rules._base in game.presets else None)
    return settings.label(preset.name, _changes(rules.values, preset.values))


def _listed(values: object, joint: str) -> str:
    if isinstance(values, Iterable) and not isinstance(values, str):
        return joint.join(map(settings.as_text, values))
    return str(values)


class Command:
    """Its `text`, and `notes` on what a rerun needs."""

    def __init__(
        self, game: str, verb: str, arguments: Sequence[Any], options: Mapping[str, Any]
    ) -> None:
        self.notes: list[str] = []
        words = [word for each in arguments for word in self._words(each, ",")]
        for name, given in options.items():
            if name in _LEFT_OUT or given is None or given is False:
                continue
            flag = f"--{name.replace('_', '-')}"
            if given is True:
                words.append(flag)
            elif name == "rules" and isinstance(given, Mapping):
                changes = {key: given[key] for key in given if key not in ("name", "base")}
                words += [flag, settings.label(given.get("base", ""), changes).removeprefix(":")]
            else:
                words += [word for value in self._words(given, "..") for word in (flag, value)]
        if options.get("minutes") is not None:
            self.notes.append("The budget is CPU time, so a rerun's result differs a little.")
        self.text = shlex.join(["cardlab", game, verb, *words])

    def _strategy(self, strategy: Strategy) -> str:
        with suppress(CardlabError):
            named = read_strategy(strategy._game, strategy._source)
            if named._deciders == strategy._deciders:
                return settings.label(strategy._source, _changes(strategy.values, named.values))
        note = f"{strategy._source} was written in Python; first save its code in {_OWN_FILE}."
        if note not in self.notes:
            self.notes.append(note)
        return settings.label(f"{_OWN_FILE}:{strategy._source}", strategy._changes)

    def _words(self, given: object, joint: str) -> Iterator[str]:
        """The joint goes between a mapping's values: an axis's list, or a range's ends."""
        match given:
            case Strategy():
                yield self._strategy(given)
            case Rules():
                yield _rules(given)
            case str() | os.PathLike():
                yield os.fspath(given)
            case Mapping():
                for name, values in given.items():
                    yield name if values is None else f"{name}={_listed(values, joint)}"
            case Iterable():
                for each in given:
                    yield from self._words(each, joint)
            case _:
                yield str(given)
