"""What each move in a position costs, worked out in steps while the player thinks."""

import math
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from analysis.advice.judging import yardstick_moves
from analysis.advice.race import CHOOSING, MEASURING, race
from analysis.advice.rollouts import Rollouts
from analysis.blocks import with_symbols
from analysis.model.estimate import NO_GAP, Estimate, Sample
from analysis.model.metric import Metric
from analysis.model.position import Move, Position
from analysis.practice.background import Steps
from analysis.practice.board import Json

_RACE, _STEP = 4_000, 1_500  # rollouts
_FEWEST, _MOST = 50, 4_000  # worlds
_LOOSER_THAN_ADVICE, _SHARE_OF_A_GAP = 2, 1 / 4
_MOST_SECONDS, _MOST_WAITED = 4.0, 1.0
_HOLDINGS = 200
_MEASURING_AGAIN = MEASURING + 2
_RIVALS_SHOWN = 3


@dataclass(frozen=True)
class Verdict:
    position: Position
    metric: Metric
    best: Move
    costs: Mapping[Move, Sample]
    """Of the other choices that were measured, the cheapest first."""
    why: Mapping[Move, Sequence[str]]
    """Why the best is better than each."""

    def cost(self, move: Move) -> Estimate:
        sample = self.costs.get(self.position.choice_of(move))
        return sample.estimate() if sample else NO_GAP

    def on(self, move: Move) -> Json:
        """For the page: this move beside the best."""
        position, cost, choice = self.position, self.cost(move), self.position.choice_of(move)
        return {
            "played": with_symbols(position.label(move)),
            "better": with_symbols(position.label_choice(self.best)),
            "best": [position.label(each) for each in position.choices[self.best]],
            "is_best": choice == self.best,
            "too_close": cost.low <= 0,
            "cost": self.metric.column([cost])[0],
            "unit": self.metric.unit,
            "why": [with_symbols(clause) for clause in self.why.get(choice, ())],
        }

    def hint(self) -> Json:
        rivals = [self.on(move) for move in list(self.costs)[:_RIVALS_SHOWN]]
        return (rivals[0] if rivals else self.on(self.best)) | {"rivals": rivals}


class Appraisal:
    """A race picks the best choice, and other worlds say what the rest cost.

    The work is sized in worlds. The clock only cuts it short, which leaves wider intervals.
    """

    def __init__(self, position: Position, rollouts: Callable[[], Rollouts]) -> None:
        self.position, self._find_rollouts = position, rollouts
        self._spent, self._deadline = 0.0, math.inf
        self._has_doubted = False

    def hurry(self) -> None:
        """Somebody is waiting."""
        self._deadline = min(self._deadline, time.monotonic() + _MOST_WAITED)

    @property
    def _has_time(self) -> bool:
        return self._spent < _MOST_SECONDS and time.monotonic() < self._deadline

    @contextmanager
    def _timed(self) -> Iterator[None]:
        started = time.monotonic()
        yield
        self._spent += time.monotonic() - started

    @cached_property
    def _rollouts(self) -> Rollouts:
        rollouts = self._find_rollouts()
        rollouts.compile()
        return rollouts

    @cached_property
    def _best(self) -> Move:
        return race(self._rollouts.afresh(CHOOSING), _RACE, self._rollouts.worlds.contenders)

    @cached_property
    def _measuring(self) -> Rollouts:
        return self._rollouts.afresh(MEASURING)

    @cached_property
    def yardsticks(self) -> dict[str, Move]:
        return yardstick_moves(self._rollouts)

    def _cost(self, move: Move) -> Sample:
        exact = self._measuring.certain_gap(self._best, move)
        return Sample(_MOST, exact.mean, 0, 0) if exact else self._measuring.gap(self._best, move)

    def _is_vague(self, move: Move) -> bool:
        if (worlds := self._measuring.count(move)) < _FEWEST:
            return True
        cost, precision = self._cost(move).estimate(), self._measuring.worlds.metrics[0].precision
        enough = max(_LOOSER_THAN_ADVICE * precision, _SHARE_OF_A_GAP * cost.mean)
        return self._has_time and worlds < _MOST and cost.half_width > enough

    def _measure(self, moves: Collection[Move]) -> Steps[None]:
        while vague := [move for move in moves if move != self._best and self._is_vague(move)]:
            more = max(_STEP // (len(vague) + 1), _FEWEST)
            with self._timed():
                worlds = min(map(self._measuring.count, vague)) + more
                self._measuring.extend([self._best, *vague], worlds)
            yield

    def _overtaker(self, moves: Collection[Move], errors: float) -> Move | None:
        contenders = self._measuring.worlds.contenders
        costs = {e: self._cost(e) for e in moves if e != self._best and e in contenders}
        ahead = [move for move, cost in costs.items() if cost.mean < -errors * cost.error]
        return min(ahead, key=lambda move: costs[move].mean, default=None)

    def steps(self, moves: Collection[Move] = ()) -> Steps[Verdict]:
        """On these moves, or on all. What earlier calls have found is kept."""
        choices = dict.fromkeys(map(self.position.choice_of, moves)) or self.position.choices
        _ = self._rollouts
        yield
        with self._timed():
            _ = self._best
        yield
        yield from self._measure(choices)
        if self._has_time and not self._has_doubted and (rival := self._overtaker(choices, 1)):
            # These worlds have chosen the rival, so others must measure it.
            self._best, self._has_doubted = rival, True
            self._measuring = self._rollouts.afresh(_MEASURING_AGAIN)
            yield from self._measure(choices)
        self._best = self._overtaker(choices, 2) or self._best
        return self._verdict(choices)

    def _verdict(self, moves: Collection[Move]) -> Verdict:
        costs = {move: self._cost(move) for move in moves if move != self._best}
        costs = dict(sorted(costs.items(), key=lambda each: each[1].mean))
        holdings = self._measuring.holdings(_HOLDINGS)
        why = {move: self._measuring.why(self._best, move, holdings) for move in costs}
        return Verdict(self.position, self._measuring.worlds.metrics[0], self._best, costs, why)
