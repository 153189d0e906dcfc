"""The result of `tune`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.blocks import Block, Grid, counted, value_text
from analysis.experiments.experiment_result import ExperimentResult
from analysis.experiments.fresh_check import FreshCheck, check_figures
from analysis.experiments.tune_space import Dimension
from analysis.model.estimate import FEW_GROUPS, Estimate
from analysis.model.strategy import Strategy
from analysis.output import plots
from analysis.output.plots import Axes

_ALL_CANDIDATES = -1
"""The score of their mean, in the tally of the last generation."""


class Generation(NamedTuple):
    matches: int
    """Played so far."""
    mean: float
    """Of its candidates."""


@dataclass(frozen=True, repr=False)
class Tuning(ExperimentResult):
    """The tuned `strategy`. Its figures all come from cards that the search never saw."""

    strategy: Strategy
    _start: Strategy
    _at_random: bool
    _space: Sequence[Dimension]
    _history: Sequence[Generation]
    _played: Mapping[str, int]
    _fresh: FreshCheck | None
    """None if the run was stopped before it."""
    _out: str | None = None

    @property
    def gain(self) -> Estimate | None:
        """Over the start, against the whole field. None if the search was stopped."""
        return None if self._check is None else self._check.gain(self._metric)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The search's progress, with the start and the result as measured on fresh cards."""
        check = self._judged._check
        ends = check.ends(self._metric) if check else []
        return plots.climb(self._canvas(ax), self._history, ends, self._metric.scale)

    @property
    def _verdict(self) -> str:
        if self.gain is None:
            return "The values so far have not been checked on fresh cards."
        if self.strategy.plays_like(self._start):
            return "The search ended where it started."
        gain = self._metric.phrase_gap(self.gain)
        if self._check and self._check.tally.groups < FEW_GROUPS:
            return f"These are too few fresh matches to judge: {gain}."
        return {
            1: f"Tuning paid: on fresh cards it gains {gain} over the start.",
            0: f"Tuning made no clear difference: {gain} on fresh cards.",
            -1: f"Tuning did harm: {gain} on fresh cards. Keep the start, or play more matches.",
        }[self.gain.side_of(0)]

    def _facts(self) -> dict[str, Any]:
        return {
            "generations": len(self._history),
            "fresh_matches": self._check.matches if self._check else 0,
            "start": self._start.to_dict(),
            "tuned": self.strategy.to_dict(),
            "history": [generation._asdict() for generation in self._history],
            "out": self._out,
        }

    def _figures(self) -> dict[str, Any]:
        figures = check_figures(self._check, self._metric)
        if self._check is None:
            figures["candidates"] = self._all_metrics(self._tally, _ALL_CANDIDATES, self._looks)
        return figures

    @property
    def _check(self) -> FreshCheck | None:
        return self._fresh and self._fresh._replace(critical=self._looks)

    @property
    def _counts(self) -> Mapping[str, int]:
        return self._played

    @property
    def _subject(self) -> str:
        return f"{self._setup.strategies[0].name} tuned against {self._field}"

    def _origin(self) -> list[str]:
        """For the head of a saved file."""
        return [
            f"Tuned for {self._metric.name} against {self._field}.",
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

    def _method(self) -> str:
        start = "a random start" if self._at_random else "the given values"
        search = f"{counted(len(self._history), 'generation')} from {start}"
        if self._check is None:
            return f"{search}."
        fresh = counted(self._check.matches, "match")
        return f"{search}, then {fresh} on fresh cards, from which all figures come."

    def _check_grid(self, check: FreshCheck) -> Grid:
        metric, lines = self._metric, check.lines
        results = metric.write_all([check.result(metric, each) for each in lines])
        gains = metric.write_all([check.gain(metric, each) for each in lines], signed=True)
        rows = [(each.opponent, *results[at], *gains[at]) for at, each in enumerate(lines)]
        return Grid(("against", metric.title, "95% interval", "gain", "95% interval"), rows, "lr")

    def _tables_again(self) -> Iterator[Block]:
        if self._check:
            yield self._check_grid(self._check)
            return
        mean = self._metric.write(self._tally.estimate(self._metric, _ALL_CANDIDATES, self._looks))
        yield Grid(("", self._metric.title, "95% interval"), [("the last candidates", *mean)], "lr")

    def _tables(self) -> Iterator[Block]:
        header = ("parameter", "start", "tuned")
        rows = [
            [*(value_text(row[key]) for key in header), f"{row['low']:g} to {row['high']:g}"]
            for row in self._rows()
        ]
        yield Grid((*header, "searched"), rows, "lr")
        yield from self._tables_again()

    def _blocks(self) -> Iterator[Block]:
        yield from super()._blocks()
        yield f"Saved as {self._out}." if self._out else f"The result is {self.strategy.name}"
