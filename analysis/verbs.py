"""The verbs that are written once for all games, as one game's own."""

from collections.abc import Callable, Mapping
from functools import partial, update_wrapper, wraps
from inspect import ismodule, signature
from typing import Any, Concatenate, ParamSpec, TypeVar

from analysis.advice.advise import advise
from analysis.advice.columns import columns
from analysis.advice.decisions import decisions
from analysis.advice.imitate import imitate
from analysis.advice.leaks import leaks
from analysis.advice.luck import luck
from analysis.advice.position import position
from analysis.advice.review import review
from analysis.agents.decide import decide
from analysis.agents.environment import env
from analysis.agents.policy import as_strategy
from analysis.authoring.check import check
from analysis.authoring.replaces import replaces
from analysis.authoring.strategies import strategies
from analysis.experiments.compare import compare
from analysis.experiments.compare_rules import compare_rules
from analysis.experiments.evening import evening
from analysis.experiments.sweep import sweep
from analysis.experiments.tournament import tournament
from analysis.experiments.tune import tune
from analysis.model.game import Game
from analysis.practice.play import play
from analysis.reading.rules import rules
from analysis.reading.strategies import strategy
from analysis.rows.simulate import simulate
from analysis.running.report_option import reported
from analysis.scoring.replay import replay
from analysis.scoring.sheet import sheet
from analysis.training.train import train

Options = ParamSpec("Options")
Returned = TypeVar("Returned")


def _in_the_games_word(game: Game, verb: Callable[..., Returned]) -> Callable[..., Returned]:
    """With its option `deals` called as the game calls them."""
    word, own = f"{game.deal}s", signature(verb)
    renamed = own.replace(
        parameters=[
            each.replace(name=word) if each.name == "deals" else each
            for each in own.parameters.values()
        ]
    )

    @wraps(verb)
    def call(*arguments: Any, **options: Any) -> Returned:
        renamed.bind(*arguments, **options)
        return verb(*arguments, deals=options.pop(word, None), **options)

    call.__signature__ = renamed  # type: ignore[attr-defined]
    call.__doc__ = (verb.__doc__ or "").replace("`deals`", f"`{word}`")
    return call


def public_names(package: Mapping[str, object]) -> list[str]:
    """For a game's `__all__`: what its `__init__.py` binds without an underscore."""
    return sorted(name for name, each in package.items() if name[0] != "_" and not ismodule(each))


class SharedVerbs:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.advise = reported(game.name, self.own(advise))
        self.compare = reported(game.name, self.own(compare))
        self.compare_rules = reported(game.name, self.own(compare_rules))
        self.evening = reported(game.name, self.own(evening))
        self.imitate = reported(game.name, self.own(imitate))
        self.luck = reported(game.name, self.own(luck))
        self.review = reported(game.name, self.own(review))
        self.sweep = reported(game.name, self.own(sweep))
        self.tournament = reported(game.name, self.own(tournament))
        self.train = reported(game.name, self.own(train))
        self.tune = reported(game.name, self.own(tune))
        self.as_strategy = self.own(as_strategy)
        self.check = self.own(check)
        self.columns = self.own(columns)
        self.decide = self.own(decide)
        self.decisions = self.own(decisions)
        self.env = self.own(env)
        self.leaks = self.own(leaks)
        self.play = self.own(play)
        self.position = self.own(position)
        self.replaces = self.own(replaces)
        self.replay = self.own(replay)
        self.rules = self.own(rules)
        self.sheet = self.own(sheet)
        self.simulate = _in_the_games_word(game, self.own(simulate))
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
