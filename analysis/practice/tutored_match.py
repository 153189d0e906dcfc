"""A live match with the tutor at the player's elbow, saved at every change."""

import hashlib
from datetime import datetime
from typing import Any

from analysis.blocks import with_symbols
from analysis.errors import InputError, quoted
from analysis.model.position import Move, Position
from analysis.practice.background import Background, Job
from analysis.practice.board import BOARD, Json
from analysis.practice.deal_review import luck_in, review, steps_of
from analysis.practice.live_match import LiveMatch, Turn
from analysis.practice.logbook import Logbook
from analysis.practice.losses import Choice, judged_choices
from analysis.practice.notes import HINTED, SEEN_BEFORE, TAKEN_BACK, UNAIDED
from analysis.practice.rules_in_words import rules_in_words
from analysis.practice.tutor import Question, Tutor, moves_by_label

_THINKING = "The tutor is thinking…"


class Stale(InputError):
    def __init__(self) -> None:
        super().__init__("the table had moved on since then, so nothing was changed")


def asking(position: Position) -> Json:
    """All that the page needs to take a move, without knowing a rule."""
    board = position.rules.game[BOARD]
    task, why_not = board.task(position)
    return {
        "task": with_symbols(task),
        "why_not": {what: with_symbols(why) for what, why in why_not.items()},
        "moves": [
            {"move": label, "label": with_symbols(label), **position.facts(move)}
            | board.move_facts(position, move)
            for label, move in moves_by_label(position).items()
        ],
    }


def legal_move(position: Position, label: str) -> Move:
    moves = moves_by_label(position)
    if label not in moves:
        task, why_not = position.rules.game[BOARD].task(position)
        why = next((why_not[word] for word in label.split() if word in why_not), task)
        raise InputError(f"{quoted(label)} is no legal move. {with_symbols(why)}")
    return moves[label]


class TutoredMatch:
    def __init__(
        self, live: LiveMatch, logbook: Logbook, tutor: Tutor, background: Background
    ) -> None:
        self.live, self.notes = live, live.notes
        self._logbook, self._tutor, self._background = logbook, tutor, background
        self._luck: dict[int | None, Job[str]] = {}
        self._question: Question | None = None
        self._rules_in_words = rules_in_words(live.rules)
        self._save()
        self._think_ahead()
        tutor.catch_up(self.notes)

    @property
    def stamp(self) -> str:
        return f"{self.notes.name}@{self.notes.version}"

    @property
    def is_as_saved(self) -> bool:
        """It is not if another table has played on, or a change has failed half way."""
        saved = self._logbook.notes(self.notes.name)
        return saved is None or saved.version == self.notes.version

    def _save(self) -> None:
        if not self.notes.result:
            self.notes.touched = datetime.now().isoformat()
        if self.live.is_over:
            self.notes.result = self.live.outcomes()[-1].title
        self._logbook.save(self.notes, self.live.record)

    def _think_ahead(self) -> None:
        self.leave()
        turn = self.live.turn
        if turn and len(turn.position.choices) > 1:
            self._question = self._tutor.question(self.notes.name, turn).ponder()

    def leave(self) -> None:
        if self._question:
            self._question.drop()
        self._question = None

    @property
    def _turn(self) -> Turn:
        if self.live.turn is None:
            raise InputError(f"this {self.live.game.deal} is over")
        return self.live.turn

    def _change(self, **changes: Any) -> None:
        self.notes.version += 1
        vars(self.notes).update(changes)
        self._save()

    def _make(self, label: str) -> None:
        notes, turn, question = self.notes, self._turn, self._question
        first = next(iter(notes.taken_back), label)
        aid = HINTED if notes.hinted else UNAIDED
        if question:
            aid = SEEN_BEFORE if notes.source else TAKEN_BACK if notes.taken_back else aid
            notes.choices[str(turn.place)] = first, aid
        notes.version += 1  # first, so that a failure leaves this apart from what is saved
        self.live.make(moves_by_label(turn.position)[label])
        self._change(hinted=False, held=None, taken_back=[])
        self._think_ahead()
        if question:
            self._tutor.judge_later(notes.name, turn.place, question, first)

    def move(self, label: str, limit: float | None) -> None:
        """With a limit, the tutor holds a move that clearly loses more."""
        move = legal_move(self._turn.position, label)
        if self.notes.held:
            raise InputError("the tutor is holding a move; take it back, or keep it")
        asked = self._question
        if asked and limit is not None and asked.verdict(_THINKING, move).cost(move).low > limit:
            self._change(held=label)
        else:
            self._make(label)

    def _held(self) -> str:
        if self.notes.held is None:
            raise InputError("the tutor is holding no move")
        return self.notes.held

    def keep(self) -> None:
        self._make(self._held())

    def take_back(self) -> None:
        self._change(held=None, taken_back=[*self.notes.taken_back, self._held()])

    def hint(self) -> Json:
        position = self._turn.position
        if self._question is None:
            (choice,) = position.choices
            only = with_symbols(position.label_choice(choice))
            return {"better": only, "best": list(moves_by_label(position)), "why": [], "rivals": []}
        hint = self._question.verdict(_THINKING).hint()
        if not (self.notes.hinted or self.notes.held):
            self.notes.hinted = True  # and no new version: a move that crosses a hint stays good
            self._save()
        return hint

    def next_deal(self) -> None:
        if self.live.is_over or not self.live.deal_is_over:
            state = "the match is over" if self.live.is_over else "play has not ended yet"
            raise InputError(f"there is nothing to deal: {state}")
        self.notes.version += 1
        self.live.next_deal()
        self._change()
        self._think_ahead()

    def _holding(self) -> Json | None:
        if not (self.notes.held and self._question):
            return None
        move = moves_by_label(self._turn.position)[self.notes.held]
        return {"move": self.notes.held, **self._question.verdict(_THINKING, move).on(move)}

    def state(self) -> Json:
        live, notes, turn = self.live, self.notes, self.live.turn
        return {
            "at": self.stamp,
            "match": notes.name,
            "file": str(self._logbook.folder / notes.file),
            "rules": live.rules.name,
            "rules_in_words": self._rules_in_words,
            "seed_hash": hashlib.sha256(str(notes.seed).encode()).hexdigest(),
            # The seed tells the cards to come, also in the match that a replayed deal is from.
            "seed": str(notes.seed) if live.is_over and not notes.one_deal else None,
            "names": live.seats.names,
            "against": [each["name"] for each in notes.opponents],
            "deal": live.deal,
            "is_over": live.is_over,
            "one_deal": notes.one_deal,
            "source": notes.source,
            "frames": [each._asdict() for each in live.frames[live.seen :]],
            "earlier": [each.said for each in live.frames[: live.seen] if each.said],
            "scene": live.board.scene(),
            "paper": live.board.paper(live.record, live.seats),
            "asking": asking(turn.position) if turn else None,
            "held": self._holding(),
            "outcomes": [] if turn else [each._asdict() for each in live.outcomes()],
        }

    def _choices(self, deal: int | None) -> list[Choice]:
        """The cards of a deal are shown, and its moves judged aloud, only once it is over."""
        if not (self.live.is_over if deal is None else deal < len(self.live.finished)):
            raise InputError("that is still being played; its review comes at the end")
        self._tutor.require_judged(self.notes)
        choices = judged_choices(self._logbook, self.notes)
        return [each for each in choices if deal in (None, each.place.deal)]

    def review(self, deal: int | None) -> Json:
        """Of one deal, or of the match."""
        choices = self._choices(deal)
        if deal not in self._luck:
            self._luck[deal] = self._background.first(luck_in(self.live, deal))
        return review(self.live, choices, self._luck[deal].result("Weighing your luck…"))

    def steps(self, deal: int) -> list[Json]:
        return steps_of(self.live, deal, self._choices(deal))
