"""The tutor: it thinks ahead about the decision that is due, and judges those that were made."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import asdict
from functools import cached_property, lru_cache, partial
from typing import Self

from analysis.advice.appraisal import Appraisal, Effort
from analysis.advice.judge import Judge, read_judge
from analysis.advice.judged_moves import judgement, yardstick_moves
from analysis.errors import InputError
from analysis.model.position import Move, PlayedMove, Position
from analysis.model.rules import Rules
from analysis.practice.background import Background, Job, Steps
from analysis.practice.live_match import Turn
from analysis.practice.logbook import Logbook
from analysis.practice.notes import Notes, Place
from analysis.practice.verdict import Verdict
from analysis.reading.records.recorded_positions import played_moves

JUDGED = "judged"
GOING_OVER = "The tutor is going over your moves…"
SEED = 1
"""Of the tutor's worlds. It has nothing to do with a match's seed, and so with its hidden cards."""
_RACE, _FEWEST_WORLDS, _LOOSER_THAN_ADVICE = 4_000, 200, 2
"""With fewer worlds, noise would pass for a spread among the opponents, and hide a blunder."""
_MOST_SECONDS, _MOST_WAITED = 4.0, 1.0
_KEPT = ("kind", "held", "played", "better", "cost", "why", "yardsticks")


@lru_cache
def judge_for(rules: Rules) -> Judge:
    """As `review` judges by default."""
    return read_judge(rules, seed=SEED)


def moves_by_label(position: Position) -> dict[str, Move]:
    return {position.label(move): move for equals in position.choices.values() for move in equals}


class Question:
    """A decision for the tutor. Its work is sized in worlds, and the clock only cuts it short."""

    def __init__(
        self, background: Background, position: Position, judge: Callable[[], Judge]
    ) -> None:
        self.position, self._background, self._judge = position, background, judge
        self._jobs: dict[Move | None, Job[Verdict]] = {}
        self._spent, self._deadline = 0.0, math.inf

    @cached_property
    def appraisal(self) -> Appraisal:
        judge = self._judge()
        effort = Effort(_FEWEST_WORLDS, _LOOSER_THAN_ADVICE * judge.metric.precision, race=_RACE)
        return Appraisal(self.position, judge, effort).compiled()

    def hurry(self) -> None:
        """Somebody is waiting."""
        self._deadline = min(self._deadline, time.monotonic() + _MOST_WAITED)

    def steps(self, moves: Collection[Move] | None = None) -> Steps[Verdict]:
        """On these moves, or on all. What earlier calls have found is kept."""
        appraisal = self.appraisal
        yield
        began = time.monotonic()
        for _ in appraisal.steps(moves):
            self._spent += (now := time.monotonic()) - began
            appraisal.is_hurried = self._spent > _MOST_SECONDS or now > self._deadline
            yield
            began = time.monotonic()
        return Verdict(appraisal, moves)

    def ponder(self) -> Self:
        self._jobs[None] = self._background.first(self.steps())
        return self

    @property
    def is_answered(self) -> bool:
        return self._jobs[None].is_done

    def verdict(self, meanwhile: str, move: Move | None = None) -> Verdict:
        """On all moves. If that takes longer, one that is named is looked at first."""
        if self.is_answered:
            return self._jobs[None].result(meanwhile)
        self.hurry()
        if move is not None and move not in self._jobs:
            self._jobs[move] = self._background.first(self.steps([move]))
        return self._jobs[move].result(meanwhile)

    def drop(self) -> None:
        for job in self._jobs.values():
            job.drop()


class Tutor:
    def __init__(self, background: Background, logbook: Logbook) -> None:
        self._background, self._logbook = background, logbook
        self._judges: dict[str, list[Judge]] = {}
        """By match and deal."""
        self._owed = defaultdict[str, list[Job[None]]](list)
        """By match, the judgements that are being worked on."""
        self._tried: set[tuple[str, str]] = set()
        self.problems: list[str] = []
        """Why records could not be judged."""

    def _judge_at(self, name: str, turn: Turn) -> Judge:
        (deal, _, _), position, record = turn
        judge = judge_for(position.rules)
        if record is None or not deal:
            return judge
        if len(self._judges.get(name, ())) <= deal:
            self._judges[name] = judge.by_deal(record, played_moves(record), position.seat)
        return self._judges[name][deal]

    def question(self, name: str, turn: Turn) -> Question:
        return Question(self._background, turn.position, partial(self._judge_at, name, turn))

    def _judge(self, name: str, place: Place, question: Question, label: str) -> Steps[None]:
        position, usual = question.position, yardstick_moves(question.appraisal)
        made = PlayedMove(place.deal, place.number, position, moves_by_label(position)[label])
        yield from question.steps([made.move, *usual.values()])
        judged = judgement(question.appraisal, made, usual)
        facts = asdict(judged) | {"why": judged.why}
        kept = {str(place): {key: facts[key] for key in _KEPT}}
        self._logbook.keep(name, JUDGED, self._logbook.load(name, JUDGED) | kept)

    def judge_later(self, name: str, place: Place, question: Question, label: str) -> None:
        self._owed[name].append(self._background.later(self._judge(name, place, question, label)))

    def _catch_up(self, notes: Notes, missing: dict[str, str]) -> Steps[None]:
        try:
            record = self._logbook.record(notes)
        except InputError as error:
            self.problems.append(str(error))
            return
        yield
        for deal, number, position, _ in list(played_moves(record)):
            place = Place(deal, number, position.decision)
            if position.seat == notes.seat and str(place) in missing:
                question = self.question(notes.name, Turn(place, position, record))
                yield from self._judge(notes.name, place, question, missing[str(place)])

    def catch_up(self, notes: Notes) -> int:
        """Judge what an earlier run or another table has left. Says how much is still to come."""
        owed = self._owed[notes.name]
        is_busy = any(not job.is_done for job in owed)
        judged = self._logbook.load(notes.name, JUDGED)
        missing = {place: move for place, (move, _) in notes.choices.items() if place not in judged}
        if not is_busy and (untried := {(notes.name, place) for place in missing} - self._tried):
            self._tried |= untried
            owed.append(self._background.later(self._catch_up(notes, missing)))
            is_busy = True
        return len(missing) * is_busy

    def require_judged(self, notes: Notes) -> None:
        """Busy until the match's decisions are."""
        self.catch_up(notes)
        owed = self._owed[notes.name]
        while owed:
            try:
                owed[0].result(GOING_OVER)
            finally:
                if owed[0].is_done:
                    del owed[0]
