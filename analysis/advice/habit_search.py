"""Looking for habits that would have gained, among many decisions with every answer played out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from analysis.advice.better_habits import Decision, Habit
from analysis.advice.query import frame_of
from analysis.advice.situations import Condition, cuts, joined
from analysis.advice.tried_remedies import Tried
from analysis.model.game import Game
from analysis.rows.moves import moves_of
from simcore.learning.situations import tally_conditions
from simcore.records import Array

_MOST_CONDITIONS, _BEAM, _BRANCHES = 3, 16, 4
_CLEAR_ERRORS, _CONDITION_ERRORS = 2.0, 0.5


class Candidate(NamedTuple):
    gain: float
    """Less what chance could have given."""
    remedy: int
    conditions: tuple[int, ...] = ()


def _surely(gains: Array, squares: Array, conditions: int) -> Array:
    """Each further condition gives chance more room, so must clear a higher bar."""
    return gains - (_CLEAR_ERRORS + _CONDITION_ERRORS * conditions) * np.sqrt(squares)


@dataclass
class Evidence:
    """On one decision. Where a habit applies no later one is asked, so its rows gain nothing."""

    decision: Decision
    tried: Tried
    conditions: Sequence[Condition]
    meets: Array
    """By condition and row."""

    @classmethod
    def of(cls, game: Game, decision: Decision, tried: Tried, earlier: Sequence[Habit]) -> Self:
        terms, named = moves_of(game).terms_of(decision.kinds[0]), " ".join(decision.phrases)
        frame = frame_of(tried.rows, (terms[name] for name in terms if name in named))
        for habit in (each for each in earlier if each.decision is decision):
            inside = np.asarray(frame.eval(habit.query() or "True", engine="python"))
            tried.gains[:, inside & tried.applies[decision.remedies.index(habit.remedy)]] = 0
        parted = dict(cuts({term: frame.eval(term, engine="python") for term in decision.phrases}))
        meets = np.array([*parted.values()], bool).reshape(len(parted), len(tried.rows))
        return cls(decision, tried, [*parted], meets)

    @cached_property
    def _meets_by_row(self) -> Array:
        return np.ascontiguousarray(self.meets.T).view(np.uint8)

    def _inside(self, candidate: Candidate) -> Array:
        return self.tried.applies[candidate.remedy] & self.meets[[*candidate.conditions]].all(
            axis=0
        )

    def _narrowed(self, wider: Candidate) -> list[Candidate]:
        """First by the condition that parts its gains most, and then by those that gain most."""
        gains = self.tried.gains[wider.remedy]
        inside, tallied = self._inside(wider), np.zeros((3, len(self.meets)))
        tally_conditions(self._meets_by_row, gains, inside, tallied)
        (counts, sums, squares), own = tallied, gains[inside]
        size = max(int(np.count_nonzero(own)), 1)
        lift = (sums - counts * own.sum() / size) / np.sqrt(counts * (1 - counts / size) + 1)
        sure = _surely(sums, squares, len(wider.conditions) + 1)
        best = np.argsort(-lift, kind="stable")[:1], np.argsort(-sure, kind="stable")[:_BRANCHES]
        return [
            Candidate(float(sure[cut]), wider.remedy, tuple(sorted({*wider.conditions, cut})))
            for cut in np.concatenate(best).tolist()
        ]

    def best(self) -> Candidate:
        """By a beam search. A remedy that mostly loses would drop out of that, so each also follows
        the conditions that part its gains most.
        """
        sure = _surely(self.tried.gains.sum(axis=1), (self.tried.gains**2).sum(axis=1), 0)
        paths = [Candidate(gain, remedy) for remedy, gain in enumerate(sure.tolist())]
        found, beam = [*paths], list[Candidate]()
        for _ in range(_MOST_CONDITIONS if self.conditions else 0):
            narrower = {each: self._narrowed(each) for each in dict.fromkeys(paths + beam)}
            paths = [narrower[each][0] for each in paths]
            distinct = {each[1:]: each for own in narrower.values() for each in own}
            beam = sorted(distinct.values(), key=lambda each: -each.gain)[:_BEAM]
            found += beam
        return max(found, key=lambda each: each.gain)

    def adopt(self, candidate: Candidate) -> Habit:
        self.tried.gains[:, self._inside(candidate)] = 0
        situation = joined([self.conditions[cut] for cut in candidate.conditions])
        return Habit(self.decision, self.decision.remedies[candidate.remedy], (situation,))


def promising(evidence: Sequence[Evidence], most: int) -> Iterator[Habit]:
    """The surest gain first, and then each time the surest of what is left."""
    best = [each.best() for each in evidence]
    for _ in range(most if evidence else 0):
        place = max(range(len(best)), key=lambda at: best[at].gain)
        if best[place].gain <= 0:
            return
        yield evidence[place].adopt(best[place])
        best[place] = evidence[place].best()
