"""The facts kept of each hand and each match."""

from typing import Annotated

import numpy as np

from simcore.bits import NO_CARD, bit
from simcore.engine import NOBODY, WHOLE_WIN
from simcore.gin.melds import deadwood
from simcore.gin.rules import OUTCOME_KINDS, SEATS
from simcore.gin.sheet import all_closed, closer, is_shutout, settled_total
from simcore.gin.table import UPCARD_PLACE, Table, dealt_to
from simcore.jit import kernel
from simcore.records import Array, Record


class HandRow(Record):
    match: int
    number: int
    dealer: int
    upcard: int
    knock_limit: int
    outcome: int
    turns: int
    stock: int
    knocker: int
    winner: int
    points: int
    last_discard: int
    melded: int
    layoffs: int
    total_before: Annotated[Array, np.int64, (SEATS,)]
    dealt: Annotated[Array, np.int64, (SEATS,)]
    dealt_deadwood: Annotated[Array, np.int64, (SEATS,)]
    first_discard: Annotated[Array, np.int64, (SEATS,)]
    discards: Annotated[Array, np.int64, (SEATS,)]
    upcards_taken: Annotated[Array, np.int64, (SEATS,)]
    final: Annotated[Array, np.int64, (SEATS,)]
    deadwood: Annotated[Array, np.int64, (SEATS,)]


class MatchRow(Record):
    match: int
    first_dealer: int
    deals: int
    turns: int
    finished: bool
    share: Annotated[Array, np.int64, (SEATS,)]
    stake: Annotated[Array, np.int64, (SEATS,)]
    total: Annotated[Array, np.int64, (SEATS,)]
    hands_won: Annotated[Array, np.int64, (SEATS,)]
    closed: Annotated[Array, np.int64, (SEATS,)]
    shutouts: Annotated[Array, np.int64, (SEATS,)]
    outcomes: Annotated[Array, np.int64, (OUTCOME_KINDS,)]


@kernel
def seat_of_turn(table: Table, turn: int) -> int:
    return (table.dealer + 1 + table.passes + turn) % SEATS


@kernel
def write_hand(row: HandRow, table: Table) -> None:
    """Fill a blank row, before the hand is entered on the sheet."""
    row.match, row.number, row.dealer = table.match, table.number, table.dealer
    row.upcard, row.knock_limit = table.deck[UPCARD_PLACE], table.knock_limit
    row.outcome, row.turns, row.stock = table.outcome, table.turns, table.stock
    row.knocker, row.winner, row.points = table.knocker, table.winner, table.points
    row.last_discard = table.threw[table.turns - 1]
    row.melded, row.layoffs = table.sets | table.runs, table.layoffs
    for seat in range(SEATS):
        row.final[seat], row.deadwood[seat] = table.hands[seat], table.deadwood[seat]
    if table.brief_rows:
        return
    for seat in range(SEATS):
        row.total_before[seat] = settled_total(table.sheet, table.rules, seat)
        row.dealt[seat] = dealt_to(table, seat)
        row.dealt_deadwood[seat] = deadwood(row.dealt[seat])
        row.first_discard[seat] = NO_CARD
    for turn in range(table.turns - 1, -1, -1):
        seat, card = seat_of_turn(table, turn), table.threw[turn]
        row.upcards_taken[seat] += table.from_pile[turn]
        if card != NO_CARD:
            row.first_discard[seat] = card
            row.discards[seat] |= bit(card)


@kernel
def add_outcome(row: MatchRow, table: Table) -> None:
    row.outcomes[table.outcome] += 1
    row.turns += table.turns


@kernel
def write_match(row: MatchRow, table: Table) -> None:
    sheet, rules = table.sheet, table.rules
    row.match, row.finished = table.match, all_closed(sheet, rules)
    for seat in range(SEATS):
        row.total[seat], row.hands_won[seat] = settled_total(sheet, rules, seat), sheet.wins[seat]
    for column in range(rules.columns):
        seat = closer(sheet, rules, column)
        if seat != NOBODY:
            row.closed[seat] += 1
            row.shutouts[seat] += is_shutout(sheet, rules, seat, column)
    for seat in range(SEATS):
        row.stake[seat] = margin = row.total[seat] - row.total[1 - seat]
        drawn = margin == 0 or not row.finished
        row.share[seat] = WHOLE_WIN // SEATS if drawn else WHOLE_WIN * (margin > 0)
