"""Playing a deal one decision at a time, and noting each in a game's `MoveRow`."""

from typing import Any

from simcore.engine import Players
from simcore.jit import kernel, kernel_apart
from simcore.order import NO_ROOM, OVER, Order, Step
from simcore.records import Array


def noting(order: Order, note_position: Step, note_answer: Step, note_result: Step) -> Any:
    """The kernel that plays a deal out, as `match_loop` wants it played.

    `note_position(row, table, view)` says whether the decision gets a row. If so, then
    `note_answer(row, answer)` follows, and in the end `note_result(rows, table)`.
    """
    pending, ask, make, play_deal = order.pending, order.ask, order.make, order.play_deal

    @kernel_apart
    def note_deal(
        table: Any, views: Array, players: Players, start: int, notes: tuple[Array, int, Array]
    ) -> int:
        """Fill blank rows, if any, from `start` on. `met` gets the `wanted` one's view."""
        (moves, wanted, met), end = notes, start
        if not len(moves):
            play_deal(table, views, players)
        while pending(table) != OVER:
            if end == len(moves):
                return NO_ROOM
            row, view = moves[end], views[table.seat]
            is_noted = note_position(row, table, view)
            if is_noted and end == wanted:
                met[0] = view
            row.match, row.number, row.seat = table.match, table.number, table.seat
            row.decision, answer = pending(table), ask(table, views, players)
            make(table, views, answer)
            if is_noted:
                note_answer(row, answer)
                end += 1
        note_result(moves[start:end], table)
        return end

    return note_deal


@kernel
def note_matches(moves: Array, match_rows: Array) -> None:
    """Number each match's moves, and say how it ended for whoever made them."""
    began = 0
    for place in range(len(moves)):
        row = moves[place]
        match = match_rows[row.match - moves[0].match]
        began = began if row.match == moves[began].match else place
        row.step, row.stake, row.share = place - began, match.stake[row.seat], match.share[row.seat]
