"""Estimates and their intervals. docs/method/statistics.md gives the reasons."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from statistics import NormalDist
from typing import Self, TypeAlias

import numpy as np

from simcore.records import Array

ALPHA = 0.05
POWER = 0.8
FEW_GROUPS = 10
_IMAGINED_GROUPS = 4
_TIGHTEST_AT_GROUPS = 5_000
_MANY_GROUPS = 150
_SERIES = (1, 1, 4), (3, 16, 5, 96), (-15, 17, 19, 3, 384), (-945, -1920, 1482, 776, 79, 92160)
"""Of each term: the factors of the odd powers of the normal quantile, and a divisor."""
_normal = NormalDist().inv_cdf

Critical: TypeAlias = Callable[[int], float]
"""How many standard errors an interval reaches to each side, given the number of groups."""


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float

    def to_dict(self) -> dict[str, float]:
        return asdict(self)

    @classmethod
    def exactly(cls, value: float) -> "Estimate":
        return cls(value, value, value)

    def flat(self, name: str) -> dict[str, float]:
        """As three columns of a row."""
        return {name: self.mean, f"{name}_low": self.low, f"{name}_high": self.high}

    def __neg__(self) -> Self:
        return type(self)(-self.mean, -self.high, -self.low)

    def __mul__(self, factor: float) -> Self:
        """By a factor above zero."""
        return type(self)(self.mean * factor, self.low * factor, self.high * factor)

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def side_of(self, level: float) -> int:
        """1 if the whole interval is above the level, -1 if below, else 0."""
        return int(self.low > level) - int(self.high < level)


class Lopsided(Estimate):
    """It may reach much further to one side, so it is written with both its ends."""


NO_GAP = Estimate(0.0, 0.0, 0.0)


@lru_cache(4_096)
def one_look(groups: int, comparisons: int = 1) -> float:
    """Student's t, widened (Bonferroni) to hold for several comparisons at once."""
    freedom, level = max(groups - 1, 1), 1 - ALPHA / comparisons / 2
    if freedom < _MANY_GROUPS:
        from scipy.special import stdtrit

        return float(stdtrit(freedom, level))
    # Fisher's series spares a short command the sixth of its time that loading scipy takes.
    normal = _normal(level)
    terms = (sum(c * normal ** (2 * k + 1) for k, c in enumerate(own)) / d for *own, d in _SERIES)
    return normal + sum(term / freedom**power for power, term in enumerate(terms, 1))


def any_look(groups: int, comparisons: int = 1) -> float:
    """Robbins's normal-mixture boundary, which holds at all sample sizes at once."""
    surprise = -2 * math.log(ALPHA / comparisons)
    mixed = 1 + groups * (surprise + math.log(surprise + 1)) / _TIGHTEST_AT_GROUPS
    boundary = math.sqrt(mixed / (mixed - 1) * (math.log(mixed) + surprise))
    return boundary * one_look(groups, comparisons) / _normal(1 - ALPHA / comparisons / 2)


def together(comparisons: int, looks: Callable[..., float] = one_look) -> Critical:
    """For intervals that must all hold at once."""
    return partial(looks, comparisons=max(comparisons, 1))


def all_pairs(contenders: int, looks: Callable[..., float] = one_look) -> Critical:
    return together(math.comb(contenders, 2), looks)


@dataclass(frozen=True)
class Sample:
    """Independent groups, each the mean of some matches on the same cards."""

    groups: int
    mean: float
    squared_deviations: float
    single_variance: float
    """Of one match alone."""
    unlike: Sequence[float] = (0.0, 0.0)
    """How far below and above the mean the truth may lie, by who the opponents are."""

    @classmethod
    def of(cls, values: Array, single_variance: float) -> Self:
        """Each value is a group."""
        mean = float(values.sum() / len(values))
        return cls(len(values), mean, float(np.square(values - mean).sum()), single_variance)

    @property
    def error(self) -> float:
        """The standard error, with a floor of imagined groups so that no sample looks certain."""
        # Added in quadrature, the floor fades as soon as the sample has spread of its own.
        spread = math.hypot(self.squared_deviations, _IMAGINED_GROUPS * self.single_variance)
        return math.sqrt(spread / (self.groups * max(self.groups - 1, 1)))

    @property
    def noise(self) -> float:
        """The part of an interval's reach that more groups would narrow."""
        return one_look(self.groups) * self.error

    def estimate(self, critical: Critical = one_look) -> Estimate:
        below, above = (math.hypot(critical(self.groups) * self.error, way) for way in self.unlike)
        kind = Estimate if below == above else Lopsided
        return kind(self.mean, self.mean - below, self.mean + above)

    def rate(self, critical: Critical = one_look, ceiling: float = 1.0) -> Estimate:
        """Wilson's interval, at the number of independent trials that would be as precise."""
        rate, variance = self.mean, self.mean * (ceiling - self.mean)
        trials = (
            variance / (self.error**2 + (max(self.unlike) / 2) ** 2)
            if variance > 0
            else self.groups
        )
        pull = critical(self.groups) ** 2 / trials
        centre = (rate + pull * ceiling / 2) / (1 + pull)
        reach = math.sqrt(pull * variance + (pull * ceiling / 2) ** 2) / (1 + pull)
        low, high = max(centre - reach, 0.0), min(centre + reach, ceiling)
        return Estimate(rate, min(low, rate), max(high, rate))

    def groups_to_resolve(self, gap: float) -> int:
        """The groups that would show a true gap of this size in four runs out of five."""
        errors = _normal(1 - ALPHA / 2) + _normal(POWER)
        return math.ceil(self.groups * (errors * self.error / gap) ** 2)
