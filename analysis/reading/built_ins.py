"""The strategies that come with a game, by name."""

from collections.abc import Callable

from analysis.model.game import Game, Side
from analysis.model.strategy import SEARCH, BuiltInDecider, Strategy
from analysis.output.settings import ShownStrategy
from simcore.networks import shipped

SEARCHING = Side[Callable[[Game], Strategy]]("search")


def built_in_names(game: Game) -> list[str]:
    return [*game.strategies, *[SEARCH] * game.has(SEARCHING)]


def built_in(game: Game, name: str) -> Strategy:
    if name == SEARCH:
        return game[SEARCHING](game)
    own = game.strategies[name]
    deciders = tuple(BuiltInDecider(game, function) for function in own.decisions)
    defaults = {key: parameter.default for key, parameter in own.parameters.items()}
    network = shipped(own.shape) if own.shape else None
    return ShownStrategy(
        game, name, defaults, own.about, deciders, own.parameters, name, network=network
    )
