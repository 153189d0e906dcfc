"""The result of `sweep`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from analysis import plots, settings
from analysis.display import Block, Grid, Heading, counted
from analysis.experiments.axes import Axis
from analysis.experiments.field import describe_field
from analysis.experiments.matrix import matrix
from analysis.experiments.metrics import Metric, metrics_of
from analysis.experiments.setup import Setup
from analysis.experiments.tally import Tally
from analysis.result import Result
from analysis.statistics import FEW_GROUPS, Estimate, all_pairs, together
from simcore.parameters import Value

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NO_GAP = Estimate(0.0, 0.0, 0.0)
_LISTED_OF_A_GRID = 8


class Confirmation(NamedTuple):
    """The leading settings, played again on fresh cards."""

    finalists: Sequence[int | None]
    """Settings' numbers, the best first. None is the strategy and rules as given."""
    tally: Tally
    seed: int


@dataclass(frozen=True, repr=False)
class Sweep(Result):
    """A strategy's results at each setting."""

    _setup: Setup
    _axes: Sequence[Axis]
    _grid: Sequence[Sequence[Value]]
    _metric: Metric
    _tally: Tally
    _ranked: Sequence[int]
    _confirmation: Confirmation

    @property
    def seed(self) -> int:
        return self._setup.seed

    @property
    def matches(self) -> int:
        return self._counts["matches"]

    @property
    def best(self) -> dict[str, Value]:
        """The setting that scored highest. The verdict says whether that means anything."""
        return self._setting(self._ranked[0])

    @property
    def verdict(self) -> str:
        best, fresh = self._label(self._ranked[0]), self._confirmation.tally
        if min(self._tally.groups, fresh.groups) < FEW_GROUPS:
            return "These are too few matches to name a best setting."
        figure = f"on fresh cards it {self._metric.phrase(fresh.estimate(self._metric, 0))}"
        if len(self._grid) == 1:
            return f"Only {best} was tried: {figure}."
        lead = f"{best} scored highest: {figure}."
        runner_up = self._label(self._ranked[1])
        outcome = {
            -1: f"That confirms its lead over {runner_up}.",
            0: f"Its lead over {runner_up} is not confirmed.",
            1: f"But there {runner_up} did better.",
        }[self._fresh_gaps[1]._side_of(0)]
        others = counted(len(self._grid) - 1, "other setting")
        worse = len(self._grid) - 1 - len(self._rivals)
        return f"{lead} {outcome} Clearly worse in the sweep: {worse} of {others}."

    def to_dict(self) -> dict[str, Any]:
        finalists, fresh, seed = self._confirmation
        return {
            **self._setup.to_dict(),
            **self._setup.size_dict(self._counts),
            "metric": self._metric.name,
            "axes": {axis.name: list(axis.values) for axis in self._axes},
            "groups": self._tally.groups,
            "settings": [
                self._entry(each, self._tally, each, gap) for each, gap in enumerate(self._gaps)
            ],
            "best": self.best,
            "confirmation": {
                "seed": seed,
                "matches": fresh.counts["matches"],
                "settings": [
                    self._entry(each, fresh, score, self._fresh_gaps[score])
                    for score, each in enumerate(finalists)
                ],
            },
            "verdict": self.verdict,
        }

    def plot(self, ax: Axes | None = None) -> Axes:
        """A curve with its band, or for two axes a heat map."""
        ax = plots.canvas(ax, self._title, self._setup.describe_briefly(self._counts))
        first, *second = (plots.Ticks(axis.name, axis.values) for axis in self._axes)
        best, scale = self._ranked[0], self._metric.scale
        if not second:
            return plots.curve(ax, first, self._estimates, best, scale)
        return plots.heat_map(ax, (first, second[0]), self._estimates, best, self._rivals, scale)

    @property
    def _counts(self) -> Counter[str]:
        counts = self._tally.counts.copy()
        counts.update(self._confirmation.tally.counts)
        return counts

    @property
    def _title(self) -> str:
        player, *field = self._setup.strategies
        return (
            f"{self._setup.game}: {player.name} against {describe_field(self._setup.game, field)}"
        )

    @cached_property
    def _estimates(self) -> list[Estimate]:
        return [self._tally.estimate(self._metric, each) for each in range(len(self._grid))]

    @cached_property
    def _gaps(self) -> list[Estimate]:
        # The best was picked after the fact, so any pair might have been the one compared.
        best, critical = self._ranked[0], all_pairs(len(self._grid))
        return [
            _NO_GAP if each == best else self._tally.gap(self._metric, each, best, critical)
            for each in range(len(self._grid))
        ]

    @cached_property
    def _fresh_gaps(self) -> list[Estimate]:
        finalists, fresh, _ = self._confirmation
        others = range(1, len(finalists))
        return [_NO_GAP, *(fresh.gap(self._metric, n, 0, together(len(others))) for n in others)]

    @property
    def _rivals(self) -> list[int]:
        """The settings that are not clearly worse than the best."""
        few = self._tally.groups < FEW_GROUPS
        return [each for each in self._ranked[1:] if few or self._gaps[each].high >= 0]

    def _setting(self, number: int | None) -> dict[str, Value]:
        if number is not None:
            return {axis.name: at for axis, at in zip(self._axes, self._grid[number], strict=True)}
        rules, player = self._setup.rules, self._setup.strategies[0]
        return {axis.name: (rules if axis.is_rule else player)[axis.field] for axis in self._axes}

    def _label(self, number: int) -> str:
        values = self._setting(number).items()
        return ",".join(f"{name}={settings.as_text(value)}" for name, value in values)

    def _entry(self, number: int | None, tally: Tally, score: int, gap: Estimate) -> dict[str, Any]:
        metrics = metrics_of(self._setup.game)
        return {
            "values": self._setting(number),
            "metrics": {each.name: tally.estimate(each, score).to_dict() for each in metrics},
            "gap": gap.to_dict(),
        }

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for number, (estimate, gap) in enumerate(zip(self._estimates, self._gaps, strict=True)):
            figures = estimate.to_dict() | {
                "gap": gap.mean,
                "gap_low": gap.low,
                "gap_high": gap.high,
            }
            # A user's parameter may be called "low" or "gap" too.
            values = self._setting(number).items()
            rows.append({name + "_" * (name in figures): at for name, at in values} | figures)
        return rows

    def _table(self, title: str, lines: Sequence[tuple[str, Estimate, Estimate]]) -> Grid:
        labels, estimates, gaps = zip(*lines, strict=True)
        results, behind = self._metric.write_all(estimates), self._metric.write_all(gaps, True)
        rows = [
            (label, *result, *(("best", "") if gap is _NO_GAP else written))
            for label, result, gap, written in zip(labels, results, gaps, behind, strict=True)
        ]
        return Grid((title, self._metric.title, "95% interval", "gap", "95% interval"), rows, "lr")

    def _values(self, number: int | None) -> str:
        values = ", ".join(map(settings.as_text, self._setting(number).values()))
        return f"{values} (given)" if number is None else values

    def _matrix(self) -> Iterator[Block]:
        down, across = self._axes
        marks = dict.fromkeys(self._rivals, "~") | {self._ranked[0]: "*"}
        written = self._metric.write_all(self._estimates)
        cells = [marks.get(number, "") + mean for number, (mean, _) in enumerate(written)]
        yield (
            f"{self._metric.title.capitalize()}, by {down.name} (down) and {across.name} "
            "(across). * is the best, and ~ is not clearly worse."
        )
        rows, columns = ([*map(settings.as_text, axis.values)] for axis in self._axes)
        yield from matrix(rows, columns, cells)

    def _blocks(self) -> Iterator[Block]:
        finalists, fresh, _ = self._confirmation
        names = ", ".join(axis.name for axis in self._axes)
        yield Heading(self._title)
        yield (
            f"{self._setup.describe(self._counts)} Every setting played the same cards. "
            "Gaps from the best are paired, and their intervals hold all together."
        )
        listed: Sequence[int] = range(len(self._grid))
        if len(self._axes) > 1:
            yield from self._matrix()
            yield Heading("The leading settings")
            listed = self._ranked[:_LISTED_OF_A_GRID]
        lines = [(self._values(each), self._estimates[each], self._gaps[each]) for each in listed]
        yield self._table(names, lines)
        yield Heading(f"Again on fresh cards, {counted(fresh.counts['matches'], 'match')}")
        lines = [
            (self._values(each), fresh.estimate(self._metric, score), self._fresh_gaps[score])
            for score, each in enumerate(finalists)
        ]
        yield self._table(names, lines)
        yield self.verdict
