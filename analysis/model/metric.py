"""What matches and moves are measured by, and how those numbers are written."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from statistics import median_high
from typing import NamedTuple

import numpy as np

from analysis.model.estimate import Estimate, Lopsided
from simcore.records import Array

WIN_RATE = "win_rate"
_MOST_DECIMALS, _MOST_BRIEF_DECIMALS, _FLOAT_DECIMALS = 6, 2, 12


def decimals_for(half_width: float) -> int:
    """Enough to show an interval's width to about two digits, and no more."""
    if half_width <= 0:
        return 2
    return min(max(math.ceil(-math.log10(half_width / 3)), 0), _MOST_DECIMALS)


def decimals_to_judge(value: Estimate, level: float, least: int, factor: float = 1) -> int:
    """So many decimals or more: until the ends, as printed, lie as they truly do to the level.

    Rounding may else make a clear interval touch the level, and belie the verdict beside it.
    """
    for decimals in range(least, _FLOAT_DECIMALS):
        low, high = (round(float(end * factor), decimals) for end in (value.low, value.high))
        # A level such as a third is rounded too, where the reader sees it.
        levels = level * factor, round(float(level * factor), decimals)
        if all(Estimate(low, low, high).side_of(each) == value.side_of(level) for each in levels):
            return decimals
    return least


def plus_minus(
    value: Estimate, least: int, factor: float = 1, sign: str = "", unit: str = ""
) -> str:
    """As "1.2 ±0.4", with the longer reach, and decimals enough to show whether it clears zero."""
    mean = float(value.mean * factor)
    reach = float(factor * max(value.high - value.mean, value.mean - value.low))
    for decimals in range(least, _FLOAT_DECIMALS):
        # A reach too small to show is rounded up, so that nothing simulated looks exact.
        shown = round(max(reach, 0.1**decimals), decimals)
        if (abs(round(mean, decimals)) > shown) == (abs(mean) > reach):
            break
    return f"{mean:{sign}z.{decimals}f}{unit} ±{shown:.{decimals}f}"


def with_ends(value: Estimate, least: int, factor: float, sign: str, unit: str) -> str:
    """As "1.2 (0.8 to 3.0)"."""
    decimals = decimals_to_judge(value, 0, least, factor)
    mean, low, high = (f"{each * factor:{sign}z.{decimals}f}" for each in astuple(value))
    return f"{mean}{unit} ({low} to {high})"


class Scale(NamedTuple):
    """How a measured quantity is shown."""

    label: str
    factor: float
    even: float

    def of(self, estimates: Sequence[Estimate]) -> Array:
        """The means, the lows and the highs."""
        return np.array([(each.mean, each.low, each.high) for each in estimates]).T * self.factor


@dataclass(frozen=True)
class Metric:
    """A number that each match gives, or each rollout of a move."""

    name: str
    title: str
    """A few words, to head a column."""
    spread: float = 0.0
    """A typical standard deviation in one rollout: where moves are ranked by it, that of a gap
    between good ones. It sizes a race, and keeps a small sample from looking certain."""
    is_rate: bool = False
    unit: str = ""
    """The words after an amount of it."""
    precision: float = 0.0
    """How well `advise` knows the gap between the two best moves, by default."""
    caveat: str = ""
    """What a reader must know before acting on it."""
    even: float = 0.0
    """Its value between equal players."""
    field: str = ""
    """Of the engine's match rows, where so many `units` make one."""
    units: int = 1

    @property
    def shown_scale(self) -> int:
        return 100 if self.is_rate else 1

    @property
    def scale(self) -> Scale:
        return Scale(self.title + " (%)" * self.is_rate, self.shown_scale, self.even)

    def scale_of(self, what: str) -> Scale:
        """Of a difference, such as a gap or a loss."""
        return Scale(f"{what} ({'% ' * self.is_rate}{self.unit})", self.shown_scale, 0.0)

    def _texts(self, estimate: Estimate, least: int, signed: bool) -> tuple[str, str]:
        sign, factor = "+" if signed or not self.is_rate else "", self.shown_scale
        decimals = decimals_to_judge(estimate, 0 if signed else self.even, least, factor)
        mean, low, high = (
            f"{number * factor:{sign},.{decimals}f}" + "%" * self.is_rate
            for number in (estimate.mean, estimate.low, estimate.high)
        )
        return mean, f"{low} to {high}"

    def write(self, estimate: Estimate, signed: bool = False) -> tuple[str, str]:
        """The mean and the interval, as text."""
        return self.write_all([estimate], signed)[0]

    def write_all(
        self, estimates: Sequence[Estimate], signed: bool = False
    ) -> list[tuple[str, str]]:
        """To the same decimals, as in a column of a table, but for one that is only just clear."""
        least = decimals_for(median_high(each.half_width for each in estimates) * self.shown_scale)
        return [self._texts(each, least, signed) for each in estimates]

    def write_even(self, beside: Estimate) -> str:
        """The level that an estimate is judged by, to as many decimals as that is written with."""
        if not self.is_rate:
            return f"{self.even:g}"
        decimals = len(self.write(beside)[0].removesuffix("%").partition(".")[2])
        needed = 1 if round(self.even, 3) == self.even else max(decimals, 1)
        return f"{self.even:.{needed}%}"

    def phrase(self, estimate: Estimate) -> str:
        mean, interval = self.write(estimate)
        if self.is_rate:
            return f"wins {mean} of matches ({interval})"
        return f"nets {mean} {self.title} ({interval})"

    def phrase_gap(self, gap: Estimate) -> str:
        mean, interval = self.write(gap, signed=True)
        return f"{mean} {'in ' * self.is_rate}{self.title} ({interval})"

    def column(self, estimates: Sequence[Estimate], signed: bool = False) -> list[str]:
        """Each as its mean and, unless it is certain, its interval's longer reach or its ends."""
        factor, unit, sign = self.shown_scale, "%" * self.is_rate, "+" * signed
        reaches = [factor * max(each.high - each.mean, each.mean - each.low) for each in estimates]
        most = 1 if self.is_rate else _MOST_BRIEF_DECIMALS
        places = min(decimals_for(min(filter(None, reaches), default=0)), most)
        return [
            with_ends(each, places, factor, sign, unit)
            if isinstance(each, Lopsided)
            else plus_minus(each, places, factor, sign, unit)
            if reach
            else f"{round(each.mean * factor, most):{sign}zg}{unit}"
            for each, reach in zip(estimates, reaches, strict=True)
        ]

    def amount(self, estimate: Estimate) -> str:
        """For a sentence: "1.2 ±0.4 points"."""
        return f"{self.column([estimate])[0]} {self.unit}"
