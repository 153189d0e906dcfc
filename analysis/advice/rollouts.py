"""Moves played out in the same numbered worlds, and the estimates that follow."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from analysis.advice.opponents import Mix
from analysis.advice.reasons import Contrast
from analysis.advice.worlds import Worlds
from analysis.model.estimate import Estimate, Sample
from analysis.model.metric import WIN_RATE, Metric
from analysis.model.position import Move, Position
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.records import Array
from simcore.rng import derive

_MOST_REASONS = 3


def sample_of(outcomes: Array, metric: Metric) -> Sample:
    return Sample.of(outcomes, metric.spread**2)


@dataclass(frozen=True)
class Rollouts:
    """Each move has been played out in the first so many worlds, so any two are paired."""

    worlds: Worlds
    mix: Mix
    seed: int
    runner: Runner | None = None
    """Without one, the calling thread does the work."""
    _outcomes: dict[Move, Array] = field(default_factory=dict, init=False)

    @property
    def position(self) -> Position:
        return self.worlds.position

    def afresh(self, number: int) -> "Rollouts":
        """Rollouts whose worlds are unrelated to these, and to those of any other number."""
        return replace(self, seed=derive(self.seed, number))

    def compile(self) -> None:
        for seating in self.mix.slots:
            self.worlds.roll_out(seating, self.position.moves[:1], self.seed, 0, 1)

    def holdings(self, count: int) -> Array:
        """Sets of cards by world and holder."""
        return self.mix.gather(self.worlds.holdings, self.seed, 0, count)

    def usual(self, seating: Seating | None = None) -> Move:
        """The choice that a strategy makes here: by default, the one that plays on."""
        move = self.worlds.usual(seating or next(iter(self.mix.slots)), self.seed)
        return self.position.choice_of(move)

    def count(self, move: Move) -> int:
        """In how many worlds it has been played out."""
        return len(self._outcomes.get(move, ()))

    @property
    def played(self) -> int:
        return sum(map(len, self._outcomes.values()))

    def extend(self, moves: Iterable[Move], worlds: int) -> None:
        """Bring these moves up to so many worlds."""
        joining = defaultdict[int, list[Move]](list)
        for move in dict.fromkeys(moves):
            if self.count(move) < worlds:
                joining[self.count(move)].append(move)
        starts, playing = sorted(joining), list[Move]()
        for start, stop in zip(starts, [*starts[1:], worlds], strict=False):
            playing += joining[start]
            played = np.concatenate(list(self._play(playing, start, stop)))
            for place, move in enumerate(playing):
                earlier = [self._outcomes[move]] if start else []
                self._outcomes[move] = np.concatenate([*earlier, played[:, place]])

    def _play(self, moves: Sequence[Move], start: int, stop: int) -> Iterator[Array]:
        def work(first: int, count: int) -> Array:
            return self.mix.gather(
                lambda seating, *at: self.worlds.roll_out(seating, moves, *at),
                self.seed,
                first,
                count,
            )

        if self.runner is None:
            yield work(start, stop - start)
            return
        for _, _, outcomes, _ in self.runner.chunks(work, start, stop):
            self.runner.progress.advance(len(outcomes) * len(moves))
            yield outcomes

    def value(self, move: Move) -> Sample:
        return sample_of(self._outcomes[move][:, 0], self.worlds.metrics[0])

    def gap(self, move: Move, other: Move, metric: int = 0) -> Sample:
        """How much better a move is than another, in the worlds that they share."""
        shared = min(self.count(move), self.count(other))
        gaps = self._outcomes[move][:shared, metric] - self._outcomes[other][:shared, metric]
        return sample_of(gaps, self.worlds.metrics[metric])

    def value_beside(self, move: Move, best: Move) -> Estimate:
        """The best move's value plus the paired gap, which is surer where that has more worlds."""
        own, gap, anchor = self.value(move), self.gap(move, best), self.value(best)
        if own.groups >= anchor.groups:
            return self.measured(move)[0]
        share = own.groups / anchor.groups
        error = math.sqrt(own.error**2 * share + gap.error**2 * (1 - share))
        mean, reach = anchor.mean + gap.mean, own.estimate().half_width * error / own.error
        return Estimate(mean, mean - reach, mean + reach)

    def measured(self, move: Move) -> list[Estimate]:
        """The worlds' metrics, in their order."""
        samples = map(sample_of, self._outcomes[move].T, self.worlds.metrics)
        return [
            sample.rate() if metric.is_rate else sample.estimate()
            for sample, metric in zip(samples, self.worlds.metrics, strict=True)
        ]

    def figures(self, move: Move) -> dict[str, Estimate]:
        """The same by name, and exact where they are certain."""
        names = [metric.name for metric in self.worlds.metrics]
        exact = {name: Estimate.exactly(value) for name, value in self.worlds.certain(move).items()}
        return {
            name: exact.get(name, each)
            for name, each in zip(names, self.measured(move), strict=True)
        }

    def why(self, move: Move, other: Move, holdings: Array) -> list[str]:
        own, others = (self.worlds.certain(each).get(WIN_RATE) == 1 for each in (move, other))
        contrast = Contrast(move, other, self.figures(move), self.figures(other), holdings)
        sure = ["it wins the match for sure"] * (own and not others)
        return [*sure, *self.worlds.why(contrast)][:_MOST_REASONS]
