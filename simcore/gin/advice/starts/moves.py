"""Playing a hand on the stepper, and noting each decision in a `MoveRow`."""

from typing import Any

from simcore.bits import NO_CARD, count
from simcore.engine import Players
from simcore.gin.advice.finding import kind_of
from simcore.gin.play import may_knock, must_draw_from_stock
from simcore.gin.rows import MatchRow
from simcore.gin.rules import HAND_SIZE, SEATS, Rules
from simcore.gin.stepper import ask, make
from simcore.gin.table import DISCARDING, DRAWING, KNOCKING, OVER, Table
from simcore.gin.view import DECISIONS, View, lead, off_the_board, points_to_close
from simcore.jit import kernel, kernel_apart
from simcore.records import Array

_DECISIONS_A_TURN = len(DECISIONS)


@kernel
def most_moves(rules: Rules) -> int:
    """Of a hand, with the passes before its first turn and a last call after its last."""
    return SEATS + _DECISIONS_A_TURN * (rules.max_turns + 1)


@kernel
def _note_position(row: Any, table: Table, view: View) -> None:
    seat, phase = table.seat, table.phase
    row.match, row.number, row.seat = table.match, table.number, seat
    row.decision, row.kind = phase, kind_of(table)
    row.forced = phase == DRAWING and must_draw_from_stock(table)
    row.hand, row.legal, row.pile = view.hand, view.legal, view.pile
    row.upcard, row.drawn = view.upcard, NO_CARD if phase == DRAWING else view.drawn
    row.stock, row.turn, row.knock_limit = view.stock, view.turn, view.knock_limit
    row.their_known, row.their_discards = view.their_known, view.their_discards
    row.their_passes, row.dealing, row.lead = view.their_passes, seat == view.dealer, lead(view)
    row.to_close, row.their_to_close = points_to_close(view, seat), points_to_close(view, 1 - seat)
    row.off_the_board = off_the_board(view, seat)
    row.they_off_the_board = off_the_board(view, 1 - seat)


@kernel_apart
def note_hand(
    table: Table, views: Array, players: Players, moves: Array, start: int, wanted: int, met: Array
) -> int:
    """Fill blank rows from `start` on, and return their end. `met` gets the `wanted` one's view."""
    end = start
    while table.phase != OVER:
        phase, row = table.phase, moves[end]
        is_noted = phase != KNOCKING or may_knock(table)
        if is_noted:
            _note_position(row, table, views[table.seat])
            if end == wanted:
                met[0] = views[table.seat]
        answer = ask(table, views, players)
        make(table, views, answer)
        if is_noted:
            row.card = answer if phase == DISCARDING else row.upcard
            row.take, row.knock = phase == DRAWING and answer, phase == KNOCKING and answer
            end += 1
    if end - start > 1 and moves[end - 1].knock:
        discard = moves[end - 2]
        discard.knock, discard.eleven = True, count(table.hands[table.knocker]) > HAND_SIZE
    for place in range(start, end):
        row = moves[place]
        row.outcome = table.outcome
        row.hand_points = table.points if table.winner == row.seat else -table.points
    return end


@kernel
def note_match(moves: Array, start: int, end: int, match: MatchRow) -> None:
    for place in range(start, end):
        row = moves[place]
        row.step = place - start
        row.margin, row.share = match.stake[row.seat], match.share[row.seat]
