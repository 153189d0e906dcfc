"""The result of `sweep`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from analysis.blocks import Block, Grid, Heading, counted, value_text
from analysis.experiments.experiment_result import ExperimentResult
from analysis.experiments.sweep_axes import HEAD_START, Axis
from analysis.model.estimate import FEW_GROUPS, NO_GAP, Critical, Estimate, all_pairs, together
from analysis.model.metric import Metric
from analysis.output import plots
from analysis.output.plots import Axes
from analysis.output.text import matrix
from analysis.running.tally import Tally, total_counts
from simcore.parameters import Value

_LISTED_OF_A_GRID = 8


class Confirmation(NamedTuple):
    """The leading settings, played again on fresh cards."""

    finalists: Sequence[int | None]
    """Settings' numbers, the best first. None is the strategy and rules as given."""
    tally: Tally
    seed: int


class _Line(NamedTuple):
    setting: int | None
    estimate: Estimate
    gap: Estimate


def ranked(tally: Tally, metric: Metric) -> list[int]:
    return sorted(range(len(tally.places)), key=lambda each: -tally.mean(metric, each))


@dataclass(frozen=True, repr=False)
class Sweep(ExperimentResult):
    """A strategy's results at each setting."""

    _axes: Sequence[Axis]
    _grid: Sequence[Sequence[Value]]
    _confirmation: Confirmation | None
    """None if the run was stopped before it."""

    @property
    def best(self) -> dict[str, Value]:
        """The setting that scored highest. The verdict says whether that means anything."""
        return self._setting(self._ranked[0])

    def plot(self, ax: Axes | None = None) -> Axes:
        """A curve with its band, or for two axes a heat map."""
        ax, judged = self._canvas(ax), self._judged
        first, *second = (plots.Ticks(axis.name, axis.values) for axis in self._axes)
        estimates, best, scale = judged._estimates, self._ranked[0], self._metric.scale
        if not second:
            return plots.curve(ax, first, estimates, best, scale)
        return plots.heat_map(ax, (first, second[0]), estimates, best, judged._rivals, scale)

    @property
    def _verdict(self) -> str:
        best, fresh = self._label(self._ranked[0]), self._fresh
        if any(each.groups < FEW_GROUPS for each in self._tallies):
            return "These are too few matches to name a best setting."
        others = counted(len(self._grid) - 1, "other setting")
        worse = (
            f"Clearly worse in the sweep: {len(self._grid) - 1 - len(self._rivals)} of {others}."
        )
        if not fresh:
            return f"{best} scores highest so far, but has not played fresh cards. {worse}"
        figure = f"on fresh cards it {self._metric.phrase(fresh[0].estimate)}"
        if len(self._grid) == 1:
            return f"Only {best} was tried: {figure}."
        runner_up = self._label(self._ranked[1])
        outcome = {
            -1: f"That confirms its lead over {runner_up}.",
            0: f"Its lead over {runner_up} is not confirmed.",
            1: f"But there {runner_up} did better.",
        }[fresh[1].gap.side_of(0)]
        return f"{best} scored highest: {figure}. {outcome} {worse}{self._of_stakes}"

    @property
    def _of_stakes(self) -> str:
        if self._metric.is_rate or not any(e.is_rule and not e.is_head_start for e in self._axes):
            return ""
        return " A rule may just raise the stakes; compare-rules tells which rewards skill."

    def _facts(self) -> dict[str, Any]:
        axes = {axis.name: list(axis.values) for axis in self._axes}
        return {"axes": axes, "groups": self._tally.groups, "best": self.best}

    def _figures(self) -> dict[str, Any]:
        grid = {"settings": self._entries(self._tally, self._lines)}
        if self._confirmation is None:
            return grid | {"confirmation": None}
        _, fresh, seed = self._confirmation
        size = {"seed": seed, "matches": fresh.counts["matches"]}
        return grid | {"confirmation": size | {"settings": self._entries(fresh, self._fresh)}}

    @property
    def _tallies(self) -> list[Tally]:
        return [self._tally, *([self._confirmation.tally] if self._confirmation else [])]

    @property
    def _counts(self) -> Counter[str]:
        return total_counts(self._tallies)

    @property
    def _subject(self) -> str:
        return f"{self._setup.strategies[0].name} against {self._field}"

    @cached_property
    def _ranked(self) -> list[int]:
        return ranked(self._tally, self._metric)

    @property
    def _estimates(self) -> list[Estimate]:
        return [line.estimate for line in self._lines]

    def _measured(
        self, tally: Tally, numbers: Sequence[int | None], best: int, critical: Critical
    ) -> list[_Line]:
        return [
            _Line(
                number,
                tally.estimate(self._metric, score, self._looks),
                NO_GAP if score == best else tally.gap(self._metric, score, best, critical),
            )
            for score, number in enumerate(numbers)
        ]

    @cached_property
    def _lines(self) -> list[_Line]:
        # The best was picked after the fact, so any pair might have been the one compared.
        critical = all_pairs(len(self._grid), self._looks)
        return self._measured(self._tally, range(len(self._grid)), self._ranked[0], critical)

    @cached_property
    def _fresh(self) -> list[_Line]:
        if self._confirmation is None:
            return []
        finalists, fresh, _ = self._confirmation
        return self._measured(fresh, finalists, 0, together(len(finalists) - 1, self._looks))

    @property
    def _rivals(self) -> list[int]:
        """The settings that are not clearly worse than the best."""
        few = self._tally.groups < FEW_GROUPS
        return [each for each in self._ranked[1:] if few or self._lines[each].gap.high >= 0]

    def _setting(self, number: int | None) -> dict[str, Value]:
        if number is not None:
            return {axis.name: at for axis, at in zip(self._axes, self._grid[number], strict=True)}
        rules, player = self._setup.rules.values | {HEAD_START: 0}, self._setup.strategies[0].values
        return {axis.name: (rules if axis.is_rule else player)[axis.field] for axis in self._axes}

    def _label(self, number: int) -> str:
        values = self._setting(number).items()
        return ",".join(f"{name}={value_text(value)}" for name, value in values)

    def _entries(self, tally: Tally, lines: Sequence[_Line]) -> list[dict[str, Any]]:
        return [
            {
                "values": self._setting(line.setting),
                "metrics": self._all_metrics(tally, score, self._looks),
                "gap": line.gap.to_dict(),
            }
            for score, line in enumerate(lines)
        ]

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for number, estimate, gap in self._lines:
            figures = estimate.to_dict() | gap.flat("gap")
            # A user's parameter may be called "low" or "gap" too.
            values = self._setting(number).items()
            rows.append({name + "_" * (name in figures): at for name, at in values} | figures)
        return rows

    def _table(self, lines: Sequence[_Line]) -> Grid:
        numbers, estimates, gaps = zip(*lines, strict=True)
        title, labels = ", ".join(axis.name for axis in self._axes), map(self._values, numbers)
        results, behind = self._metric.write_all(estimates), self._metric.write_all(gaps, True)
        rows = [
            (label, *result, *(("best", "") if gap is NO_GAP else written))
            for label, result, gap, written in zip(labels, results, gaps, behind, strict=True)
        ]
        return Grid((title, self._metric.title, "95% interval", "gap", "95% interval"), rows, "lr")

    def _values(self, number: int | None) -> str:
        values = ", ".join(map(value_text, self._setting(number).values()))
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
        rows, columns = ([*map(value_text, axis.values)] for axis in self._axes)
        yield from matrix(rows, columns, cells)

    def _method(self) -> str:
        return (
            "Every setting played the same cards. "
            "Gaps from the best are paired, and their intervals hold all together."
        )

    def _tables(self) -> Iterator[Block]:
        lines = self._lines
        if len(self._axes) > 1:
            yield from self._matrix()
            yield Heading("The leading settings")
            lines = [lines[each] for each in self._ranked[:_LISTED_OF_A_GRID]]
        yield self._table(lines)
        if self._confirmation:
            matches = self._confirmation.tally.counts["matches"]
            yield Heading(f"Again on fresh cards, {counted(matches, 'match')}")
            yield self._table(self._fresh)
