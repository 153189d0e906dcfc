"""Drills: the player's own mistakes until they are put right, and then drawn positions."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from analysis.advice.position_sampler import PositionSampler
from analysis.advice.worlds import ADVICE
from analysis.errors import InputError
from analysis.model.position import Move, Position
from analysis.model.rules import Rules
from analysis.practice.background import Steps
from analysis.practice.board import Json
from analysis.practice.live_match import Turn
from analysis.practice.logbook import Logbook
from analysis.practice.mistake_book import Mistake, MistakeBook
from analysis.practice.notes import Place
from analysis.practice.tutor import Question, Tutor, judge_for
from analysis.reading.sizes import read_seed
from analysis.running.seating import all_of

_REST = 2
"""So many other puzzles come before one that was missed, so that it is not merely remembered."""
_MOST_DRAWS, _MOST_APPRAISED = 200, 6
_NOVICES = ("simple", "heuristic")


@dataclass
class Puzzle:
    question: Question
    about: str
    kind: str | None
    """That was asked for."""
    mistake: Mistake | None = None
    answer: Json | None = None

    def __post_init__(self) -> None:
        self.stamp = secrets.token_hex(8)

    @property
    def position(self) -> Position:
        return self.question.position


class Drills:
    def __init__(self, logbook: Logbook, tutor: Tutor) -> None:
        self.book, self._tutor, self._game = MistakeBook(logbook), tutor, logbook.game
        self._shown: list[str | None] = []
        """The keys of this run's puzzles, in order."""
        self._skipped: dict[str, int] = {}
        """By key, its last place among those, unless it was answered then."""

    def due(self, kind: str | None) -> list[Mistake]:
        """The costliest first, but those that were skipped last. None is solved or resting."""
        resting = self._shown[-_REST:]
        due = (each for each in self.book.all()[0] if each.key not in resting)
        fitting = (each for each in due if kind in (None, each.choice.judged.kind))
        return sorted(fitting, key=lambda each: self._skipped.get(each.key, 0))

    def _own(self, mistake: Mistake, turn: Turn, kind: str | None) -> Puzzle:
        notes = mistake.notes
        where = f"{self._game.deal} {turn.place.deal + 1} against {notes.against}"
        about = f"Your own position, from {where} on {notes.begun[:10]}."
        return Puzzle(self._tutor.question(notes.name, turn).ponder(), about, kind, mistake)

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

    def _drawn(self, rules: Rules, asked: str | None) -> Steps[Puzzle]:
        """A position is instructive if a weaker strategy clearly goes wrong in it."""
        kind = asked or secrets.choice(list(self._game[ADVICE].KINDS))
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
            raise InputError(f"under these rules, no {kind} decision leaves a choice")
        question = self._tutor.question("", max(tried, key=lambda each: each[0])[1])
        return Puzzle(question.ponder(), "A drawn position.", asked)

    def next(self, rules: Rules, kind: str | None) -> Steps[Puzzle]:
        """Of the kind that is named, or of any: an own mistake if one is due."""
        for mistake in self.due(kind):
            if turn := self.book.turn_of(mistake):
                self._shown.append(mistake.key)
                self._skipped[mistake.key] = len(self._shown)
                return self._own(mistake, turn, kind)
        self._shown.append(None)
        return (yield from self._drawn(rules, kind))

    def answer(self, puzzle: Puzzle, move: Move) -> None:
        """Any move that is too close to call is right."""
        verdict = puzzle.question.verdict("The tutor is looking at that move…")
        is_right = verdict.cost(move).low <= 0
        if puzzle.mistake:
            self.book.mark(puzzle.mistake.key, is_right)
            self._skipped.pop(puzzle.mistake.key, None)
        puzzle.answer = verdict.on(move) | {"is_right": is_right, "hint": verdict.hint()}
