"""The few kinds of picture that results draw, in one style. matplotlib loads on first use."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from analysis.blocks import printable, value_text
from analysis.errors import InputError, quoted
from analysis.model.estimate import Estimate
from analysis.model.metric import Scale
from analysis.output.files import PathLike, drafting

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:
    Axes = Any

# Okabe and Ito's colours, and a ramp that is even in lightness: all safe for colour-blind eyes.
BLUE, VERMILION, GREY, PALE = "#0072B2", "#D55E00", "#666666", "#E6E6E6"
_RAMP = "cividis"
BAND_OPACITY = 0.2
WIDTH, _HEIGHT, _DOTS_PER_INCH = 7.5, 4.5, 150
FRAME_HEIGHT, ROW_HEIGHT = 1.7, 0.4
_TITLE_LETTERS, _NOTE_LETTERS, LABEL_LETTERS = 60, 80, 28
_NOTE_LINE_POINTS, _GAP_POINTS = 11, 6
_MOST_TICKS = 12
_TAIL = 0.2  # per cent, which a spread leaves out at each end
_BELOW_AXES = (0.5, -0.15)
_STAR: dict[str, Any] = {
    "marker": "*",
    "markersize": 14,
    "color": VERMILION,
    "markeredgecolor": "white",
}
_FORMATS = (".png", ".svg", ".pdf")
_COLOURS = [BLUE, VERMILION, "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", GREY]

STYLE: dict[str, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": f"cycler(color={_COLOURS})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "figure.constrained_layout.use": True,
    "figure.dpi": 120,
    "figure.figsize": (WIDTH, 4),
    "grid.color": PALE,
    "image.cmap": _RAMP,
    "legend.fontsize": "small",
    "legend.title_fontsize": "small",
    "text.parse_math": False,
}
"""The same look for pictures that notebooks draw themselves, as matplotlib's settings."""


class Ticks(NamedTuple):
    label: str
    values: Sequence[object]


def literal(text: str, letters: int = _TITLE_LETTERS) -> str:
    """Wrapped, and never read as mathematics."""
    from matplotlib import rcParams

    wrapped = textwrap.fill(printable(text), letters)
    return wrapped.replace("$", r"\$") if rcParams["text.parse_math"] else wrapped


def canvas(ax: Axes | None, title: str, note: str, rows: int | None = None) -> Axes:
    """The axes given, or new ones, with a title and a line on how the figures were made."""
    if ax is None:
        from matplotlib import pyplot

        height = _HEIGHT if rows is None else FRAME_HEIGHT + rows * ROW_HEIGHT
        ax = pyplot.subplots(figsize=(WIDTH, height), layout="constrained")[1]
    note = literal(note, _NOTE_LETTERS)
    room = 2 * _GAP_POINTS + _NOTE_LINE_POINTS * len(note.splitlines())
    ax.set_title(literal(title), loc="left", pad=room, fontsize="medium", fontweight="bold")
    ax.annotate(
        note,
        (0, 1),
        (0, _GAP_POINTS),
        xycoords="axes fraction",
        textcoords="offset points",
        va="bottom",
        fontsize="small",
        color=GREY,
    )
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    return ax


def _name_ticks(axis: Any, ticks: Ticks) -> None:
    places = range(0, len(ticks.values), -(-len(ticks.values) // _MOST_TICKS))
    axis.set_ticks(places, [literal(value_text(ticks.values[at])) for at in places])
    axis.set_label_text(literal(ticks.label))


def _measure_upward(ax: Axes, scale: Scale) -> None:
    ax.set_ylabel(scale.label)
    ax.grid(axis="y", color=PALE)
    low, high = ax.get_ylim()
    if low < scale.even * scale.factor < high:
        ax.axhline(scale.even * scale.factor, color=GREY, linestyle=":", label="even")
    ax.legend(fontsize="small")


def intervals(ax: Axes, names: Sequence[str], estimates: Sequence[Estimate], scale: Scale) -> Axes:
    """A row for each estimate, from the top down."""
    (mean, low, high), rows = scale.of(estimates), range(len(names))
    ax.errorbar(mean, rows, xerr=(mean - low, high - mean), fmt="o", color=BLUE, capsize=4)
    ax.axvline(scale.even * scale.factor, color=GREY, linestyle=":")
    ax.set_yticks(rows, [literal(name, LABEL_LETTERS) for name in names])
    ax.set_ylim(len(names) - 1 / 2, -1 / 2)
    ax.set_xlabel(f"{scale.label}, with 95% interval; the dotted line is even")
    ax.grid(axis="x", color=PALE)
    return ax


def curve(ax: Axes, across: Ticks, estimates: Sequence[Estimate], best: int, scale: Scale) -> Axes:
    """A line with its band, or separate points where the values are words or switches."""
    mean, low, high = scale.of(estimates)
    places: Any = across.values
    if len(places) == 1 or isinstance(places[0], str | bool):
        places = range(len(places))
        reach = (mean - low, high - mean)
        ax.errorbar(places, mean, reach, fmt="o", color=BLUE, capsize=4, label="95% interval")
        ax.set_xlim(-1 / 2, len(places) - 1 / 2)
        _name_ticks(ax.xaxis, across)
    else:
        ax.plot(places, mean, marker=".", color=BLUE)
        band: dict[str, Any] = {"color": BLUE, "alpha": BAND_OPACITY, "linewidth": 0}
        ax.fill_between(places, low, high, label="95% interval", **band)
        ax.locator_params(axis="x", integer=isinstance(places[0], int))
        ax.set_xlabel(literal(across.label))
    ax.plot(places[best], mean[best], linestyle="", label="best", zorder=3, **_STAR)
    _measure_upward(ax, scale)
    return ax


def heat_map(
    ax: Axes,
    axes: tuple[Ticks, Ticks],
    estimates: Sequence[Estimate],
    best: int,
    rivals: Sequence[int],
    scale: Scale,
) -> Axes:
    """Estimates come row by row. The first ticks name the rows, from the bottom up."""
    upward, across = axes
    columns = len(across.values)
    means = scale.of(estimates)[0].reshape(-1, columns)
    image = ax.imshow(means, cmap=_RAMP, origin="lower", aspect="auto")
    ax.figure.colorbar(image, ax=ax, label=scale.label)
    ax.plot(best % columns, best // columns, linestyle="", label="best", **_STAR)
    if rivals:
        row, column = np.divmod(rivals, columns)
        ax.plot(column, row, "o", color="white", markeredgecolor="black", label="not clearly worse")
    _name_ticks(ax.xaxis, across)
    _name_ticks(ax.yaxis, upward)
    ax.legend(loc="upper center", bbox_to_anchor=_BELOW_AXES, ncols=2, frameon=False)
    return ax


def climb(
    ax: Axes,
    history: Sequence[tuple[int, float]],
    ends: Sequence[Estimate],
    scale: Scale,
    steps: str = "mean of a generation's candidates",
    size: str = "matches played in the search",
) -> Axes:
    """A search's progress, between fresh measurements of its start and of its result."""
    played, means = np.array(history).T
    ax.plot(played, means * scale.factor, color=BLUE, label=steps)
    if ends:
        mean, low, high = scale.of(ends)
        reach, label = (mean - low, high - mean), "start and result on fresh cards, 95% interval"
        ax.errorbar((0, played[-1]), mean, reach, fmt="o", color=VERMILION, capsize=4, label=label)
    ax.set_xlabel(size)
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.locator_params(axis="x", nbins=_MOST_TICKS // 2)
    _measure_upward(ax, scale)
    return ax


def two_panels() -> tuple[Axes, Axes]:
    from matplotlib import pyplot

    top, bottom = pyplot.subplots(2, figsize=(WIDTH, 1.6 * _HEIGHT), layout="constrained")[1]
    bottom.spines[["top", "right"]].set_visible(False)
    return top, bottom


def spreads(ax: Axes, lines: Mapping[str, tuple[Any, Any]], label: str) -> Axes:
    """Each is some amounts with their chances, drawn as the chance of so much or less."""
    for (name, (amounts, chances)), colour in zip(lines.items(), _COLOURS, strict=False):
        below = 100 * np.cumsum(chances)
        shown = (below > _TAIL) & (below - 100 * chances < 100 - _TAIL)
        ax.step(amounts[shown], below[shown], where="post", color=colour, label=literal(name))
    ax.axvline(0, color=GREY, linestyle=":")
    ax.set(xlabel=label, ylabel="evenings with so much or less (%)", ylim=(0, 100))
    ax.grid(color=PALE)
    ax.legend(fontsize="small")
    return ax


def fans(ax: Axes, lines: Mapping[str, tuple[Any, Any]], across: str, upward: str) -> Axes:
    """Each is a line of means, and how far its band reaches to each side."""
    for (means, reach), colour in zip(lines.values(), _COLOURS, strict=False):
        ax.plot(means, color=colour)
        band: dict[str, Any] = {"color": colour, "alpha": BAND_OPACITY, "linewidth": 0}
        ax.fill_between(range(len(means)), means - reach, means + reach, **band)
    ax.axhline(0, color=GREY, linestyle=":")
    ax.set(xlabel=across, ylabel=upward)
    ax.grid(color=PALE)
    return ax


def picture(result: Any, kind: str = "png") -> bytes:
    """A result's plot as a file's contents. It shows in no window and no notebook."""
    from matplotlib import pyplot

    file = io.BytesIO()
    # The warnings are about letters that the font lacks.
    with pyplot.ioff(), warnings.catch_warnings(action="ignore"):
        figure = result.plot().figure
        figure.savefig(file, format=kind, dpi=_DOTS_PER_INCH)
    pyplot.close(figure)
    return file.getvalue()


@contextmanager
def saving(path: PathLike, overwrite: bool) -> Iterator[Callable[[Any], None]]:
    """Gives a function that saves a result's plot, with no window. A bad path is refused first."""
    suffix = Path(path).suffix.lower()
    if suffix not in _FORMATS:
        raise InputError(f"a plot's name must end in {', '.join(_FORMATS)}, unlike {quoted(path)}")
    with drafting(path, overwrite) as draft:

        def save(result: Any) -> None:
            draft.write_bytes(picture(result, suffix[1:]))

        yield save
