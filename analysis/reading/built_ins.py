"""The strategies that come with a game, by name."""

from collections.abc import Callable
from functools import cache

from analysis.model.game import Game, Side
from analysis.model.strategy import SEARCH, BuiltInDecider, Strategy
from analysis.output.settings import ShownStrategy
from simcore.networks import shipped

SEARCHING = Side[Callable[[Game], Strategy]]("search")


def built_in_names(game: Game, imitators: bool = False) -> list[str]:
    return [*game.strategies, *[SEARCH] * game.has(SEARCHING), *[*game.imitators] * imitators]


@cache
def built_in(game: Game, name: str) -> Strategy:
    if name == SEARCH:
        return game[SEARCHING](game)
    own = game.imitators.get(name) or game.strategies[name]
    deciders = (BuiltInDecider(game, function) for function in own.decisions)
    network = shipped(own.shape) if own.shape else None
    return ShownStrategy.made(game, name, own.about, deciders, own.parameters, network)
