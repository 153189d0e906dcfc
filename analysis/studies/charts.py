"""Estimates with their intervals, drawn on ordinary matplotlib axes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from analysis.model.estimate import Estimate
from analysis.output import plots
from analysis.output.plots import Axes

# Shapes tell the series apart where colours do not.
_MARKERS = "os^DvPX*"
_ROW_SHARE = 0.6
_SERIES_HEIGHT = 0.12
_MISSING = Estimate(math.nan, math.nan, math.nan)


def _series(frame: pd.DataFrame) -> Iterator[tuple[str, Any]]:
    """Each column's marker, and its means, lows and highs."""
    for (_, column), marker in zip(frame.items(), cycle(_MARKERS)):
        known = [each if isinstance(each, Estimate) else _MISSING for each in column]
        mean, low, high = plots.Scale("", 1, 0).of(known)
        # A mean of too few cases for an interval would look certain, so it is left out.
        yield marker, (np.where(np.isnan(low), np.nan, mean), low, high)


def _finish(ax: Axes, axis: Any, data: Any, drawn: list[Any], percent: bool) -> Axes:
    if percent:
        axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6):zg}%")
    if isinstance(data, pd.DataFrame):
        names = [plots.literal(str(name), plots.LABEL_LETTERS) for name in data]
        outside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
        ax.legend(drawn, names, title=data.columns.name, **outside)
    return ax


def lines(
    data: Any, ax: Axes | None = None, *, level: float | None = None, percent: bool = False
) -> Axes:
    """A Series of estimates, or each column of a DataFrame, as a line with its band.

    The index runs across. `level` is a dotted line, and `percent` shows shares as percentages.
    """
    from matplotlib import pyplot

    ax, frame, drawn = ax or pyplot.subplots()[1], pd.DataFrame(data), []
    numeric = pd.api.types.is_numeric_dtype(frame.index)
    across = frame.index.to_numpy() if numeric else list(map(str, frame.index))
    for marker, (mean, low, high) in _series(frame):
        drawn += ax.plot(across, mean, marker=marker, markersize=4)
        band: dict[str, Any] = {
            "color": drawn[-1].get_color(),
            "alpha": plots.BAND_OPACITY,
            "linewidth": 0,
        }
        ax.fill_between(across, low, high, **band)
    if level is not None:
        ax.axhline(level, color=plots.GREY, linestyle=":")
    if pd.api.types.is_integer_dtype(frame.index):
        ax.locator_params(axis="x", integer=True)
    ax.set_xlabel(frame.index.name or "")
    return _finish(ax, ax.yaxis, data, drawn, percent)


def dots(
    data: Any, ax: Axes | None = None, *, level: float | None = None, percent: bool = False
) -> Axes:
    """As `lines`, but the index runs down, and each estimate is a dot with its interval."""
    from matplotlib import pyplot

    frame, drawn = pd.DataFrame(data), []
    rows, count = frame.shape
    height = plots.FRAME_HEIGHT + rows * max(plots.ROW_HEIGHT, count * _SERIES_HEIGHT)
    ax = ax or pyplot.subplots(figsize=(plots.WIDTH, height))[1]
    for number, (marker, (mean, low, high)) in enumerate(_series(frame)):
        down = np.arange(rows) + (number - (count - 1) / 2) * _ROW_SHARE / count
        drawn.append(ax.errorbar(mean, down, xerr=(mean - low, high - mean), fmt=marker, capsize=3))
    if level is not None:
        ax.axvline(level, color=plots.GREY, linestyle=":")
    names = [plots.literal(str(name), plots.LABEL_LETTERS) for name in frame.index]
    ax.set_yticks(range(rows), names)
    ax.set_ylim(rows - 1 / 2, -1 / 2)
    return _finish(ax, ax.xaxis, data, drawn, percent)
