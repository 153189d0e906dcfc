"""Drills: the player's own mistakes until they are put right, and then drawn positions."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from analysis.advice.position_sampler import PositionSampler
from analysis.advice.worlds import ADVICE
from analysis.errors import InputError
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.practice.background import Steps
from analysis.practice.board import Json
from analysis.practice.live_match import Turn
from analysis.practice.logbook import Logbook
from analysis.practice.losses import Choice, judged_choices, mistakes
from analysis.practice.notes import Notes, Place
from analysis.practice.tutor import Question, Tutor, judge_for
from analysis.reading.records.recorded_positions import played_moves
from analysis.reading.sizes import read_seed
from analysis.running.seating import all_of

_KEPT = "own", "drills"
_REST = 2
"""So many other puzzles come before one that was missed, so that it is not merely remembered."""
_MOST_DRAWS, _MOST_APPRAISED = 200, 6
_NOVICES = ("simple", "heuristic")


class Mistake(NamedTuple):
    notes: Notes
    choice: Choice

    @property
    def key(self) -> str:
        return f"{self.notes.name}/{self.choice.place}"


@dataclass
class Puzzle:
    question: Question
    about: str
    mistake: Mistake | None = None
    answer: Json | None = None

    def __post_init__(self) -> None:
        self.stamp = secrets.token_hex(8)

    @property
    def position(self) -> Position:
        return self.question.position


class Drills:
    def __init__(self, logbook: Logbook, tutor: Tutor) -> None:
        self._logbook, self._tutor, self._game = logbook, tutor, logbook.game
        self._shown: list[str | None] = []
        """The keys of this run's puzzles, in order."""

    def _mistakes(self) -> Iterator[Mistake]:
        for notes in self._logbook.all_notes():
            for choice in mistakes(judged_choices(self._logbook, notes)):
                yield Mistake(notes, choice)

    def counts(self) -> Json:
        solved = self._logbook.load(*_KEPT)
        states = [solved.get(each.key, False) for each in self._mistakes()]
        return {"open": states.count(False), "solved": states.count(True)}

    def due(self) -> Mistake | None:
        """The costliest that is neither solved nor resting."""
        solved, resting = self._logbook.load(*_KEPT), self._shown[-_REST:]
        due = [e for e in self._mistakes() if not solved.get(e.key) and e.key not in resting]
        return min(due, key=lambda each: -each.choice.judged.estimate.mean, default=None)

    def _own(self, mistake: Mistake) -> Puzzle:
        notes, place = mistake.notes, mistake.choice.place
        record = self._logbook.record(notes)
        for deal, number, position, _ in played_moves(record):
            if Place(deal, number, position.decision) == place:
                question = self._tutor.question(notes.name, Turn(place, position, record))
                where = f"{self._game.deal} {deal + 1} against {notes.against}"
                about = f"Your own position, from {where} on {notes.begun[:10]}."
                return Puzzle(question.ponder(), about, mistake)
        raise InputError(f"the record {notes.file} has been changed, and lacks this position")

    def _candidates(self, rules: Rules, kind: str, seed: int) -> Iterator[tuple[Turn, set[Move]]]:
        """Positions from the judge's own play, each with the other moves that novices make."""
        judge = judge_for(rules)
        sampler = PositionSampler(judge.seating(0), seed, kind)
        for place in islice(sampler.places(), _MOST_DRAWS):
            (deal, move, position, made), _ = sampler.met(place)
            if len(position.choices) > 1:
                worlds = judge.worlds(position)
                usual = (worlds.usual(all_of(rules, name), seed) for name in _NOVICES)
                traps = set(map(position.choice_of, usual))
                traps.discard(position.choice_of(position.listed(made)))
                yield Turn(Place(deal, move, position.decision), position, None), traps

    def _drawn(self, rules: Rules, kind: str) -> Steps[Puzzle]:
        """A position is instructive if a weaker strategy clearly goes wrong in it."""
        tried: list[tuple[float, Turn]] = []
        for turn, traps in self._candidates(rules, kind, read_seed(None)):
            yield
            if traps or not tried:
                question = self._tutor.question("", turn)
                question.hurry()
                verdict = yield from question.steps(traps or None)
                worst = max((verdict.cost(each).low for each in traps), default=-1e9)
                tried.append((worst, turn))
                if worst > 0 or len(tried) == _MOST_APPRAISED:
                    break
        if not tried:
            raise InputError(f"under {rules.name} rules, no {kind} decision leaves a choice")
        question = self._tutor.question("", max(tried, key=lambda each: each[0])[1])
        return Puzzle(question.ponder(), f"A drawn position, under {rules.name} rules.")

    def next(self, rules: Rules, kind: str | None) -> Steps[Puzzle]:
        """Of the kind that is named; else an own mistake, or one of any kind."""
        if kind is None and (mistake := self.due()):
            self._shown.append(mistake.key)
            return self._own(mistake)
        self._shown.append(None)
        kind = kind or secrets.choice(list(self._game[ADVICE].KINDS))
        return (yield from self._drawn(rules, kind))

    def answer(self, puzzle: Puzzle, move: Move) -> None:
        """Any move that is too close to call is right."""
        verdict = puzzle.question.verdict("The tutor is looking at that move…")
        is_right = verdict.cost(move).low <= 0
        if puzzle.mistake:
            self._logbook.keep(*_KEPT, self._logbook.load(*_KEPT) | {puzzle.mistake.key: is_right})
        puzzle.answer = verdict.on(move) | {"is_right": is_right, "hint": verdict.hint()}
