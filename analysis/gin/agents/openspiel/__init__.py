"""Gin strategies as OpenSpiel bots. Only this module can be imported without OpenSpiel."""

from typing import Any

from analysis.errors import InputError
from analysis.reading.sizes import Size
from analysis.reading.strategies import StrategyLike


def openspiel_bot(
    strategy: StrategyLike, /, game: Any, player_id: int, *, seed: Size | None = None
) -> Any:
    """A `pyspiel.Bot` that plays the strategy as player 0 or 1 of OpenSpiel's `gin_rummy`.

    The bot's `rules` are those that match the game's parameters, and its `seed` is the one given,
    or else a fresh one.
    """
    try:
        from analysis.gin.agents.openspiel.bot import StrategyBot
    except ModuleNotFoundError as error:
        if error.name != "pyspiel":
            raise
        raise InputError(
            "OpenSpiel is not installed; add cardlab's extra 'openspiel', or pip install open-spiel"
        ) from None
    return StrategyBot(strategy, game, player_id, seed)
