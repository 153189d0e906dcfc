"""The verbs that are written once for all games, as one game's own."""

from collections.abc import Callable
from functools import partial, update_wrapper
from inspect import signature
from typing import Concatenate, ParamSpec, TypeVar

from analysis.advice.decisions import decisions
from analysis.advice.verbs import advise, decide, review
from analysis.experiments.compare import compare
from analysis.experiments.sweep import sweep
from analysis.experiments.tournament import tournament
from analysis.experiments.tune import tune
from analysis.game import Game
from analysis.reports.wrapping import reported
from analysis.rules import rules
from analysis.strategies.authoring import replaces
from analysis.strategies.contract import check
from analysis.strategies.lookup import strategies, strategy

Options = ParamSpec("Options")
Returned = TypeVar("Returned")


def _bound(
    game: Game, verb: Callable[Concatenate[Game, Options], Returned]
) -> Callable[Options, Returned]:
    """With the verb's help, and its signature less the game."""
    bound = partial(verb, game)
    own_signature = signature(bound)
    update_wrapper(bound, verb)
    bound.__signature__ = own_signature  # type: ignore[attr-defined]
    return bound


class SharedVerbs:
    def __init__(self, game: Game) -> None:
        self.advise = reported(game.name, _bound(game, advise))
        self.compare = reported(game.name, _bound(game, compare))
        self.review = reported(game.name, _bound(game, review))
        self.sweep = reported(game.name, _bound(game, sweep))
        self.tournament = reported(game.name, _bound(game, tournament))
        self.tune = reported(game.name, _bound(game, tune))
        self.check = _bound(game, check)
        self.decide = _bound(game, decide)
        self.decisions = _bound(game, decisions)
        self.replaces = _bound(game, replaces)
        self.rules = _bound(game, rules)
        self.strategies = _bound(game, strategies)
        self.strategy = _bound(game, strategy)
