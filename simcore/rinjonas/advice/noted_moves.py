"""What a `MoveRow` notes of each decision in a deal."""

from typing import Any

from simcore.bits import bit, count
from simcore.jit import kernel
from simcore.noted_moves import noting
from simcore.records import Array
from simcore.rinjonas.advice.splits import count_pairs
from simcore.rinjonas.match import ORDER
from simcore.rinjonas.play import pending, show
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.settlement import HALVES, settlement
from simcore.rinjonas.table import Table
from simcore.rinjonas.view import LAY_ASIDE, View

DISCARDS, OPENING_LEAD, LATER_LEAD, FOLLOWING = range(4)


@kernel
def note_position(row: Any, table: Table, view: View) -> bool:
    show(table, view)
    seat, row.dealer, row.trumps = table.seat, table.dealer, table.trumps
    if pending(table) == LAY_ASIDE:
        row.kind, row.forced = DISCARDS, count_pairs(view.rules, view.hand, 0) <= 1
    else:
        row.kind = FOLLOWING if table.position else LATER_LEAD if table.trick else OPENING_LEAD
        row.forced = count(view.legal) == 1
    row.deck, row.turned, row.hand, row.aside = view.deck, view.turned, view.hand, view.aside
    row.played, row.trick, row.trick_points = view.played, view.trick, view.trick_points
    row.led, row.best, row.last_to_play = view.led, view.best, count(view.trick_cards) == SEATS - 1
    row.legal, row.dashes, row.tricks_taken = view.legal, view.dashes[seat], view.tricks[seat]
    for each in range(SEATS):
        row.voids[each], row.points[each] = view.voids[each], view.points[each]
        row.totals[each] = view.totals[each]
    return True


@kernel
def note_answer(row: Any, move: int) -> None:
    row.cards = move if row.decision == LAY_ASIDE else bit(move)


@kernel
def _note_result(rows: Array, table: Table) -> None:
    for row in rows:
        row.deal_points = table.points[row.seat]
        row.deal_stake = HALVES * (table.bower_fines[row.seat] + table.trickless_fines[row.seat])
        if table.number == DEALS - 1:
            row.deal_stake += settlement(table.rules, table.totals, table.dashes, row.seat)


note_deal = noting(ORDER, note_position, note_answer, _note_result)
