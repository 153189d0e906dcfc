"""Estimates from a column of rows, and how they are put in words."""

import math
from typing import Any

import numpy as np
import pandas as pd

from analysis.errors import unknown
from analysis.model.estimate import Estimate, Sample, together
from analysis.model.metric import decimals_for, decimals_to_judge, plus_minus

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
    least = decimals_for(half_width * factor * _COARSER)
    if style == "±":
        return plus_minus(value, least, sign="+")
    if level is None:
        level = 1 / 2 if style == "%" else 0
    form = f"{style.removesuffix('%')}z,.{decimals_to_judge(value, level, least, factor)}f"
    figures = (format(each * factor, form) for each in (value.mean, value.low, value.high))
    mean, low, high = (each if each.strip("+0.") else each.lstrip("+") for each in figures)
    if low == high and 0 < value.half_width < half_width:
        return text(value, style, level)  # rather than look exact
    return f"{mean}{unit} ({low} to {high})"


def text(value: Estimate, style: str = "", level: float | None = None) -> str:
    """As "3.2 (2.9 to 3.5)". The style "+" shows signs, "%" percentages, "+%" both, and "±" gives
    "+3.2 ±0.3". An interval that is clear of the level is never rounded onto it.

    The level is that of `verdict`: unless given, one half for "%", and else zero.
    """
    return written(value, style, value.half_width, level)


def verdict(value: Estimate, above: Any, below: Any, unclear: Any, level: float = 0) -> Any:
    """One of three answers: the whole interval is above the level, or below it, or neither."""
    return {1: above, -1: below, 0: unclear}[value.side_of(level)]
