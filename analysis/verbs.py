"""The verbs that are written once for all games, as one game's own."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, TypeVar

from analysis.advice.advise import advise
from analysis.advice.columns import columns
from analysis.advice.decisions import decisions
from analysis.advice.imitate import imitate
from analysis.advice.leaks import leaks
from analysis.advice.luck import luck
from analysis.advice.position import position
from analysis.advice.review import review
from analysis.agents.decide import decide
from analysis.agents.environment import demonstrations, env, gym_env
from analysis.agents.policy import as_strategy
from analysis.authoring.check import check
from analysis.authoring.replaces import replaces
from analysis.authoring.strategies import strategies
from analysis.experiment_verbs import ExperimentVerbs
from analysis.model.game import Game
from analysis.practice.play import play
from analysis.reading.rules import rules
from analysis.reading.strategies import strategy
from analysis.rows.simulate import simulate
from analysis.running.report_option import reported
from analysis.scoring.replay import replay
from analysis.scoring.sheet import sheet
from analysis.training.train import train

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


class SharedVerbs(ExperimentVerbs):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.advise = reported(game.name, self.own(advise))
        self.imitate = reported(game.name, self.own(imitate))
        self.luck = reported(game.name, self.own(luck))
        self.review = reported(game.name, self.own(review))
        self.train = reported(game.name, self.own(train))
        self.as_strategy = self.own(as_strategy)
        self.check = self.own(check)
        self.columns = self.own(columns)
        self.decide = self.own(decide)
        self.decisions = self.own(decisions)
        self.demonstrations = self.own(demonstrations)
        self.gym_env = self.own(gym_env)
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
