"""Fitting a strategy's habits to recorded decisions, by Metropolis's walk.

The prior is the population's own law, so a habit that the records do not show stays usual.
"""

import math
from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import median_low

import numpy as np

from analysis.advice.population import habit_at
from analysis.advice.watched_play import WatchedPlay
from analysis.model.strategy import Strategy
from simcore.parameters import Value
from simcore.records import Array

_ODD = 0.1
"""The share of moves that are taken to be any legal one."""
_ODD_HABIT = 0.6  # the chance that a habit is not the built-in one
_ROUNDS, _TRIAL_ROUNDS, _CARD_STEPS = 100, 12, 4
_FINEST_STEP, _BACK_TO_USUAL = 0.02, 0.15
_COST_OF_A_HABIT = 3  # about one move foretold
_STILL_IN, _LEAST_BEHIND = 0.25, 60  # of the leader's log chance, and in its units


class Walk:
    """Over the habits of one built-in strategy."""

    def __init__(self, base: Strategy, play: WatchedPlay, fitted: Array, random: Random) -> None:
        self.base, self.play, self._fitted, self._random = base, play.copy(), fitted, random
        self._habits = {key: each.default for key, each in base.habits.items()}
        self._visited: list[dict[str, Value]] = []
        self._chances = self._judged(self._habits, fitted)
        self._touched = {key: self._touched_by(key) for key in self._habits}

    def _judged(self, habits: dict[str, Value], wanted: Array) -> Array:
        decisions = self.play.decisions
        answers = decisions.answers_of(self.base.with_values(habits), wanted)
        return decisions.log_chances(answers, _ODD) * wanted

    def _touched_by(self, key: str) -> Array:
        """The kinds of decision that a habit bears on, so that no others need be asked again."""
        kinds, parameter = self.play.decisions.kinds, self.base.habits[key]
        ends = ({key: habit_at(parameter, end)} for end in (0, 1))
        changed = np.any([self._judged(end, self._fitted) != self._chances for end in ends], axis=0)
        # One that changes nothing yet may do so once other habits differ.
        return self._fitted & (np.isin(kinds, kinds[changed]) | ~changed.any())

    def _step(self, key: str) -> None:
        parameter, random, wanted = self.base.habits[key], self._random, self._touched[key]
        finest = _FINEST_STEP if isinstance(parameter.default, float) else 1 / 4
        share = (float(self._habits[key]) - parameter.low) / (parameter.high - parameter.low)
        share += random.gauss(0, finest ** random.random() / 2)
        share = abs(1 - abs(1 - share)) % 1  # reflected at the ends
        value = (
            parameter.default if random.random() < _BACK_TO_USUAL else habit_at(parameter, share)
        )
        if value == self._habits[key]:
            return
        chances = self._judged(self._habits | {key: value}, wanted)
        usual = (value == parameter.default) - (self._habits[key] == parameter.default)
        odds = (1 - _ODD_HABIT) / _ODD_HABIT * (1 - _BACK_TO_USUAL) / _BACK_TO_USUAL
        gain = (chances - self._chances)[wanted].sum() + usual * math.log(odds)
        if math.log(1 - random.random()) < gain:
            self._habits[key], self._chances[wanted] = value, chances[wanted]

    def walk(self, rounds: int) -> None:
        for _ in range(rounds):
            judged = partial(self._judged, self._habits, self._fitted)
            for _ in range(_CARD_STEPS):
                self._chances = self.play.guess_again(self._chances, judged, self._random)
            for key in self._habits:
                self._step(key)
            self._visited.append(dict(self._habits))

    @property
    def fit(self) -> float:
        """Less what its own habits may have gained by fitting noise."""
        own = sum(value != self.base[key] for key, value in self._habits.items())
        return float(self._chances.sum()) - _COST_OF_A_HABIT * own

    @property
    def strategy(self) -> Strategy:
        """Each habit at its middle value in the later half of the walk."""
        later = self._visited[len(self._visited) // 2 :]
        middle = {key: median_low(each[key] for each in later) for key in self._habits}
        return self.base.changed({k: v for k, v in middle.items() if v != self.base[k]})


def best_walk(bases: Sequence[Strategy], play: WatchedPlay, fitted: Array, seed: int) -> Walk:
    """Those that are far behind after a short trial go no further."""
    walks = [Walk(base, play, fitted, Random(seed)) for base in bases]
    for rounds in (_TRIAL_ROUNDS, _TRIAL_ROUNDS, _ROUNDS - 2 * _TRIAL_ROUNDS):
        for each in walks:
            each.walk(rounds)
        leader = max(each.fit for each in walks)
        walks = [each for each in walks if each.fit >= leader * (1 + _STILL_IN) - _LEAST_BEHIND]
    return max(walks, key=lambda each: each.fit)
