"""`env`, `gym_env` and `demonstrations`. This module can be imported without their libraries."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from analysis.errors import InputError
from analysis.model.game import Game
from analysis.model.strategy import MASTER
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_seed, whole_number
from analysis.reading.strategies import FieldLike, StrategyLike, read_opponents, read_strategy

_MOST_MOVES = 1_000_000


@contextmanager
def _with_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in ("pettingzoo", "gymnasium"):
            raise
        raise InputError(
            "PettingZoo is not installed; add cardlab's extra 'env', or pip install pettingzoo"
        ) from None


def env(
    game: Game,
    /,
    *,
    rules: RulesLike = None,
    seats: Sequence[StrategyLike | None] | None = None,
    render_mode: str | None = None,
    episode: str = "match",
    reward: str = "match",
    one_size: bool = False,
) -> Any:
    """A PettingZoo `AECEnv`, whose rewards in a match add up to its stake.

    `seats` has None for each agent and a strategy for each other seat, as in `[None, "expert"]`.
    By default all are agents. `render_mode` is "ansi" or "human". An `episode` is a "match" or a
    "hand", and a `reward` comes after each of either. With `one_size`, an observation has the same
    size under all rules.
    """
    with _with_the_extra():
        from analysis.agents.aec_environment import Environment
    return Environment(game.name, rules, seats, render_mode, episode, reward, one_size)


def _alone_against(game: Game, against: FieldLike) -> list[StrategyLike | None]:
    """As they were given, since a name can be sent to another process."""
    read_opponents(game, against)
    given: list[Any] = [*against] if isinstance(against, list | tuple) else [against]
    return [None, *[each or game.strongest for each in given] * ((game.seats - 1) // len(given))]


def gym_env(
    game: Game,
    /,
    against: FieldLike = MASTER,
    *,
    episode: str = "match",
    rules: RulesLike = None,
    render_mode: str | None = None,
) -> Any:
    """A Gymnasium `Env` for one seat, with `action_masks()`.

    An `episode` is a "match" or a "hand". A reward comes after each hand, and an observation has
    one size under all rules.
    """
    with _with_the_extra():
        from analysis.agents.gym_environment import GymEnvironment
    asked: dict[str, Any] = {"rules": rules, "render_mode": render_mode, "episode": episode}
    seats = _alone_against(game, against)
    return GymEnvironment(env(game, seats=seats, reward="hand", one_size=True, **asked))


def demonstrations(
    game: Game,
    /,
    strategy: StrategyLike = MASTER,
    against: FieldLike = MASTER,
    *,
    moves: Size = 50_000,
    rules: RulesLike = None,
    seed: Size | None = None,
) -> Any:
    """What a strategy sees and does in `gym_env`, as arrays to learn from by imitation."""
    with _with_the_extra():
        from analysis.agents.demonstration import demonstrate
    player, count = read_strategy(game, strategy), whole_number("moves", moves, 1, _MOST_MOVES)
    seats = _alone_against(game, against)
    table = env(game, rules=rules, seats=seats, reward="hand", one_size=True)
    return demonstrate(table, player, count, read_seed(seed))
