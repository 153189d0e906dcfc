"""The proof that a seat does not peek: the same deal again, with hidden cards exchanged."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

import numpy as np

from analysis.playing.seating import Seating
from simcore.engine import IllegalMove
from simcore.records import Array
from simcore.rng import derive, open_streams

LEGAL, REPEATABLE, NO_PEEKING = CLAUSES = ("legal", "repeatable", "no peeking")


class Breach(Exception):
    def __init__(self, clause: str, detail: str) -> None:
        super().__init__(detail)
        self.clause = clause


class Step(NamedTuple):
    seat: int
    decision: int
    move: int
    view: bytes | None
    """What the seat was shown, or None if it had no choice."""


class Course(ABC):
    """One logged deal, started again from a given deck and stepped with the engine's kernels."""

    TRIAL_RULES: ClassVar[tuple[str, ...]]
    """Between them, these should make every switch matter."""
    ENDING: ClassVar[tuple[str, ...]]
    """The fields of a table that tell how a deal went."""

    def __init__(self, seating: Seating, seed: int, logged: Any, deck: Array) -> None:
        self._seating, self._seed = seating, seed
        self.table, self.views = seating.set_table()
        for field in ("match", "number", "dealer"):
            self.table[field] = logged[field]
        self.table["deck"] = deck
        open_streams(self.table, self.views, derive(seed, logged["match"]), logged["number"])
        self.begin(logged)

    @abstractmethod
    def begin(self, logged: Any) -> None:
        """Restore the score as it stood before the logged deal, and deal the cards."""

    @abstractmethod
    def pending(self) -> tuple[int, bool] | None:
        """The next decision and whether its seat has a choice, or None at the end."""

    @abstractmethod
    def make(self, move: int) -> None:
        """Make the pending move, or raise IllegalMove."""

    @abstractmethod
    def exchange(self, steps: Sequence[Step], seat: int, rng: Random) -> tuple[Array, list[int]]:
        """A deck, and the moves so far, that differ only in what the seat cannot have seen."""

    def ask(self) -> Step | None:
        """The pending decision as the seat's strategy answers it. Nothing is moved."""
        if (pending := self.pending()) is None:
            return None
        seat, (decision, has_choice) = int(self.table["seat"]), pending
        if not has_choice:
            return Step(seat, decision, 0, None)
        shown = self.views[seat].tobytes()
        try:
            move = self._seating.decisions[seat][decision](self.views[seat])
        except Exception as error:
            raise self._unlawful(error) from None
        return Step(seat, decision, int(move), shown)

    def play(self, move: int) -> None:
        self.table["move"] = move
        try:
            self.make(move)
        except IllegalMove as error:
            raise self._unlawful(error) from None

    def follow(self, move: int) -> None:
        """Make a move from the history, without asking anybody."""
        self.pending()
        self.play(move)

    def _unlawful(self, error: Exception) -> Breach:
        return Breach(LEGAL, str(self._seating.failure(error, self.table, self._seed)))


def _steps(course: Course, logged: Any, where: str) -> list[Step]:
    steps = []
    while step := course.ask():
        steps.append(step)
        course.play(step.move)
    if not all(np.array_equal(course.table[field], logged[field]) for field in course.ENDING):
        raise Breach(REPEATABLE, f"it plays differently when {where} is played alone")
    return steps


def _require_same(first: Step, twin: Course, seating: Seating, where: str) -> None:
    game = seating.game
    moment = f"({where}, {game.position(twin.table)})"
    again = twin.ask()
    assert again is not None
    if first.view != again.view:
        one, other = (np.frombuffer(each.view or b"", twin.views.dtype) for each in (first, again))
        fields = [key for key in one.dtype.names or () if not np.array_equal(one[key], other[key])]
        raise Breach(NO_PEEKING, f"hidden cards change view.{', view.'.join(fields)} {moment}")
    if first.move != again.move:
        decision = game.engine.decisions[first.decision]
        raise Breach(NO_PEEKING, f"its {decision} changed although its view did not {moment}")


def compare_redeal(kind: type[Course], seating: Seating, seat: int, seed: int, match: int) -> int:
    """Re-deal one deal of the match up to one of the seat's decisions, both drawn by chance.

    Returns how many decisions were the same on different hidden cards, or raises a Breach.
    """
    rng, log = Random(f"{seed} {match}"), seating.play_logged(seed, match).log
    logged = log[rng.randrange(len(log))]
    where = f"seed {seed}, match {match}, {seating.game.deal} {logged['number']}"
    steps = _steps(kind(seating, seed, logged, logged["deck"]), logged, where)
    own = [at for at, step in enumerate(steps) if step.seat == seat and step.view]
    if not own:
        return 0
    last = rng.choice(own)
    course = kind(seating, seed, logged, logged["deck"])
    for step in steps[:last]:
        course.follow(step.move)
    deck, moves = course.exchange(steps[:last], seat, rng)
    if np.array_equal(deck, logged["deck"]) and moves == [step.move for step in steps[:last]]:
        return 0
    twin = kind(seating, seed, logged, deck)
    # Every earlier decision is asked again too, so that memory and random stream keep in step.
    for step, move in zip(steps, [*moves, steps[last].move], strict=False):
        if step.seat == seat:
            _require_same(step, twin, seating, where)
        twin.follow(move)
    return own.index(last) + 1
