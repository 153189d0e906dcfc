"""What a `MoveRow` notes of each decision in a hand."""

from typing import Any

from simcore.bits import NO_CARD, count
from simcore.gin.match import ORDER
from simcore.gin.play import FIRST_OFFER, is_forced, kind_of_draw
from simcore.gin.rules import HAND_SIZE
from simcore.gin.table import DISCARDING, DRAWING, KNOCKING, Table
from simcore.gin.view import View, lead, off_the_board, points_to_close
from simcore.jit import kernel
from simcore.noted_moves import noting
from simcore.records import Array

KINDS = ("upcard", "draw", "discard", "knock")
_UPCARD, _DRAW, _DISCARD, _KNOCK = range(len(KINDS))


@kernel
def _kind(table: Table) -> int:
    """A place in KINDS."""
    if table.phase == DRAWING:
        return _UPCARD if kind_of_draw(table.turns, table.passes) == FIRST_OFFER else _DRAW
    return _KNOCK if table.phase == KNOCKING else _DISCARD


@kernel
def note_position(row: Any, table: Table, view: View) -> bool:
    seat, phase = table.seat, table.phase
    if phase == KNOCKING and is_forced(table):
        return False
    row.kind, row.forced = _kind(table), is_forced(table)
    row.hand, row.legal, row.pile = view.hand, view.legal, view.pile
    row.upcard, row.drawn = view.upcard, NO_CARD if phase == DRAWING else view.drawn
    row.stock, row.turn, row.knock_limit = view.stock, view.turn, view.knock_limit
    row.their_known, row.their_discards = view.their_known, view.their_discards
    row.their_passes, row.dealing, row.lead = view.their_passes, seat == view.dealer, lead(view)
    row.to_close, row.their_to_close = points_to_close(view, seat), points_to_close(view, 1 - seat)
    row.off_the_board = off_the_board(view, seat)
    row.they_off_the_board = off_the_board(view, 1 - seat)
    return True


@kernel
def note_answer(row: Any, answer: int) -> None:
    row.card = answer if row.decision == DISCARDING else row.upcard
    row.take, row.knock = row.decision == DRAWING and answer, row.decision == KNOCKING and answer


@kernel
def _note_result(rows: Array, table: Table) -> None:
    if len(rows) > 1 and rows[-1].knock:
        discard = rows[-2]
        discard.knock, discard.eleven = True, count(table.hands[table.knocker]) > HAND_SIZE
    for row in rows:
        row.outcome = table.outcome
        row.hand_points = table.points if table.winner == row.seat else -table.points


note_hand = noting(ORDER, note_position, note_answer, _note_result)
