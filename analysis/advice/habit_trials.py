"""Finding better habits, and proving them in whole matches."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import add
from typing import NamedTuple

from analysis.advice.better_habits import HABITS, Habit, merged
from analysis.advice.habit_file import one_by_one, with_habits
from analysis.advice.habit_search import Evidence, promising
from analysis.advice.tried_remedies import try_remedies
from analysis.experiments.opponents import other_seed
from analysis.model.estimate import NO_GAP, Estimate
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import built_in
from analysis.running.plan import Plan
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.rng import derive

MOST_HABITS = 8
_ROUNDS = ((600, 4), (1_800, 14))
"""For each of `positions`, the answers played out at each decision; and the most habits taken."""
_MOST_POSITIONS, _FEWER_FOR_PYTHON = 1_600, 10
_PILOT_MATCHES, _LONG_MATCH = 10, 25  # deals; of longer matches, fewer are played
_SEARCH = -5  # no sampler has this number
STEPS = len(_ROUNDS) + 2


class Proof(NamedTuple):
    """What habits gain a match, on cards that had no part in choosing them."""

    gains: Sequence[Estimate] = ()
    """Each on top of those before it."""
    together: Estimate = NO_GAP
    behind: Estimate = NO_GAP
    """How far the strategy was behind the strongest, without them."""
    matches: int = 0


@dataclass(frozen=True)
class HabitTrials:
    rules: Rules
    player: Strategy
    opponents: Sequence[Strategy]
    seed: int
    positions: int
    runner: Runner

    @property
    def _size(self) -> int:
        is_slow = any(each.is_plain for each in (self.player, *self.opponents))
        return min(self.positions, _MOST_POSITIONS) // (_FEWER_FOR_PYTHON if is_slow else 1)

    def _candidates(self) -> list[Habit]:
        """A later round plays with the earlier habits, since those change what else is lost."""
        game, habits = self.rules.game, list[Habit]()
        for number, (answers, most) in enumerate(_ROUNDS):
            seating = Seating(self.rules, (with_habits(self.player, habits), *self.opponents))
            seed, evidence = derive(derive(self.seed, _SEARCH), number), []
            for decision in game[HABITS].decisions:
                tried = try_remedies(self.runner, seating, decision, seed, answers * self._size)
                evidence += [Evidence.of(game, decision, tried, habits)] if tried.answers else []
            habits += promising(evidence, most)
            self.runner.progress.advance(self.positions)
        return habits

    def _proof(self, habits: Sequence[Habit], seed: int, *yardsticks: Strategy) -> Proof:
        game, count, players = self.rules.game, len(habits), one_by_one(self.player, habits)
        # The first dealer is drawn, so one seat is as good as another.
        plan = Plan(
            game, [Seating(self.rules, (e, *self.opponents)) for e in (*players, *yardsticks)]
        )
        for place in range(len(plan.seatings)):
            plan.score([(place, 0)])
        plan.compile()
        length = plan.seatings[0].play(seed, 0, _PILOT_MATCHES)["deals"].mean()
        matches = math.ceil(self._size * game[HABITS].matches * min(_LONG_MATCH / length, 1))
        metric = game.metric(None)
        chunks = self.runner.chunks(partial(plan.play, seed), 0, matches, *plan.chunk_limits)
        tally = reduce(add, (each.part for each in chunks))
        self.runner.progress.advance(self.positions)
        gains = [tally.gap(metric, place + 1, place) for place in range(count)]
        together, behind = (tally.gap(metric, at, 0) for at in (count, len(plan.scores) - 1))
        return Proof(gains, together, behind, matches)

    def run(self) -> tuple[list[Habit], Proof]:
        """In the order in which they are asked."""
        game = self.rules.game
        if any(each.searches for each in (self.player, *self.opponents)):
            return [], Proof()
        if not (candidates := self._candidates()):
            return [], Proof()
        trial = self._proof(candidates, other_seed(self.seed))
        proven = zip(candidates, trial.gains, strict=True)
        gains = merged({habit: gain.mean for habit, gain in proven if gain.low > 0})
        best = sorted(gains, key=lambda each: -gains[each])[:MOST_HABITS]
        if not (habits := [each for each in gains if each in best]):
            return [], Proof()
        fresh = other_seed(other_seed(self.seed))
        return habits, self._proof(habits, fresh, built_in(game, game.strongest))
