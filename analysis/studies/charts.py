"""Estimates with their intervals, drawn on ordinary matplotlib axes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from analysis.model.estimate import Estimate
from analysis.model.metric import Scale
from analysis.output import plots
from analysis.output.plots import Axes
from analysis.studies.estimates import text, verdict

# Shapes tell the series apart where colours do not.
_MARKERS = "os^DvPX*"
_ROW_SHARE = 0.6
_SERIES_HEIGHT = 0.12
_MISSING = Estimate(math.nan, math.nan, math.nan)
_TITLE_LETTERS, _NOTE_LETTERS, _MARGIN = 76, 118, 0.01
_CAPTION_HEIGHT = 0.4
_SQUARE_LETTERS, _LINE_GAP = 11, 0.05
# Pale enough for black letters, and dark enough to differ from an unclear square.
_PALEST, _DARKEST = 0.2, 0.65


def _series(frame: pd.DataFrame) -> Iterator[tuple[str, Any]]:
    """Each column's marker, and its means, lows and highs."""
    for (_, column), marker in zip(frame.items(), cycle(_MARKERS)):
        known = [each if isinstance(each, Estimate) else _MISSING for each in column]
        mean, low, high = Scale("", 1, 0).of(known)
        # A mean of too few cases for an interval would look certain, so it is left out.
        yield marker, (np.where(np.isnan(low), np.nan, mean), low, high)


def caption(ax: Axes, title: str, note: str) -> None:
    """A title across the whole figure, and at its foot a note on how to read it."""
    left: dict[str, Any] = {"x": _MARGIN, "ha": "left"}
    ax.figure.suptitle(plots.literal(title, _TITLE_LETTERS), size="medium", weight="bold", **left)
    note = plots.literal(note.strip(), _NOTE_LETTERS)
    ax.figure.supxlabel(note, size="small", color=plots.GREY, **left)


def _finish(ax: Axes, axis: Any, data: Any, drawn: list[Any], percent: bool) -> Axes:
    if percent:
        axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6):zg}%")
    if isinstance(data, pd.DataFrame):
        names = [plots.literal(str(name), plots.LABEL_LETTERS) for name in data]
        outside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
        # Before version 3.10, matplotlib drops a name that begins with an underscore.
        legend = ax.legend(drawn, [""] * len(drawn), title=data.columns.name, **outside)
        for label, name in zip(legend.get_texts(), names, strict=True):
            label.set_text(name)
    return ax


def lines(
    data: Any,
    ax: Axes | None = None,
    *,
    level: float | None = None,
    percent: bool = False,
    title: str = "",
    note: str = "",
) -> Axes:
    """A Series of estimates, or each column of a DataFrame, as a line with its band.

    The index runs across. `level` is a dotted line, and `percent` shows shares as percentages.
    `title` and `note` are those of `caption`.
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
    if title:
        caption(ax, title, f"{note} Bands are 95% intervals.")
    return _finish(ax, ax.yaxis, data, drawn, percent)


def dots(
    data: Any,
    ax: Axes | None = None,
    *,
    level: float | None = None,
    percent: bool = False,
    title: str = "",
    note: str = "",
) -> Axes:
    """As `lines`, but the index runs down, and each estimate is a dot with its interval."""
    from matplotlib import pyplot

    frame, drawn = pd.DataFrame(data), []
    rows, count = frame.shape
    height = plots.FRAME_HEIGHT + rows * max(plots.ROW_HEIGHT, count * _SERIES_HEIGHT)
    height += _CAPTION_HEIGHT * bool(title)
    ax = ax or pyplot.subplots(figsize=(plots.WIDTH, height))[1]
    for number, (marker, (mean, low, high)) in enumerate(_series(frame)):
        down = np.arange(rows) + (number - (count - 1) / 2) * _ROW_SHARE / count
        drawn.append(ax.errorbar(mean, down, xerr=(mean - low, high - mean), fmt=marker, capsize=3))
    if level is not None:
        ax.axvline(level, color=plots.GREY, linestyle=":")
    names = [plots.literal(str(name), plots.LABEL_LETTERS) for name in frame.index]
    ax.set_yticks(range(rows), names)
    ax.set_ylim(rows - 1 / 2, -1 / 2)
    if title:
        caption(ax, title, f"{note} Bars are 95% intervals.")
    return _finish(ax, ax.xaxis, data, drawn, percent)


def squares(
    data: Any, ax: Axes, words: tuple[str, str, str], most: float, absent: str = "rare"
) -> Axes:
    """A DataFrame of estimates as a chart, each square with its verdict and its figure.

    The three `words` are those of `verdict`. A clear square is coloured, most deeply at `most`.
    """
    from matplotlib.colors import to_rgba

    colours = np.zeros((*data.shape, 4))
    for (down, across), cell in np.ndenumerate(data):
        centre: dict[str, Any] = {"x": across, "y": down, "ha": "center", "size": "small"}
        if not isinstance(cell, Estimate) or math.isnan(cell.half_width):
            ax.text(s=absent, va="center", color=plots.GREY, **centre)
            continue
        depth = _PALEST + (_DARKEST - _PALEST) * min(abs(cell.mean) / most, 1)
        shades = to_rgba(plots.BLUE, depth), to_rgba(plots.VERMILION, depth), to_rgba(plots.PALE)
        colours[down, across] = verdict(cell, *shades)
        weight = verdict(cell, "bold", "bold", "normal")
        ax.text(s=verdict(cell, *words), va="bottom", weight=weight, **centre)
        figure = text(cell, "±")
        size = "x-small" if len(figure) <= _SQUARE_LETTERS else "xx-small"
        ax.text(across, down + _LINE_GAP, figure, ha="center", va="top", size=size)
    ax.imshow(colours, aspect="auto")
    ax.set_xticks(range(data.shape[1]), map(str, data.columns))
    ax.set_yticks(range(len(data)), map(str, data.index))
    ax.grid(False)
    return ax
