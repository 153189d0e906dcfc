"""The command line that repeats a call of a verb."""

import os
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from analysis import settings
from analysis.errors import CardlabError
from analysis.rules import Rules, read_rules
from analysis.strategies.lookup import read_strategy
from analysis.strategies.strategy import Strategy

# These change where a result is made or kept, and never what it is.
_LEFT_OUT = ("workers", "run", "scheduler", "out", "overwrite")
_REPEATED = ("strategies", "axes", "against", "parameters")
_JOINTS = {"axes": ",", "parameters": ".."}  # between an axis's values, and a range's ends
_FILES = {"record": "match.json", "sheet": "sheet.csv"}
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
        self,
        game: str,
        verb: str,
        arguments: Iterable[tuple[str, Any]],
        options: Mapping[str, Any],
    ) -> None:
        """The arguments come with the names of their parameters."""
        self.notes: list[str] = []
        words = [word for name, given in arguments for word in self._words(name, given)]
        for name, given in options.items():
            flag = f"--{name.replace('_', '-')}"
            if isinstance(given, bool):
                words += [flag] * (given and name not in _LEFT_OUT)
            elif name not in _LEFT_OUT:
                words += [word for value in self._words(name, given) for word in (flag, value)]
        if options.get("minutes") is not None:
            self._note("The budget is CPU time, so a rerun's result differs a little.")
        self.text = shlex.join(["cardlab", game, verb, *words])

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def _strategy(self, strategy: Strategy) -> str:
        with suppress(CardlabError):
            named = read_strategy(strategy._game, strategy._source)
            if named._deciders == strategy._deciders:
                return settings.label(strategy._source, _changes(strategy.values, named.values))
        self._note(f"{strategy._source} was written in Python; first save its code in {_OWN_FILE}.")
        return settings.label(f"{_OWN_FILE}:{strategy._source}", strategy._changes)

    def _words(self, name: str, given: object) -> Iterator[str]:
        match given:
            case None:
                pass
            case Strategy():
                yield self._strategy(given)
            case Rules():
                yield _rules(given)
            case str() | os.PathLike() if "\n" not in os.fspath(given):
                yield os.fspath(given)
            case _ if name in _FILES:
                self._note(f"The {name} was given in Python; first save it as {_FILES[name]}.")
                yield _FILES[name]
            case str():
                yield given.replace("\n", ", ")
            case Mapping() if name == "rules":
                changes = {key: given[key] for key in given if key not in ("name", "base")}
                yield settings.label(given.get("base", ""), changes).removeprefix(":")
            case Mapping() if name in _JOINTS:
                for key, values in given.items():
                    yield key if values is None else f"{key}={_listed(values, _JOINTS[name])}"
            case Mapping():
                yield ",".join(f"{key}:{value}" for key, value in given.items())
            case Iterable() if name in _REPEATED:
                for each in given:
                    yield from self._words(name, each)
            case _:
                yield _listed(given, ", ")
