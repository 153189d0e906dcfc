"""Moves played out in the same numbered worlds, and the estimates that follow."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from analysis.advice.claims import Line
from analysis.advice.opponent_spread import among_opponents, gap_among_strangers
from analysis.advice.opponents import Mix, Opponents
from analysis.advice.worlds import Share, Worlds
from analysis.model.estimate import Estimate, Sample
from analysis.model.metric import Metric
from analysis.model.position import Move, Position
from analysis.running.runner import Runner
from analysis.running.seating import Seating, all_of
from simcore.records import Array
from simcore.rng import derive
from simcore.trails import cards_of

_FEWEST_TO_STEADY = 30  # worlds
_LITTLE_LUCK = 2.0  # keeps the slope small where hardly any draws differ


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
    _anchors: dict[tuple[Move, int], Sample] = field(default_factory=dict, init=False)
    _gaps: dict[tuple[Move, Move, int, int], Sample] = field(default_factory=dict, init=False)

    @property
    def position(self) -> Position:
        return self.worlds.position

    def afresh(self, number: int) -> "Rollouts":
        """Rollouts whose worlds are unrelated to these, and to those of any other number."""
        return replace(self, seed=derive(self.seed, number))

    def compile(self) -> None:
        shares = [Share(place, self.seed, 0, 1) for place in range(len(self.mix.seatings))]
        self.worlds.roll_out_all(self.mix.seatings, self.position.moves[:1], shares)

    def holdings(self, count: int) -> Array:
        """Sets of cards by world and holder. People count on these, so they are cautious."""
        doubt = self.opponents.aimless(self.position.rules.game, self.worlds.DOUBT)
        unread = min(round(count * doubt), count - 1)
        read = self.mix.gather(
            self.worlds.all_holdings, self.seed, 0, count - unread, self.runner, 0
        )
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
            played = self._play(playing, start, stop)
            for place, move in enumerate(playing):
                earlier = [self._outcomes[move]] if start else []
                self._outcomes[move] = np.concatenate([*earlier, played[:, place]])

    def _play(self, moves: Sequence[Move], start: int, stop: int) -> Array:
        def work(seatings: tuple[Seating, ...], shares: Sequence[Share]) -> Array:
            return self.worlds.roll_out_all(seatings, moves, shares)

        return self.mix.gather(work, self.seed, start, stop - start, self.runner, len(moves))

    def enumerated(self, moves: Sequence[Move]) -> Array | None:
        """Each one's value from every placing of the hidden cards, if those are few."""
        values = self.worlds.enumerated(self.mix.seatings, moves, self.seed)
        return None if values is None else self.mix.shares @ values

    def value(self, move: Move, metric: int = 0) -> Sample:
        return sample_of(self._outcomes[move][:, metric], self.worlds.metrics[metric])

    def gaps(self, move: Move, other: Move, metric: int = 0) -> Array:
        """How much better a move is than another, in each world that they share."""
        shared = min(self.count(move), self.count(other))
        return self._outcomes[move][:shared, metric] - self._outcomes[other][:shared, metric]

    def steadied_gaps(self, move: Move, other: Move, metric: int = 0) -> Array:
        """The same, less what luck explains by regression. That leaves their true mean as it is."""
        gaps = self.gaps(move, other, metric)
        if not self.worlds.NOTES_LUCK or len(gaps) < _FEWEST_TO_STEADY:
            return gaps
        luck = self.gaps(move, other, -1)
        centred = luck - luck.mean()
        return gaps - luck * (centred @ (gaps - gaps[0])) / (centred @ centred + _LITTLE_LUCK)

    def gap(self, move: Move, other: Move, metric: int = 0) -> Sample:
        """With its simulation noise alone."""
        key = move, other, metric, min(self.count(move), self.count(other))
        if key not in self._gaps:
            self._gaps[key] = sample_of(self.steadied_gaps(*key[:-1]), self.worlds.metrics[metric])
        return self._gaps[key]

    def covering(self, outcomes: Array, metric: Metric, is_gap: bool = False) -> Sample:
        """With how far the truth may differ among the opponents, if they are not named.

        With named ones it is for a value, and allows for a pool of later deals.
        """
        sample = sample_of(outcomes, metric)
        if not sample.squared_deviations:
            return sample
        if not self.mix.is_guessed:  # a pool's own luck shifts all moves' values alike
            swing = math.sqrt(sample.mean * (1 - sample.mean)) if metric.is_rate else outcomes.std()
            reach = 2 * swing / math.sqrt(self.worlds.pooled_matches(self.mix.seatings[0], metric))
            return replace(sample, unlike=(float(reach),) * 2)
        seen = among_opponents(outcomes, self.mix.owners(self.seed, 0, len(outcomes)))
        if is_gap:
            return replace(sample, unlike=gap_among_strangers(outcomes, seen, self.worlds.GROWTH))
        return replace(sample, unlike=(max(seen), max(seen)))

    def value_beside(self, move: Move, best: Move) -> Estimate:
        """The best move's value plus the paired gap, which is surer where that has more worlds."""
        if (key := (best, self.count(best))) not in self._anchors:
            self._anchors[key] = self._covered(best, 0)
        anchor = self._anchors[key]
        if move == best:
            return anchor.rate() if self.worlds.metrics[0].is_rate else anchor.estimate()
        own, gap = self.value(move), self.gap(move, best)
        share = min(own.groups / anchor.groups, 1)
        error = math.sqrt(own.error**2 * share + gap.error**2 * (1 - share))
        deviations = error**2 * own.groups * (own.groups - 1)
        return Sample(own.groups, anchor.mean + gap.mean, deviations, 0.0, anchor.unlike).estimate()

    def _covered(self, move: Move, place: int) -> Sample:
        outcomes = np.ascontiguousarray(self._outcomes[move][:, place])
        return self.covering(outcomes, self.worlds.metrics[place])

    def _estimate(self, move: Move, place: int) -> Estimate:
        sample = self._covered(move, place)
        return sample.rate() if self.worlds.metrics[place].is_rate else sample.estimate()

    def reasons(self, move: Move) -> dict[str, Estimate]:
        """What became of it: the worlds' other metrics by name, exact where they are certain."""
        certain = self.worlds.certain(move)
        return {
            name: Estimate.exactly(certain[name]) if name in certain else self._estimate(move, at)
            for at, name in enumerate((each.name for each in self.worlds.metrics[1:]), 1)
        }

    def mean_reasons(self, move: Move) -> dict[str, float]:
        """The same without their intervals, which take longer than a few worlds do."""
        certain, (_, *means) = self.worlds.certain(move), self._outcomes[move].mean(axis=0).tolist()
        names = (each.name for each in self.worlds.metrics[1:])
        return {
            name: float(certain.get(name, own)) for name, own in zip(names, means, strict=False)
        }

    def line(self, move: Move, count: int, then: Move | None = None) -> Line:
        """In the first so many worlds. By default the strategy that plays on does what follows."""
        outcomes, names = self._outcomes[move][:count], [each.name for each in self.worlds.metrics]
        then = self.position.sequel(move) or then
        if then is None and (later := self.position.after(move)):
            then = type(self.worlds)(later, names[0]).usual(self.mix.seatings[0], self.seed)
        results = dict(zip(names, outcomes.T, strict=False))
        trail = outcomes[:, len(names) : -1 if self.worlds.NOTES_LUCK else None]
        return Line(move, results, self.worlds.certain(move), cards_of(trail), then)
