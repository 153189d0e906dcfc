"""What both games' rows of moves share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.model.game import Game
from analysis.model.position import Move, PlayedMove, Position
from analysis.model.rules import Rules
from analysis.model.start import STARTS
from analysis.rows.columns import ROWS, WIN, Column, RowKind, as_is, whole
from analysis.running.seating import Seating
from simcore.records import Array, Record, blank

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
    played: Callable[[Rules, Array, Any, float], PlayedMove]
    """From a match's rows up to a move, its view, and the stake banked before the match began."""
    note: Callable[[Any, Array], None]
    """Fills in a position's rows, one for each legal move, with what play notes beside the view."""
    comes_before: Mapping[str, str]
    """The terms that `decisions` has out of order, each with the one that it then precedes."""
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

    def described(self, position: Position) -> dict[Move, dict[str, Any]]:
        """The terms of each legal move, as `decisions` has them beside the move's words."""
        view, rows = position.view, blank(self.record(position.rules.game), len(position.moves))
        for field in set(rows.dtype.names or ()) & set(view.dtype.names):
            if rows.dtype[field].shape == view.dtype[field].shape:
                rows[field] = view[field]
        self.note(position, rows)
        self.describe(rows)
        names = [each.name for each in self.terms if each.name != "move"]
        terms = self.terms_of(position.kind)
        for name, later in self.comes_before.items():
            names.remove(name)
            names.insert(names.index(later), name)
        lists = {name: terms[name].listed(rows) for name in names if name in terms}
        return {
            move: {name: values[place] for name, values in lists.items()}
            for place, move in enumerate(position.moves)
        }


def moves_of(game: Game) -> MoveKind:
    return next(each for each in game[ROWS] if isinstance(each, MoveKind))
