"""Estimates from a column of rows, and how they are put in words."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from analysis.errors import unknown
from analysis.model.estimate import Estimate, Sample, together
from analysis.model.metric import decimals_for, decimals_to_judge, plus_minus

FEWEST = 30
"""Positions, below which a square of a chart is left blank."""
_STYLES = ("", "+", "%", "+%", "±")
_COARSER = 3  # than the verbs' tables: prose needs only one digit of an interval's reach


def estimate(values: Any, over: Any = None, comparisons: int = 1) -> Estimate:
    """The mean with its 95% interval. Missing values are left out; true and false give a rate.

    Rows that share a label in `over`, such as a match or a position, count as one observation.
    With several `comparisons`, the interval is widened so that all of them hold at once.
    """
    column = pd.Series(values)
    if over is None:
        labels = np.arange(len(column))
    elif isinstance(over, pd.Series) and not over.index.equals(column.index):
        labels = over.loc[column.index].to_numpy()
    else:
        labels = np.asarray(over)
    known = column.notna().to_numpy()
    numbers = column[known].astype(float)
    mean, groups = float(numbers.mean()), numbers.groupby(labels[known], dropna=False)
    if groups.ngroups < 2:
        return Estimate(mean, math.nan, math.nan)
    # Groups may differ in size, so this is a ratio of sums, with the delta method's error.
    deviations = (groups.sum() - mean * groups.size()) / groups.size().mean()
    sample = Sample(groups.ngroups, mean, float((deviations**2).sum()), float(numbers.var(ddof=0)))
    is_rate = pd.api.types.is_bool_dtype(column)
    return (sample.rate if is_rate else sample.estimate)(together(comparisons))


def solid(values: Any, comparisons: int = 1) -> Estimate:
    """An `estimate`, left blank if it would rest on too few values."""
    return estimate(values if values.count() >= FEWEST else values[:0], comparisons=comparisons)


def difference(first: Estimate, second: Estimate) -> Estimate:
    """The first less the second, if they come from different cards. Else subtract row by row."""
    gap = first.mean - second.mean
    below = math.hypot(first.mean - first.low, second.high - second.mean)
    above = math.hypot(first.high - first.mean, second.mean - second.low)
    return Estimate(gap, gap - below, gap + above)


def written(value: Estimate, style: str, half_width: float, level: float | None = None) -> str:
    """To the decimals that suit an interval of this reach, or that its verdict needs."""
    if style not in _STYLES:
        raise unknown("style", style, map(repr, _STYLES))
    if math.isnan(value.half_width):
        return "too few cases"
    factor, unit = (100, "%") if "%" in style else (1, "")
    if style == "±":
        return plus_minus(value, decimals_for(half_width * _COARSER / 2), sign="+")
    least = decimals_for(half_width * factor * _COARSER)
    if level is None:
        level = 1 / 2 if style == "%" else 0
    form = f"{style.removesuffix('%')}z,.{decimals_to_judge(value, level, least, factor)}f"
    figures = (format(each * factor, form) for each in (value.mean, value.low, value.high))
    mean, low, high = (each if each.strip("+0.") else each.lstrip("+") for each in figures)
    if low == high and 0 < value.half_width < half_width:
        return text(value, style, level)  # rather than look exact
    return f"{mean}{unit} ({low} to {high})"


def text(value: Estimate, style: str = "", level: float | None = None, *, unit: str = "") -> str:
    """As "3.2 (2.9 to 3.5)". The style "+" shows signs, "%" percentages, "+%" both, and "±" gives
    "+3.2 ±0.3". An interval that is clear of the level is never rounded onto it.

    The level is that of `verdict`: unless given, one half for "%", and else zero.
    A unit stands before the bracket, or after the ±.
    """
    figure, bracket, ends = written(value, style, value.half_width, level).partition(" (")
    is_known = not math.isnan(value.half_width)
    return f"{figure} {unit}{bracket}{ends}" if unit and is_known else figure + bracket + ends


def verdict(value: Estimate, above: Any, below: Any, unclear: Any, level: float = 0) -> Any:
    """One of three answers: the whole interval is above the level, or below it, or neither."""
    return {1: above, -1: below, 0: unclear}[value.side_of(level)]


def gaining(value: Estimate, unit: str) -> str:
    """As "gains 27 points (24 to 29)" or "loses ...". Neither is said of an unclear gain."""
    if math.isnan(value.half_width):
        return "is too rare to measure"
    return verdict(
        value,
        f"gains {text(value, unit=unit)}",
        f"loses {text(-value, unit=unit)}",
        f"makes no clear difference, at {text(value, '+', unit=unit)}",
    )


def listed(names: Iterable[object]) -> str:
    """As "a, b and c"."""
    *first, last = list(map(str, names)) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def by_opponent(
    values: Mapping[str, Estimate],
    above: str = "pays",
    below: str = "loses",
    unclear: str = "makes no clear difference",
    joint: str = "against",
) -> str:
    """Verdicts by opponent's name, as "pays against a and b, but loses against c"."""
    names: dict[str, list[str]] = {}
    for name, value in values.items():
        names.setdefault(verdict(value, above, below, unclear), []).append(name)
    clauses = [f"{words} {joint} {listed(each)}" for words, each in names.items()]
    return (", but " if len(clauses) == 2 else "; it ").join(clauses)


def elsewhere(values: Mapping[str, Estimate], joint: str = "against") -> str:
    """A sentence on whether the first opponent's verdict holds for the others, if there are any."""
    (_, first), *others = values.items()
    if not others:
        return ""
    if not (side := first.side_of(0)):
        return f"It {by_opponent(dict(others), joint=joint)}."
    alike = {name: each if side > 0 else -each for name, each in others}
    return f"That {by_opponent(alike, 'also holds', 'is reversed', 'is not clear', joint)}."
