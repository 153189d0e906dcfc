"""The verbs that are written once for all games, as one game's own."""

from collections.abc import Callable
from functools import partial, update_wrapper
from inspect import signature
from typing import Concatenate, ParamSpec, TypeVar

from analysis.advice.advise import advise
from analysis.advice.decide import decide
from analysis.advice.decisions import decisions
from analysis.advice.review import review
from analysis.authoring.check import check
from analysis.authoring.replaces import replaces
from analysis.authoring.strategies import strategies
from analysis.experiments.compare import compare
from analysis.experiments.sweep import sweep
from analysis.experiments.tournament import tournament
from analysis.experiments.tune import tune
from analysis.model.game import Game
from analysis.reading.rules import rules
from analysis.reading.strategies import strategy
from analysis.running.report_option import reported
from analysis.scoring.replay import replay
from analysis.scoring.sheet import sheet

Options = ParamSpec("Options")
Returned = TypeVar("Returned")


class SharedVerbs:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.advise = reported(game.name, self.own(advise))
        self.compare = reported(game.name, self.own(compare))
        self.review = reported(game.name, self.own(review))
        self.sweep = reported(game.name, self.own(sweep))
        self.tournament = reported(game.name, self.own(tournament))
        self.tune = reported(game.name, self.own(tune))
        self.check = self.own(check)
        self.decide = self.own(decide)
        self.decisions = self.own(decisions)
        self.replaces = self.own(replaces)
        self.replay = self.own(replay)
        self.rules = self.own(rules)
        self.sheet = self.own(sheet)
        self.strategies = self.own(strategies)
        self.strategy = self.own(strategy)

    def own(
        self, verb: Callable[Concatenate[Game, Options], Returned]
    ) -> Callable[Options, Returned]:
        """With the verb's help, and its signature less the game."""
        bound = partial(verb, self._game)
        own_signature = signature(bound)
        update_wrapper(bound, verb)
        bound.__signature__ = own_signature  # type: ignore[attr-defined]
        return bound
