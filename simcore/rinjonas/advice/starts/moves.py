"""Playing a deal on the stepper, and noting each decision in a `MoveRow`."""

from typing import Any

from simcore.bits import bit, count
from simcore.engine import Players
from simcore.jit import kernel, kernel_apart
from simcore.records import Array
from simcore.rinjonas.advice.finding import DISCARDS, FOLLOWING, LATER_LEAD, OPENING_LEAD, is_choice
from simcore.rinjonas.rows import MatchRow
from simcore.rinjonas.rules import DEALS, PLAYS, SEATS, TRICKS
from simcore.rinjonas.settlement import HALVES, settlement
from simcore.rinjonas.stepper import ask, make, pending, show
from simcore.rinjonas.table import Table, score_deal
from simcore.rinjonas.view import LAY_ASIDE, View

MOST_MOVES = DEALS * (1 + PLAYS)
"""Of a match."""


@kernel
def _kind(table: Table) -> int:
    if pending(table) == LAY_ASIDE:
        return DISCARDS
    return FOLLOWING if table.position else LATER_LEAD if table.trick else OPENING_LEAD


@kernel
def _note_position(row: Any, table: Table, view: View) -> None:
    seat = table.seat
    row.match, row.number, row.seat, row.dealer = table.match, table.number, seat, table.dealer
    row.decision, row.kind = pending(table), _kind(table)
    row.forced, row.trumps = not is_choice(view, row.kind), table.trumps
    row.deck, row.turned, row.hand, row.aside = view.deck, view.turned, view.hand, view.aside
    row.played, row.trick, row.trick_points = view.played, view.trick, view.trick_points
    row.led, row.best, row.last_to_play = view.led, view.best, count(view.trick_cards) == SEATS - 1
    row.dashes, row.tricks_taken = view.dashes[seat], view.tricks[seat]
    for each in range(SEATS):
        row.voids[each], row.points[each] = view.voids[each], view.points[each]
        row.totals[each] = view.totals[each]


@kernel_apart
def note_deal(
    table: Table, views: Array, players: Players, moves: Array, start: int, wanted: int, met: Array
) -> int:
    """Fill blank rows from `start` on, and return their end. `met` gets the `wanted` one's view."""
    end = start
    while table.trick < TRICKS:
        row, view = moves[end], views[table.seat]
        show(table, view)
        _note_position(row, table, view)
        if end == wanted:
            met[0] = view
        move = ask(table, view, players)
        row.cards = move if row.decision == LAY_ASIDE else bit(move)
        make(table, views, move)
        end += 1
    score_deal(table)
    for place in range(start, end):
        row = moves[place]
        row.deal_points = table.points[row.seat]
        row.deal_stake = HALVES * (table.bower_fines[row.seat] + table.trickless_fines[row.seat])
        if table.number == DEALS - 1:
            row.deal_stake += settlement(table.rules, table.totals, table.dashes, row.seat)
    return end


@kernel
def note_match(moves: Array, start: int, end: int, match: MatchRow) -> None:
    for place in range(start, end):
        row = moves[place]
        row.step = place - start
        row.stake, row.share = match.stake[row.seat], match.share[row.seat]
