"""The result of `compare` where both strategies play the same opponents, on the same cards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from analysis.blocks import Block, Grid
from analysis.experiments.compare_result import ALONE, Comparison, Reading
from analysis.model.estimate import FEW_GROUPS, Sample
from analysis.output import plots
from analysis.output.plots import Axes

_BOTH = (0, 1)


class ComparisonAgainst(Comparison):
    """Every figure is the first strategy's less the second's."""

    def plot(self, ax: Axes | None = None) -> Axes:
        """The difference in the deciding metric, with its interval."""
        shown, scale = [self._judged._deciding.estimate], self._metric.scale_of("difference")
        return plots.intervals(self._canvas(ax, 1), self._names[:1], shown, scale)

    @property
    def _names(self) -> list[str]:
        return [each.name for each in self._setup.strategies[: len(_BOTH)]]

    @property
    def _opponents(self) -> str:
        return self._field_of(self._setup.strategies[len(_BOTH) :])

    @property
    def _subject(self) -> str:
        return f"{' and '.join(self._names)}, each against {self._opponents}"

    @property
    def _where(self) -> str:
        return f"against {self._opponents}, "

    @property
    def _line_ups(self) -> int:
        return 1

    @property
    def _readings(self) -> list[Reading]:
        return [
            Reading(replace(each, even=0), ALONE, self._tally.gap(each, *_BOTH, self._looks))
            for each in self._setup.game.metrics
        ]

    @property
    def _sample(self) -> Sample:
        return self._tally.paired(self._metric, *_BOTH)

    def _phrase(self, reading: Reading) -> str:
        return f"differs by {reading.metric.phrase_gap(reading.estimate)}"

    @property
    def _mirror_gain(self) -> float | None:
        tally, paired = self._tally, self._sample.squared_deviations / self._tally.groups
        single = sum(tally.single_variance(self._metric, e) / tally.places[e] for e in _BOTH)
        return single / paired if tally.groups >= FEW_GROUPS and paired else None

    def _facts(self) -> dict[str, Any]:
        field = self._setup.strategies[len(_BOTH) :]
        return super()._facts() | {"against": [each.name for each in field]}

    def _figures(self) -> dict[str, Any]:
        each = [
            {"strategy": name, "metrics": self._all_metrics(self._tally, score, self._looks)}
            for score, name in enumerate(self._names)
        ]
        return {"metrics": super()._figures()["metrics"], "each": each}

    def _tables(self) -> Iterator[Block]:
        rows = [
            [
                metric.title,
                *metric.column([self._tally.estimate(metric, e, self._looks) for e in _BOTH]),
                *metric.write(gap.estimate, signed=True),
            ]
            for metric, gap in zip(self._setup.game.metrics, self._readings, strict=True)
        ]
        yield Grid(("", *self._names, "difference", "95% interval"), rows, "lr")
