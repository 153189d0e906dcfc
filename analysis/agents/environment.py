"""`env`: a game as a PettingZoo environment. This module can be imported without PettingZoo."""

from collections.abc import Sequence
from typing import Any

from analysis.errors import InputError
from analysis.model.game import Game
from analysis.reading.rules import RulesLike
from analysis.reading.strategies import StrategyLike


def env(
    game: Game,
    /,
    *,
    rules: RulesLike = None,
    seats: Sequence[StrategyLike | None] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo `AECEnv`, whose episode is a whole match and whose reward is its stake.

    `seats` has None for each agent and a strategy for each other seat, as in `[None, "expert"]`.
    By default all are agents. `render_mode` is "ansi" or "human".
    """
    try:
        from analysis.agents.aec_environment import Environment
    except ModuleNotFoundError as error:
        if error.name not in ("pettingzoo", "gymnasium"):
            raise
        raise InputError(
            "PettingZoo is not installed; add cardlab's extra 'env', or pip install pettingzoo"
        ) from None
    return Environment(game.name, rules, seats, render_mode)
