"""The result of `tune`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from analysis import plots, settings
from analysis.display import Block, Grid, Heading, counted
from analysis.experiments.field import describe_field
from analysis.experiments.metrics import Metric, metrics_of
from analysis.experiments.setup import Setup
from analysis.experiments.space import Dimension
from analysis.experiments.tally import Tally
from analysis.result import Result
from analysis.statistics import Estimate
from analysis.strategies.strategy import Strategy

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TUNED, START = range(2)
"""The first scores of the check, each against the whole field."""


class Generation(NamedTuple):
    matches: int
    """Played so far."""
    mean: float
    """Of its candidates."""


class Check(NamedTuple):
    """Play on cards that the search never saw."""

    tally: Tally
    by_opponent: Sequence[tuple[int, int]]
    """The numbers of the tuned strategy's score, and of the start's."""


@dataclass(frozen=True, repr=False)
class Tuning(Result):
    """The tuned `strategy`. Its figures all come from cards that the search never saw."""

    strategy: Strategy
    _setup: Setup
    _start: Strategy
    _space: Sequence[Dimension]
    _metric: Metric
    _history: Sequence[Generation]
    _counts: Mapping[str, int]
    _check: Check
    _out: str | None = None

    @property
    def seed(self) -> int:
        return self._setup.seed

    @property
    def matches(self) -> int:
        return self._counts["matches"]

    @property
    def gain(self) -> Estimate:
        """Over the start, against the whole field."""
        return self._check.tally.gap(self._metric, TUNED, START)

    @property
    def verdict(self) -> str:
        if self.strategy._plays_like(self._start):
            return "The search ended where it started."
        gain = self._metric.phrase_gap(self.gain)
        return {
            1: f"Tuning paid: on fresh cards it gains {gain} over the start.",
            0: f"Tuning made no clear difference: {gain} on fresh cards.",
            -1: f"Tuning did harm: {gain} on fresh cards. Keep the start, or play more matches.",
        }[self.gain._side_of(0)]

    def to_dict(self) -> dict[str, Any]:
        opponents = zip(self._field, self._check.by_opponent, strict=True)
        return {
            **self._setup.to_dict(),
            **self._setup.size_dict(self._counts),
            "metric": self._metric.name,
            "generations": len(self._history),
            "fresh_matches": self._check.tally.counts["matches"],
            "start": self._start.to_dict(),
            "tuned": self.strategy.to_dict(),
            **self._figures(TUNED, START),
            "against": [{"name": each.name, **self._figures(*pair)} for each, pair in opponents],
            "history": [generation._asdict() for generation in self._history],
            "out": self._out,
            "verdict": self.verdict,
        }

    def plot(self, ax: Axes | None = None) -> Axes:
        """The search's progress, with the start and the result as measured on fresh cards."""
        ends = [self._check.tally.estimate(self._metric, score) for score in (START, TUNED)]
        ax = plots.canvas(ax, self._title, self._setup.describe_briefly(self._counts))
        return plots.climb(ax, self._history, ends, self._metric.scale)

    @property
    def _title(self) -> str:
        game, given = self._setup.game, self._setup.strategies[0]
        return f"{game}: {given.name} tuned against {describe_field(game, self._field)}"

    @property
    def _field(self) -> Sequence[Strategy]:
        return self._setup.strategies[1:]

    def _figures(self, tuned: int, start: int) -> dict[str, Any]:
        tally, metrics = self._check.tally, metrics_of(self._setup.game)
        return {
            "metrics": {each.name: tally.estimate(each, tuned).to_dict() for each in metrics},
            "gain": tally.gap(self._metric, tuned, start).to_dict(),
        }

    def _origin(self) -> list[str]:
        """For the head of a saved file."""
        field = describe_field(self._setup.game, self._field)
        return [
            f"Tuned for {self._metric.name} against {field}.",
            self._setup.describe_briefly(self._counts),
            self.verdict,
        ]

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "parameter": each.name,
                "start": self._start[each.name],
                "tuned": self.strategy[each.name],
                "low": each.low,
                "high": each.high,
            }
            for each in self._space
        ]

    def _check_grid(self) -> Grid:
        metric, tally = self._metric, self._check.tally
        lines = list(zip((each.name for each in self._field), self._check.by_opponent, strict=True))
        if len(lines) > 1:
            lines.append(("the whole field", (TUNED, START)))
        results = metric.write_all([tally.estimate(metric, tuned) for _, (tuned, _) in lines])
        gains = metric.write_all([tally.gap(metric, *pair) for _, pair in lines], signed=True)
        rows = [(name, *results[at], *gains[at]) for at, (name, _) in enumerate(lines)]
        return Grid(("against", metric.title, "95% interval", "gain", "95% interval"), rows, "lr")

    def _blocks(self) -> Iterator[Block]:
        setup, given = self._setup, self._setup.strategies[0]
        yield Heading(self._title)
        yield (
            f"{setup.describe(self._counts)} {counted(len(self._history), 'generation')} from "
            f"{'the given values' if self._start is given else 'a random start'}, then "
            f"{counted(self._check.tally.counts['matches'], 'match')} on fresh cards, "
            "from which all figures come."
        )
        header = ("parameter", "start", "tuned")
        rows = [
            [*(settings.as_text(row[key]) for key in header), f"{row['low']:g} to {row['high']:g}"]
            for row in self._rows()
        ]
        yield Grid((*header, "searched"), rows, "lr")
        yield self._check_grid()
        yield self.verdict
        yield f"Saved as {self._out}." if self._out else f"The result is {self.strategy.name}"
