"""The result of `compare`, and its verdict in plain words."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

from analysis.blocks import Block, Grid
from analysis.experiments.experiment_result import ExperimentResult
from analysis.model.estimate import FEW_GROUPS, POWER, Estimate, Sample, any_look
from analysis.model.metric import Metric
from analysis.output import plots
from analysis.output.plots import Axes

ALONE = 0
"""The score of one against the rest. With three seats, that of two against one follows.
With a start, each strategy's score alone in its seat comes last."""
_SUFFIXES = ("", "_two")
_POWER_ERRORS = NormalDist().inv_cdf(POWER)
_GROWTH = 1.01
_LEAST_MORE = 1.1  # so that rounding never takes a figure below the matches played
_LINE_UPS = ("one against two", "two against one, each")


@dataclass(frozen=True)
class Stopping:
    when_decided: bool = False
    precision: float | None = None

    @property
    def early(self) -> bool:
        return self.when_decided or self.precision is not None

    def reason(self, estimate: Estimate, metric: Metric) -> str | None:
        if self.when_decided and estimate.side_of(metric.even):
            return "decided"
        if self.precision is not None and estimate.half_width <= self.precision:
            return "precision"
        return None


class Reading(NamedTuple):
    metric: Metric
    score: int
    estimate: Estimate

    @property
    def name(self) -> str:
        return self.metric.name + _SUFFIXES[self.score]

    @property
    def side(self) -> int:
        return self.estimate.side_of(self.metric.even)


def _two_digits(number: float) -> float:
    return float(f"{number:.2g}")


@dataclass(frozen=True, repr=False)
class Comparison(ExperimentResult):
    """Every figure is for the first strategy."""

    _stopping: Stopping

    @property
    def metrics(self) -> dict[str, Estimate]:
        return {reading.name: reading.estimate for reading in self._readings}

    @property
    def better(self) -> str | None:
        """The better strategy's name, or None if it is too close to call."""
        side = self._judged._deciding.side
        if not side or self._identical or self._tally.groups < FEW_GROUPS:
            return None
        return self._setup.strategies[side < 0].name

    def plot(self, ax: Axes | None = None) -> Axes:
        """The deciding metric with its interval, in each line-up."""
        shown = [each.estimate for each in self._judged._readings if each.metric == self._metric]
        names = _LINE_UPS if self._has_line_ups else [self._setup.strategies[0].name]
        return plots.intervals(self._canvas(ax, len(shown)), names, shown, self._metric.scale)

    @property
    def _verdict(self) -> str:
        first, second = (strategy.name for strategy in self._setup.strategies[:2])
        if self._identical:
            return "The two strategies are the same, so neither is better."
        if self._tally.groups < FEW_GROUPS:
            return f"It is too close to call on so few matches; {self._resolving()}."
        if self.better is None:
            leanings = [each for each in self._readings if each.side]
            return f"It is too close to call; {self._resolving()}.{self._however(leanings)}"
        figures = " and ".join(self._phrase(each) for each in self._readings if each.score == ALONE)
        relation = "better" if self._deciding.side > 0 else "worse"
        contrary = [each for each in self._readings if each.side == -self._deciding.side]
        however = self._however(contrary)
        if self._is_handicap:
            side = "ahead of" if self._deciding.side > 0 else "behind"
            return f"With that head start, {first} is {side} {second}: it {figures}.{however}"
        return f"{first} is {relation} than {second}: {self._where}it {figures}.{however}"

    @property
    def _where(self) -> str:
        seats = "in every seat in turn, " * bool(self._setup.start)
        return seats + "alone against two, " * self._has_line_ups

    def _phrase(self, reading: Reading) -> str:
        return reading.metric.phrase(reading.estimate)

    @property
    def _sample(self) -> Sample:
        """Of the deciding figure."""
        return self._tally.sample(self._metric, ALONE)

    def _facts(self) -> dict[str, Any]:
        return {
            "groups": self._tally.groups,
            "stopped": self._stopped,
            "mirror_gain": self._mirror_gain,
            "better": self.better,
        }

    def _figures(self) -> dict[str, Any]:
        metrics = {name: estimate.to_dict() for name, estimate in self.metrics.items()}
        seated = [
            {"strategy": name, "metrics": self._all_metrics(self._tally, score, self._looks)}
            for score, name in self._in_my_seat
        ]
        return {"metrics": metrics} | ({"in_my_seat": seated} if seated else {})

    @property
    def _line_ups(self) -> int:
        return self._setup.game.seats - 1

    @property
    def _in_my_seat(self) -> list[tuple[int, str]]:
        names = [each.name for each in self._setup.strategies[:2]]
        return list(enumerate(names, self._line_ups)) if self._setup.start else []

    @property
    def _subject(self) -> str:
        first, second = self._setup.strategies
        return f"{first.name} against {second.name}"

    @property
    def _readings(self) -> list[Reading]:
        return [
            Reading(metric, score, self._tally.estimate(metric, score, self._looks))
            for score in range(self._line_ups)
            for metric in self._setup.game.metrics
        ]

    @property
    def _deciding(self) -> Reading:
        return next(each for each in self._readings if each.name == self._metric.name)

    @property
    def _identical(self) -> bool:
        first, second, *_ = self._setup.strategies
        return first.plays_like(second) and not self._is_handicap

    @property
    def _is_handicap(self) -> bool:
        start = self._setup.start
        return bool(start and start.is_handicap and not self._setup.strategies[2:])

    @property
    def _has_line_ups(self) -> bool:
        return self._line_ups > 1

    @property
    def _stopped(self) -> str:
        if self.partial:
            return "interrupted"
        return self._stopping.reason(self._deciding.estimate, self._deciding.metric) or "matches"

    @property
    def _mirror_gain(self) -> float | None:
        """How many times the matches would be needed, on independent cards, to be as precise."""
        tally = self._tally
        mirrored = tally.covariation(self._metric, ALONE, ALONE) / tally.groups
        if tally.groups < FEW_GROUPS or mirrored == 0:
            return None
        return tally.single_variance(self._metric, ALONE) / tally.places[ALONE] / mirrored

    def _resolving(self) -> str:
        metric, sample = self._deciding.metric, self._sample
        if self._tally.groups < FEW_GROUPS:
            return f"a verdict needs at least {FEW_GROUPS * self._group_size} matches"
        # The gap that was seen, unless it is too small to mean anything.
        gap = _two_digits(max(abs(sample.mean - metric.even), sample.error))
        groups = self._groups_at_any_look(gap) if self._any_look else sample.groups_to_resolve(gap)
        matches = _two_digits(max(groups * self._group_size, self.matches * _LEAST_MORE))
        unit = "percentage points in matches won" if metric.is_rate else metric.title
        return f"{matches:,.0f} matches would resolve a gap of {gap * metric.shown_scale:g} {unit}"

    def _groups_at_any_look(self, gap: float) -> int:
        """As `groups_to_resolve`, for the wider intervals that allow for repeated looks."""
        groups, estimate = self._tally.groups, self._deciding.estimate
        reach = max(estimate.mean - estimate.low, estimate.high - estimate.mean)
        spread = reach / any_look(groups) * math.sqrt(groups)
        while (any_look(groups) + _POWER_ERRORS) * spread > gap * math.sqrt(groups):
            groups = math.ceil(groups * _GROWTH)
        return groups

    @property
    def _group_size(self) -> int:
        return self.matches // self._tally.groups

    def _however(self, readings: list[Reading]) -> str:
        if not readings:
            return ""
        reading = readings[0]
        where = f", {_LINE_UPS[reading.score]}," if self._has_line_ups else ""
        name = self._setup.strategies[0].name
        return f" However, {name}{where} {self._phrase(reading)}."

    def _method(self) -> str:
        method = f"Each set of cards was played in {self._group_size} seatings"
        if (gain := self._mirror_gain) is not None:
            method += f"; fresh cards would need {gain:.1f} times the matches"
        if not self._stopping.early:
            return method + "."
        reason = {
            "decided": "once it was decided",
            "precision": "at the precision asked for",
            "matches": "at the limit on matches",
            "interrupted": "early",
        }[self._stopped]
        return f"{method}. Play stopped {reason}; the intervals allow for repeated looks."

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"metric": each.name, **each.estimate.to_dict(), "even": each.metric.even}
            for each in self._readings
        ]

    def _tables(self) -> Iterator[Block]:
        rows = [
            (
                f"{each.metric.title}, {_LINE_UPS[each.score]}"
                if self._has_line_ups
                else each.metric.title,
                *each.metric.write(each.estimate),
                each.metric.write_even(each.estimate),
            )
            for each in self._readings
        ]
        yield Grid((self._setup.strategies[0].name, "mean", "95% interval", "even"), rows, "lr")
        if self._setup.start:
            over = "That is over all seats. " * (not self._is_handicap)
            yield f"{over}In your seat alone, against the other strategy:"
            yield self._table_of_my_seat()

    def _table_of_my_seat(self) -> Grid:
        metrics, tally = self._setup.game.metrics, self._tally
        rows = [
            [
                name,
                *(
                    cell
                    for of in metrics
                    for cell in of.write(tally.estimate(of, score, self._looks))
                ),
            ]
            for score, name in self._in_my_seat
        ]
        return Grid(
            ["", *(cell for of in metrics for cell in (of.title, "95% interval"))], rows, "lr"
        )
