"""`report=` for any verb: a page of its result, with the command line that repeats the call."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import wraps
from inspect import Parameter, cleandoc, signature
from typing import Any, TypeVar

from analysis.blocks import value_text
from analysis.errors import CardlabError
from analysis.model.rules import Rules
from analysis.model.settings import label
from analysis.model.start import Start
from analysis.model.strategy import Strategy
from analysis.output.files import PathLike
from analysis.output.page import reporting
from analysis.output.result import Result
from analysis.output.shell import command_line
from analysis.reading.rules import read_rules
from analysis.reading.settings import is_settings_file
from analysis.reading.strategies import read_strategy

# These change where a result is made or kept, and never what it is.
_LEFT_OUT = ("workers", "run", "scheduler", "out", "overwrite")
_REPEATED = ("strategies", "axes", "against", "parameters", "rules")
_JOINTS = {"axes": ",", "parameters": ".."}  # between an axis's values, and a range's ends
_FILES = {"record": "match.json", "records": "match.json", "sheet": "sheet.csv"}
_OWN_FILE, _TRAINED_FILE = "mine.py", "trained.toml"


Returned = TypeVar("Returned", bound=Result)
_HELP = "`report` is an .html file for a page of the result; `overwrite` lets it replace one."
_OPTIONS = (
    Parameter("report", Parameter.KEYWORD_ONLY, default=None, annotation=PathLike | None),
    Parameter("overwrite", Parameter.KEYWORD_ONLY, default=False, annotation=bool),
)


def _changes(values: Mapping[str, Any], start: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value != start[key]}


def _rules(rules: Rules) -> str:
    game = rules.game
    preset = read_rules(game, rules.stem if rules.stem in game.presets else None)
    return label(preset.name, _changes(rules.values, preset.values))


def as_typed(strategy: Strategy) -> str | None:
    """The text that names it, unless it is in no file."""
    if strategy.trained:
        return strategy.name if is_settings_file(strategy.stem) else None
    with suppress(CardlabError):
        named = read_strategy(strategy.game, strategy.source)
        if named.deciders == strategy.deciders:
            return label(strategy.source, _changes(strategy.values, named.values))
    return None


def _listed(values: object, joint: str) -> str:
    if isinstance(values, Iterable) and not isinstance(values, str):
        return joint.join(map(value_text, values))
    return str(values)


def _with_start_spelled_out(options: Mapping[str, Any]) -> Mapping[str, Any]:
    start = options.get("start")
    asked = start.asked if isinstance(start, Start) else start
    if not isinstance(asked, Mapping):
        return options
    given = {name: value for name, value in options.items() if value is not None}
    known = {name: value for name, value in asked.items() if name != "cards"}
    return known | given | {"start": asked.get("cards")}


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
        for name, given in _with_start_spelled_out(options).items():
            flag = f"--{name.replace('_', '-')}"
            if isinstance(given, bool):
                words += [flag] * (given and name not in _LEFT_OUT)
            elif name not in _LEFT_OUT:
                words += [word for value in self._words(name, given) for word in (flag, value)]
        if options.get("minutes") is not None:
            self._note("The budget is CPU time, so a rerun's result differs a little.")
        self.text = command_line(["cardlab", game, verb, *words])

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def _strategy(self, strategy: Strategy) -> str:
        if typed := as_typed(strategy):
            return typed
        if strategy.trained:
            self._note(f"{strategy.stem} was trained; first save it as {_TRAINED_FILE}.")
            return label(_TRAINED_FILE, strategy.changes)
        self._note(f"{strategy.source} was written in Python; first save its code in {_OWN_FILE}.")
        return label(f"{_OWN_FILE}:{strategy.source}", strategy.changes)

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
            case list() | tuple() if name == "records":
                for each in given:
                    yield from self._words(name, each)
            case _ if name in _FILES:
                self._note(f"The {name} was given in Python; first save it as {_FILES[name]}.")
                yield _FILES[name]
            case str():
                yield given.replace("\n", ", ")
            case Mapping() if name == "rules":
                changes = {key: given[key] for key in given if key not in ("name", "base")}
                yield label(given.get("base", ""), changes).removeprefix(":")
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


def reported(game: str, verb: Callable[..., Returned]) -> Callable[..., Returned]:
    """The verb with the options `report` and `overwrite`."""
    own = signature(verb)

    @wraps(verb)
    def call(
        *arguments: Any, report: PathLike | None = None, overwrite: bool = False, **options: Any
    ) -> Returned:
        if "overwrite" in own.parameters:
            options["overwrite"] = overwrite
        if report is None:
            return verb(*arguments, **options)
        with reporting(report, overwrite) as save:
            result = verb(*arguments, **options)
            given = own.bind(*arguments, **options)
            seeded = given.kwargs | {"seed": getattr(result, "seed", options.get("seed"))}
            # A run's metric may be the folder's, which is left out.
            if options.get("run") is not None and "metric" in own.parameters:
                seeded["metric"] = result.to_dict()["metric"]
            placed = [
                (name, value)
                for name, value in given.arguments.items()
                if own.parameters[name].kind < Parameter.KEYWORD_ONLY and name not in seeded
            ]
            command = Command(game, verb.__name__.replace("_", "-"), placed, seeded)
            save(result, command.text, *command.notes)
        return result

    added = [each for each in _OPTIONS if each.name not in own.parameters]
    parameters = sorted([*own.parameters.values(), *added], key=lambda each: each.kind)
    call.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    call.__doc__ = f"{cleandoc(verb.__doc__ or '')}\n\n{_HELP}"
    return call
