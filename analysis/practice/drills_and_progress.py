"""Away from the match: the puzzle that is posed, and the player's figures over time."""

from collections import defaultdict
from pathlib import Path

from analysis.advice.worlds import ADVICE
from analysis.blocks import with_symbols
from analysis.errors import CardlabError
from analysis.model.rules import Rules
from analysis.practice.background import Background, Busy, Job
from analysis.practice.board import BOARD, Json
from analysis.practice.drills import Drills, Puzzle
from analysis.practice.evenings import Strays
from analysis.practice.live_match import opponents_names
from analysis.practice.logbook import Logbook
from analysis.practice.losses import Choice, judged_choices, losses
from analysis.practice.notes import Notes
from analysis.practice.rules_in_words import rules_in_words
from analysis.practice.tutor import GOING_OVER, Tutor, judge_for
from analysis.practice.tutored_match import Stale, asking, legal_move
from analysis.practice.what_to_work_on import what_to_work_on
from analysis.reading.rules import read_rules

_WORTH_WAITING_FOR = 100
"""Decisions that are not judged yet. With more, drills begin from the mistakes found so far."""


def _line(notes: Notes, folder: Path) -> Json:
    return {
        "match": notes.name,
        "begun": notes.begun[:16].replace("T", " "),
        "against": notes.against,
        "is_evening": notes.is_evening,
        # One that lies in the folder would only be taken in again.
        "can_go": notes.is_evening and Path(notes.source).parent != folder.resolve(),
        "is_again": bool(notes.source) and not notes.is_evening,
        "result": notes.result,
    }


class DrillsAndProgress:
    def __init__(self, logbook: Logbook, tutor: Tutor, background: Background) -> None:
        self._logbook, self._tutor, self._background = logbook, tutor, background
        self._drills, self._strays = Drills(logbook, tutor), Strays(logbook)
        self._reading: Job[list[str]] | None = None
        self._left_out: list[str] = []
        self._posing: Job[Puzzle] | None = None

    def begin_judging(self) -> int:
        """Says how many decisions are still to be judged."""
        return sum(map(self._tutor.catch_up, self._logbook.all_notes()))

    def _read_the_folder(self, name: str) -> None:
        self._reading = self._reading or self._background.first(self._strays.take_in(name))
        try:
            self._left_out = self._reading.result(GOING_OVER)
        finally:
            if self._reading.is_done:
                self._reading = None

    def _folder(self) -> Json:
        problems = [*self._left_out, *self._tutor.problems, *self._drills.book.problems]
        return {"folder": str(self._logbook.folder), "problems": problems}

    def progress(self, name: str) -> Json:
        """By set of rules, since the stakes differ between them. The latest match first."""
        self._read_the_folder(name)
        game, unjudged = self._logbook.game, self.begin_judging()
        metric = judge_for(read_rules(game)).metric
        groups, played = dict[str, Json](), defaultdict[str, list[Choice]](list)
        for notes in self._logbook.all_notes():
            rules, choices = read_rules(game, notes.rules), judged_choices(self._logbook, notes)
            key = str(rules.values)
            group = groups.setdefault(key, {"rules": rules_in_words(rules), "matches": []})
            group["matches"].append(
                _line(notes, self._logbook.folder) | losses(choices, judge_for(rules))
            )
            played[key][:0] = choices
        for key, group in groups.items():
            group["work_on"] = what_to_work_on(played[key], metric)
        told = {"by_rules": [*groups.values()], "unit": metric.unit, "unjudged": unjudged}
        return told | {"kinds": game[ADVICE].KINDS} | self._folder()

    @property
    def rules(self) -> Rules | None:
        """Of the puzzle that is posed."""
        puzzle = self._posed()
        return puzzle.position.rules if puzzle else None

    def _posed(self) -> Puzzle | None:
        if self._posing is None:
            return None
        try:
            return self._posing.result("Looking for a position worth your while…")
        except CardlabError:
            self._posing = None
            raise

    def _require_mistakes(self, name: str, kind: str | None) -> None:
        self._read_the_folder(name)
        unjudged = self.begin_judging()
        if unjudged and (unjudged <= _WORTH_WAITING_FOR or not self._drills.due(kind)):
            raise Busy(f"{GOING_OVER} {unjudged:,} to go.")

    def puzzle(self, after: object, kind: str | None, rules: Rules, name: str) -> Json:
        """The one that is posed or, `after` that one, the next."""
        posed = self._posed()
        is_done_with = posed is None or posed.stamp == after or (after is None and posed.answer)
        if is_done_with or (posed and kind not in (None, posed.kind)):
            self._require_mistakes(name, kind)
            if posed:
                posed.question.drop()
            self._posing = self._background.first(self._drills.next(rules, kind))
        return self._state()

    def solve(self, stamp: str, label: str) -> Json:
        puzzle = self._posed()
        if puzzle is None or puzzle.answer or puzzle.stamp != stamp:
            raise Stale
        self._drills.answer(puzzle, legal_move(puzzle.position, label))
        return self._state()

    def _state(self) -> Json:
        puzzle, game = self._posed(), self._logbook.game
        assert puzzle
        left, solved = self._drills.book.all()
        return {
            "at": puzzle.stamp,
            "about": puzzle.about,
            "kind": puzzle.kind,
            "rules_in_words": rules_in_words(puzzle.position.rules),
            "past": [*map(with_symbols, game[BOARD].past(puzzle.position))],
            "is_own": puzzle.mistake is not None,
            "names": ["You", *opponents_names(["opponent"] * (game.seats - 1))],
            "scene": game[BOARD].scene_of(puzzle.position),
            "asking": asking(puzzle.position),
            "answer": puzzle.answer,
            "kinds": game[ADVICE].KINDS,
            **self._folder(),
            "open": len(left),
            "solved": solved,
        }
