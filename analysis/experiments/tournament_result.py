"""The result of `tournament`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple, TypeAlias

from analysis.blocks import Block, Grid
from analysis.experiments.experiment_result import ExperimentResult
from analysis.model.estimate import FEW_GROUPS, Estimate, all_pairs, together
from analysis.output import plots
from analysis.output.plots import Axes
from analysis.output.text import matrix

Pair: TypeAlias = tuple[int, int]
WHY_SEATS_MATTER = (
    "In two tricks of three you play just after the one on your right, so a weaker player's "
    "mistakes fall to whoever sits on that player's left."
)


class _Standing(NamedTuple):
    entrant: int
    name: str
    estimate: Estimate
    best_rank: int
    worst_rank: int


@dataclass(frozen=True, repr=False)
class Tournament(ExperimentResult):
    """A ranking over all tables, and how each pair fared."""

    _meetings: Mapping[Pair, int]
    _on_the_right: Mapping[Pair, int]

    @property
    def ranking(self) -> dict[str, Estimate]:
        """Each entrant's result over all its tables, the best first."""
        return {each.name: each.estimate for each in self._standings}

    def plot(self, ax: Axes | None = None) -> Axes:
        """The ranking, with its intervals."""
        ranking = self._judged.ranking
        ax = self._canvas(ax, len(ranking))
        return plots.intervals(ax, list(ranking), list(ranking.values()), self._metric.scale)

    @property
    def _verdict(self) -> str:
        if self._tally.groups < FEW_GROUPS:
            least = FEW_GROUPS * self.matches // self._tally.groups
            return f"These are too few matches for a ranking; it needs at least {least:,}."
        leaders = [each for each in self._standings if each.best_rank == 1]
        if len(leaders) > 1:
            return f"First place is too close to call: {', '.join(each.name for each in leaders)}."
        return f"{leaders[0].name} is first: it {self._metric.phrase(leaders[0].estimate)}."

    def _figures(self) -> dict[str, Any]:
        critical = together(len(self._standings), self._looks)
        return {
            "ranking": [
                row | {"metrics": self._all_metrics(self._tally, standing.entrant, critical)}
                for row, standing in zip(self._rows(), self._standings, strict=True)
            ],
            "pairs": [
                {
                    "strategy": one.name,
                    "opponent": other.name,
                    **self._pairs[one.entrant, other.entrant].to_dict(),
                    "even": self._even_pair,
                    "clear": self._is_clear((one.entrant, other.entrant)),
                }
                for one, other in permutations(self._standings, 2)
            ],
        } | ({"seating": self._seating_rows()} if self._seating else {})

    @cached_property
    def _seating(self) -> dict[Pair, Estimate]:
        """What the first gains with the second on its right, rather than on its left."""
        critical = together(len(self._on_the_right), self._looks)
        # A pair's score is the mean of the two ways round.
        halves = {
            pair: self._tally.gap(self._metric, score, self._meetings[pair], critical)
            for pair, score in self._on_the_right.items()
        }
        return {pair: each * 2 for pair, each in halves.items()}

    def _seating_rows(self) -> list[dict[str, Any]]:
        names = [each.name for each in self._setup.strategies]
        return [
            {"strategy": names[one], "neighbour": names[other], "gain": gain.to_dict()}
            for (one, other), gain in self._seating.items()
        ]

    def _seating_blocks(self) -> Iterator[Block]:
        (one, other), most = max(self._seating.items(), key=lambda each: each[1].mean)
        names = [each.name for each in self._setup.strategies]
        if self._side(most, 0) > 0:
            yield (
                f"Seats matter: with {names[other]} on its right, and not on its left, "
                f"{names[one]} gains {self._metric.phrase_gap(most)}. {WHY_SEATS_MATTER}"
            )
        yield "What the row gains with the column on its right, and not on its left:"
        yield from self._grid(
            self._seating, lambda pair: bool(self._side(self._seating[pair], 0)), True
        )

    @property
    def _subject(self) -> str:
        return f"a tournament of {len(self._setup.strategies)} strategies"

    @property
    def _head_to_head(self) -> bool:
        return self._setup.game.seats == 2

    @property
    def _even_pair(self) -> float:
        return self._metric.even if self._head_to_head else 0.0

    def _side(self, estimate: Estimate, level: float) -> int:
        return estimate.side_of(level) if self._tally.groups >= FEW_GROUPS else 0

    def _is_clear(self, pair: Pair) -> bool:
        return bool(self._side(self._pairs[pair], self._even_pair))

    @cached_property
    def _standings(self) -> list[_Standing]:
        tally, metric, count = self._tally, self._metric, len(self._setup.strategies)
        standings, paired = [], all_pairs(count, self._looks)
        for entrant, strategy in enumerate(self._setup.strategies):
            gaps = (tally.gap(metric, entrant, other, paired) for other in range(count))
            sides = [self._side(gap, 0) for gap in gaps]
            estimate = tally.estimate(metric, entrant, together(count, self._looks))
            ranks = 1 + sides.count(-1), count - sides.count(1)
            standings.append(_Standing(entrant, strategy.name, estimate, *ranks))
        return sorted(standings, key=lambda each: -each.estimate.mean)

    @cached_property
    def _pairs(self) -> dict[Pair, Estimate]:
        tally, metric, meetings = self._tally, self._metric, self._meetings
        critical = all_pairs(len(self._setup.strategies), self._looks)
        # With a third player at the table, only the difference of the two says who did better.
        return {
            (one, other): tally.estimate(metric, score, critical)
            if self._head_to_head
            else tally.gap(metric, score, meetings[other, one], critical)
            for (one, other), score in meetings.items()
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "rank": rank,
                "strategy": each.name,
                **each.estimate.to_dict(),
                "best_rank": each.best_rank,
                "worst_rank": each.worst_rank,
            }
            for rank, each in enumerate(self._standings, 1)
        ]

    def _grid(
        self, figures: Mapping[Pair, Estimate], is_clear: Callable[[Pair], bool], signed: bool
    ) -> Iterator[Block]:
        means = self._metric.write_all(list(figures.values()), signed)
        written = {
            pair: "~" * (not is_clear(pair)) + mean
            for pair, (mean, _) in zip(figures, means, strict=True)
        }
        order = [each.entrant for each in self._standings]
        cells = [written.get((one, other), "") for one in order for other in order]
        down = [f"{rank} {each.name}" for rank, each in enumerate(self._standings, 1)]
        yield from matrix(down, [str(rank) for rank in range(1, len(order) + 1)], cells)

    def _matrix(self) -> Iterator[Block]:
        meaning = (
            "against the column"
            if self._head_to_head
            else "less the column's, at the tables where both sit, whoever is the third"
        )
        yield f"The row's {self._metric.title} {meaning}. ~ is too close to call."
        yield from self._grid(self._pairs, self._is_clear, signed=not self._head_to_head)
        yield from self._seating_blocks() if self._seating else ()

    def _method(self) -> str:
        return (
            "Every table played the same cards in every seating. "
            "Intervals and ranks allow for the many comparisons."
        )

    def _tables(self) -> Iterator[Block]:
        written = self._metric.write_all(list(self.ranking.values()))
        rows = [
            (
                f"{rank} {each.name}",
                *written[rank - 1],
                " to ".join(map(str, sorted({each.best_rank, each.worst_rank}))),
            )
            for rank, each in enumerate(self._standings, 1)
        ]
        yield Grid(("strategy", self._metric.title, "95% interval", "possible rank"), rows, "lr")
        yield from self._matrix()
