"""Moves played out in the same numbered worlds, and the estimates that follow."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from analysis.advice.claims import Line
from analysis.advice.opponent_spread import among_opponents, gap_among_strangers
from analysis.advice.opponents import Mix, Opponents
from analysis.advice.worlds import Worlds
from analysis.model.estimate import Estimate, Sample
from analysis.model.metric import Metric
from analysis.model.position import Move, Position
from analysis.running.runner import Runner
from analysis.running.seating import Seating, all_of
from simcore.records import Array
from simcore.rng import derive
from simcore.trails import cards_of


def sample_of(outcomes: Array, metric: Metric) -> Sample:
    return Sample.of(outcomes, metric.spread**2)


@dataclass(frozen=True)
class Rollouts:
    """Each move has been played out in the first so many worlds, so any two are paired."""

    worlds: Worlds
    opponents: Opponents
    """As the play so far has weighed them."""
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
        for seating in self.mix.seatings:
            self.worlds.roll_out(seating, self.position.moves[:1], self.seed, 0, 1)

    def holdings(self, count: int) -> Array:
        """Sets of cards by world and holder. People count on these, so they are cautious."""
        doubt = self.opponents.aimless(self.position.rules.game, self.worlds.DOUBT)
        unread = min(round(count * doubt), count - 1)
        read = self.mix.gather(self.worlds.holdings, self.seed, 0, count - unread)
        if not unread:
            return read
        aimless = all_of(self.position.rules, "random")
        blind = self.worlds.holdings(aimless, self.seed, 0, unread)
        return np.insert(read, np.arange(unread) * len(read) // unread, blind, axis=0)

    def usual(self, seating: Seating | None = None) -> Move:
        """The choice that a strategy makes here: by default, the one that plays on."""
        move = self.worlds.usual(seating or self.mix.seatings[0], self.seed)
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

    def value(self, move: Move, metric: int = 0) -> Sample:
        return sample_of(self._outcomes[move][:, metric], self.worlds.metrics[metric])

    def gaps(self, move: Move, other: Move, metric: int = 0) -> Array:
        """How much better a move is than another, in each world that they share."""
        shared = min(self.count(move), self.count(other))
        return self._outcomes[move][:shared, metric] - self._outcomes[other][:shared, metric]

    def gap(self, move: Move, other: Move, metric: int = 0) -> Sample:
        """With its simulation noise alone."""
        return sample_of(self.gaps(move, other, metric), self.worlds.metrics[metric])

    def covering(self, outcomes: Array, metric: Metric, is_gap: bool = False) -> Sample:
        """With how far the truth may differ among the opponents, if they are not named."""
        sample = sample_of(outcomes, metric)
        if not (self.mix.is_guessed and sample.squared_deviations):
            return sample
        seen = among_opponents(outcomes, self.mix.owners(self.seed, 0, len(outcomes)))
        if is_gap:
            return replace(sample, unlike=gap_among_strangers(outcomes, seen, self.worlds.GROWTH))
        return replace(sample, unlike=(max(seen), max(seen)))

    def value_beside(self, move: Move, best: Move) -> Estimate:
        """The best move's value plus the paired gap, which is surer where that has more worlds."""
        own, gap, anchor = self.value(move), self.gap(move, best), self.value(best)
        if own.groups >= anchor.groups:
            return self.measured(move)[0]
        share = own.groups / anchor.groups
        error = math.sqrt(own.error**2 * share + gap.error**2 * (1 - share))
        unlike = self.covering(self._outcomes[best][:, 0], self.worlds.metrics[0]).unlike
        deviations = error**2 * own.groups * (own.groups - 1)
        return Sample(own.groups, anchor.mean + gap.mean, deviations, 0.0, unlike).estimate()

    def measured(self, move: Move) -> list[Estimate]:
        """The worlds' metrics, in their order."""
        samples = map(self.covering, self._outcomes[move].T, self.worlds.metrics)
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

    def line(self, move: Move, count: int, then: Move | None = None) -> Line:
        """In the first so many worlds. By default the strategy that plays on does what follows."""
        outcomes, names = self._outcomes[move][:count], [each.name for each in self.worlds.metrics]
        then = self.position.sequel(move) or then
        if then is None and (later := self.position.after(move)):
            then = type(self.worlds)(later, names[0]).usual(self.mix.seatings[0], self.seed)
        results, trail = dict(zip(names, outcomes.T, strict=False)), outcomes[:, len(names) :]
        return Line(move, results, self.worlds.certain(move), cards_of(trail), then)
