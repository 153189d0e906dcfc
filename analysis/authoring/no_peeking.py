"""The proof that a seat does not peek: the same deal again, with hidden cards exchanged."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

import numpy as np

from analysis.model.game import Side
from analysis.running.seating import Seating
from simcore.engine import IllegalMove
from simcore.parameters import RECALL
from simcore.records import Array
from simcore.rng import derive, open_streams
from simcore.stepper import Stepper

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


class Redeal(ABC):
    """One logged deal, started again on the stepper from a given deck."""

    TRIAL_RULES: ClassVar[tuple[str, ...]]
    """Between them, these should make every switch matter."""
    ENDING: ClassVar[tuple[str, ...]]
    """The fields of a table that tell how a deal went."""

    def __init__(self, seating: Seating, seed: int, logged: Any, deck: Array) -> None:
        self._seating, self._seed = seating, seed
        self.stepper: Stepper = seating.stepper()
        self.table, self.views = self.stepper.table, self.stepper.views
        self.table["match"], self.table["number"] = logged["match"], logged["number"]
        open_streams(self.table, self.views, derive(seed, logged["match"]), logged["number"])
        self.restore_score(logged)
        self.stepper.deal(logged["dealer"], deck.tolist())

    @abstractmethod
    def restore_score(self, logged: Any) -> None:
        """As it stood before the logged deal."""

    @abstractmethod
    def exchange(self, steps: Sequence[Step], seat: int, rng: Random) -> tuple[Array, list[int]]:
        """A deck, and the moves so far, that differ only in what the seat cannot have seen."""

    def ask(self) -> Step | None:
        """The pending decision as the seat's strategy answers it. Nothing is moved."""
        stepper = self.stepper
        if (decision := stepper.decision) is None:
            return None
        stepper.view["settings"][RECALL] = 0  # a key that differs each time, to earlier deals
        shown = None if stepper.is_forced else stepper.view.tobytes()
        try:
            return Step(stepper.seat, decision, stepper.ask(self._seating.decisions), shown)
        except Exception as error:
            raise self._unlawful(error) from None

    def play(self, move: int) -> None:
        try:
            self.stepper.make(move)
        except IllegalMove as error:
            raise self._unlawful(error) from None

    def _unlawful(self, error: Exception) -> Breach:
        return Breach(LEGAL, str(self._seating.failure(error, self.table, self._seed)))


def _steps(redeal: Redeal, logged: Any, where: str) -> list[Step]:
    steps = []
    while step := redeal.ask():
        steps.append(step)
        redeal.play(step.move)
    if not all(np.array_equal(redeal.table[field], logged[field]) for field in redeal.ENDING):
        raise Breach(REPEATABLE, f"it plays differently when {where} is played alone")
    return steps


def _require_same(first: Step, twin: Redeal, seating: Seating, where: str) -> None:
    game = seating.game
    moment = f"({where}, {game.describe_table(twin.table)})"
    again = twin.ask()
    assert again is not None
    if first.view != again.view:
        one, other = (np.frombuffer(each.view or b"", twin.views.dtype) for each in (first, again))
        fields = [key for key in one.dtype.names or () if not np.array_equal(one[key], other[key])]
        raise Breach(NO_PEEKING, f"hidden cards change view.{', view.'.join(fields)} {moment}")
    if first.move != again.move:
        decision = game.engine.decisions[first.decision]
        raise Breach(NO_PEEKING, f"its {decision} changed although its view did not {moment}")


def compare_redeal(kind: type[Redeal], seating: Seating, seat: int, seed: int, match: int) -> int:
    """Re-deal one deal of the match up to one of the seat's decisions, both drawn by chance.

    Returns how many decisions were the same on different hidden cards, or raises a Breach.
    """
    rng, log = Random(f"{seed} {match}"), seating.play_logged(seed, match).log
    # `search` learns from earlier deals, so only its first can be played alone.
    logged = log[rng.randrange(1 if any(each.searches for each in seating.players) else len(log))]
    where = f"seed {seed}, match {match}, {seating.game.deal} {logged['number']}"
    steps = _steps(kind(seating, seed, logged, logged["deck"]), logged, where)
    own = [at for at, step in enumerate(steps) if step.seat == seat and step.view]
    if not own:
        return 0
    last = rng.choice(own)
    redeal = kind(seating, seed, logged, logged["deck"])
    for step in steps[:last]:
        redeal.play(step.move)
    deck, moves = redeal.exchange(steps[:last], seat, rng)
    if np.array_equal(deck, logged["deck"]) and moves == [step.move for step in steps[:last]]:
        return 0
    twin = kind(seating, seed, logged, deck)
    # Every earlier decision is asked again too, so that memory and random stream keep in step.
    for step, move in zip(steps, [*moves, steps[last].move], strict=False):
        if step.seat == seat:
            _require_same(step, twin, seating, where)
        twin.play(move)
    return own.index(last) + 1


REDEAL = Side[type[Redeal]]("check of strategies")
