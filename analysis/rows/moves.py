"""What both games' rows of moves share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from analysis.model.game import Game
from analysis.model.position import PlayedMove
from analysis.model.rules import Rules
from analysis.model.start import STARTS
from analysis.rows.columns import ROWS, WIN, Column, RowKind, as_is, whole
from analysis.running.seating import Seating
from simcore.records import Array, Record

Phrase: TypeAlias = str | tuple[str, str]
"""A term in words: with a gap for its value, or for when it is true and when it is false."""

STEP = Column("step", "The decision's number in its match, from 0.", whole)
SEAT = Column("seat", 'The seat that decides, which is "I" and "my" below.', whole)
FORCED = Column("forced", "Whether there was only one legal move.", as_is)
MY_WIN = Column("win", "My share of the match's win.", WIN.convert, WIN.source)


@dataclass(frozen=True, kw_only=True)
class MoveKind(RowKind):
    """Rows of decisions, and the way back from a row to its position."""

    describe: Callable[[Array], None]
    """Works out the rest of rows that were noted in play."""
    terms: Sequence[Column]
    """The columns that tell only of what the player knew and did, as `decisions` has them."""
    reasons: Mapping[str, str]
    """What else `decisions` measures in its rollouts, with the meaning of each."""
    phrases: Mapping[str, Phrase]
    """For the terms by which `leaks` tells situations apart. Of two as good, it takes the first."""
    played: Callable[[Rules, Array, Any, float], PlayedMove]
    """From a match's rows up to a move, its view, and the stake banked before the match began."""
    typed: Callable[[Any, Array], dict[str, Any]]
    """From a position and the rows of its match up to it, the arguments of `advise`."""

    @property
    def counter(self) -> str:
        return STEP.name

    def record(self, game: Game) -> type[Record]:
        return game[STARTS].MOVE_ROW

    def play(
        self, seating: Seating, seed: int, first: int, count: int, brief: bool = False
    ) -> Array:
        rows = seating.play_moves(seed, first, count)
        self.describe(rows)
        return rows

    def terms_of(self, kind: str) -> dict[str, Column]:
        return {each.name: each for each in self.terms if kind in (each.kinds or self.kinds)}


def moves_of(game: Game) -> MoveKind:
    return next(each for each in game[ROWS] if isinstance(each, MoveKind))
