"""The tutor: it thinks ahead about the decision that is due, and judges those that were made."""

from collections import defaultdict
from dataclasses import asdict
from functools import lru_cache, partial

from analysis.advice.assumptions import Assumptions, read_judge
from analysis.advice.opponents import first_guess
from analysis.advice.rollouts import Rollouts
from analysis.errors import InputError
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.practice.appraisal import Appraisal, Verdict
from analysis.practice.background import Background, Job, Steps
from analysis.practice.live_match import Turn
from analysis.practice.logbook import Logbook
from analysis.practice.notes import Notes, Place
from analysis.reading.records.recorded_positions import played_moves
from simcore.records import Array

JUDGED = "judged"
GOING_OVER = "The tutor is going over your moves…"
SEED = 1
"""Of the tutor's worlds. It has nothing to do with a match's seed, and so with its hidden cards."""


@lru_cache
def judge_for(rules: Rules) -> Assumptions:
    """As `review` judges by default."""
    return read_judge(rules, None, None, None, SEED)


def moves_by_label(position: Position) -> dict[str, Move]:
    return {position.label(move): move for equals in position.choices.values() for move in equals}


class Question:
    """A decision that the tutor is thinking about."""

    def __init__(self, background: Background, appraisal: Appraisal) -> None:
        self.appraisal, self._background = appraisal, background
        self._jobs: dict[Move | None, Job[Verdict]] = {None: background.first(appraisal.steps())}

    @property
    def is_answered(self) -> bool:
        return self._jobs[None].is_done

    def verdict(self, meanwhile: str, move: Move | None = None) -> Verdict:
        """On all moves. If that takes longer, one that is named is looked at first."""
        if self.is_answered:
            move = None
        elif move is None:
            self.appraisal.hurry()
        elif move not in self._jobs:
            self.appraisal.hurry()
            self._jobs[move] = self._background.first(self.appraisal.steps([move]))
        return self._jobs[move].result(meanwhile)

    def drop(self) -> None:
        for job in self._jobs.values():
            job.drop()


class Tutor:
    def __init__(self, background: Background, logbook: Logbook) -> None:
        self._background, self._logbook = background, logbook
        self._guesses: dict[tuple[str, int], Array] = {}
        self._owed = defaultdict[str, list[Job[None]]](list)
        """By match, the judgements that are being worked on."""
        self._tried: set[tuple[str, str]] = set()
        self.problems: list[str] = []
        """Why records could not be judged."""

    def _rollouts(self, name: str, turn: Turn) -> Rollouts:
        (deal, number, decision), position, record = turn
        judge = judge_for(position.rules)
        if record is not None and deal and (name, deal) not in self._guesses:
            guesses = judge.guesses(record, played_moves(record), position.seat)
            self._guesses |= {(name, at): each for at, each in enumerate(guesses)}
        before = self._guesses.get((name, deal), first_guess(judge.game))
        rollouts = judge.guessed(judge.worlds(position), before)
        return rollouts.afresh(deal).afresh(number).afresh(decision)

    def appraisal(self, name: str, turn: Turn) -> Appraisal:
        return Appraisal(turn.position, partial(self._rollouts, name, turn))

    def ponder(self, appraisal: Appraisal) -> Question:
        return Question(self._background, appraisal)

    def _judge(self, name: str, place: Place, appraisal: Appraisal, label: str) -> Steps[None]:
        position, usual = appraisal.position, appraisal.yardsticks
        move = moves_by_label(position)[label]
        verdict = yield from appraisal.steps([move, *usual.values()])
        cost = verdict.costs.get(position.choice_of(move))
        judged = {
            "kind": position.kind,
            "held": position.held,
            "played": label,
            "better": position.label_choice(verdict.best) if cost else None,
            "cost": asdict(cost) if cost else None,
            "why": verdict.why.get(position.choice_of(move), []),
            "yardsticks": {
                who: asdict(verdict.costs[own]) for who, own in usual.items() if own != verdict.best
            },
        }
        self._logbook.keep(name, JUDGED, self._logbook.load(name, JUDGED) | {str(place): judged})

    def judge_later(self, name: str, place: Place, appraisal: Appraisal, label: str) -> None:
        self._owed[name].append(self._background.later(self._judge(name, place, appraisal, label)))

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
                appraisal = self.appraisal(notes.name, Turn(place, position, record))
                yield from self._judge(notes.name, place, appraisal, missing[str(place)])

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
