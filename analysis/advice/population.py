"""The players that an unnamed opponent may be: built-in strategies with habits and slips drawn."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from analysis.advice.worlds import ADVICE
from analysis.model.game import Game
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import built_in
from simcore.parameters import Parameter, Value
from simcore.records import Array

_SEED = 1
_FEWEST_ODD_HABITS, _MOST_SLIPS, _DIGITS = 0.2, 0.25, 2
_EXACT = 0.5  # so many players never slip, for each that does


class Population(NamedTuple):
    players: Sequence[Strategy]
    """The first is `random`."""
    chances: Array
    """Of each, before any play."""


def habit_at(parameter: Parameter, share: float) -> Value:
    """The value so far up its range, from 0 to 1."""
    low, high, kind = parameter.low, parameter.high, type(parameter.default)
    if kind is float:
        return round(low + share * (high - low), _DIGITS)
    return kind(min(int(low + share * (high - low + 1) // 1), high))


def drawn_player(base: Strategy, random: Random) -> Strategy:
    """Some have few habits of their own, and some nearly all. Most slip seldom."""
    oddness, own = random.uniform(_FEWEST_ODD_HABITS, 1), dict[str, Value]()
    for key, parameter in base.habits.items():
        # A network's leanings overrule it well before the ends of their ranges.
        share = random.triangular() if base.network else random.random()
        if base.network or random.random() < oddness:
            own[key] = habit_at(parameter, share)
    slips = {"slips": round(_MOST_SLIPS * max(random.uniform(-_EXACT, 1), 0) ** 2, _DIGITS)}
    return base.changed(own | (slips if "slips" in base.parameters else {}))


@cache
def population(game: Game) -> Population:
    """Each family begins with its built-in strategy. Gin's `gin-styles` is fitted to this list."""
    players, chances, random = list[Strategy](), list[float](), Random(_SEED)
    for name, (size, share) in game[ADVICE].POPULATION.items():
        base = built_in(game, name)
        players += [base, *(drawn_player(base, random) for _ in range(size - 1))]
        chances += [share / size] * size
    return Population(players, np.array(chances) / sum(chances))


def weighed_by(chances: Array, fits: Array) -> Array:
    """Bayes's rule for each seat. `fits` has the log of how well each player explains its play."""
    after = chances * np.exp(fits - fits.max(axis=1, keepdims=True))
    return after / after.sum(axis=1, keepdims=True)


def evenly(chances: Array, count: int) -> Array:
    """So many places among the chances, each as often as its chance says."""
    return np.searchsorted(np.cumsum(chances), (np.arange(count) + 1 / 2) / count)
