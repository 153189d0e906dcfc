"""Rules and strategies as a manifest holds them: enough to show them without their code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.games import game_named
from analysis.model.rules import Rules
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.output.settings import ShownRules, ShownStrategy
from analysis.reading.rules import read_rules
from analysis.reading.strategies import StrategyLike, read_strategy, with_network
from analysis.running.kept.manifest import Manifest
from simcore.parameters import Parameter


def describe_settings(named: Rules | Strategy) -> dict[str, Any]:
    label = {"name": named.name, "stem": named.stem, "changed": list(named.changes)}
    return label | {"values": named.values}


def describe_strategies(strategies: Sequence[Strategy]) -> list[dict[str, Any]]:
    code = [(each.deciders, each.network) for each in strategies]
    return [
        describe_settings(each)
        | {"base": each.source, "own": each.is_own}
        | {"same_code_as": code.index((each.deciders, each.network))}
        | (
            {"network": each.trained.stored() | {"digest": each.trained.digest}}
            if each.trained
            else {}
        )
        for each in strategies
    ]


def _named(stored: Mapping[str, Any]) -> dict[str, Any]:
    values = stored["values"]
    changes = {key: values[key] for key in stored["changed"]}
    return {"stem": stored["stem"], "defaults": values, "changes": changes}


@dataclass(frozen=True)
class _Absent:
    """Stands for code that was not loaded. It is equal where the code was the same."""

    number: int
    own: bool
    is_plain = searches = False

    def compiled(self) -> NoReturn:
        raise AssertionError("a stored strategy must be made playable first")


@dataclass(frozen=True, repr=False, eq=False)
class StoredStrategy(ShownStrategy):
    """It looks for its code only when it is asked to play."""

    weights: Mapping[str, str] | None = None
    """Those of a trained one, so that the run needs no other file."""

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | ({"network": self.weights["digest"]} if self.weights else {})

    def playable(self) -> Strategy:
        file, _, function = self.source.rpartition(":")
        advice = (
            f"name it as --strategy FILE.py:{function}, or in Python as strategies=[{function}]"
        )
        if not file and self.is_own:
            raise InputError(f"{quoted(function)} was defined in a notebook or script; {advice}")
        if file and not Path(file).is_file():
            raise InputError(f"the strategy's file {quoted(file)} is gone; {advice}")
        return self.played_by(read_strategy(self.game, self.source))

    def played_by(self, code: Strategy) -> Strategy:
        if lost := self.values.keys() - code.parameters.keys():
            raise InputError(
                f"the code of the strategy {quoted(self.name)} has changed: "
                f"it has no parameter {min(lost)}"
            )
        if self.weights:
            code = with_network(code, self.weights)
        named = replace(code.changed(self.values).renamed(self.stem), source=self.source)
        return named.changed(self.changes)


def _stored_strategy(game: Game, stored: Mapping[str, Any]) -> StoredStrategy:
    return StoredStrategy(
        game=game,
        about="As a kept run names it.",
        deciders=(_Absent(stored["same_code_as"], stored["own"]),),
        parameters={key: Parameter(value) for key, value in stored["values"].items()},
        source=stored["base"],
        weights=stored.get("network"),
        **_named(stored),
    )


def stored_setup(kept: Manifest) -> Setup:
    game = game_named(kept.game)
    strategies = [_stored_strategy(game, each) for each in kept.strategies]
    return Setup(ShownRules(game, **_named(kept.rules)), strategies, kept.seed)


def _function_of(strategy: Strategy) -> str:
    return strategy.source.rpartition(":")[2]


def playable_setup(kept: Manifest, stand_ins: Sequence[StrategyLike]) -> Setup:
    """Each stand-in gives the code for the strategies whose function has its name."""
    stored = stored_setup(kept)
    given = [read_strategy(stored.game, each) for each in stand_ins]
    code = {_function_of(each): each for each in given}
    if unused := code.keys() - map(_function_of, stored.strategies):
        raise InputError(f"the run has no strategy called {quoted(min(unused))}")
    strategies = [
        each.played_by(code[_function_of(each)])
        if isinstance(each, StoredStrategy) and _function_of(each) in code
        else each.playable()
        for each in stored.strategies
    ]
    named = read_rules(stored.game, stored.rules.to_dict() | {"name": stored.rules.stem})
    return Setup(named.changed(stored.rules.changes), strategies, kept.seed)
