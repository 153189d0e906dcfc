"""The facts kept of each deal and each match."""

from typing import Annotated

import numpy as np

from simcore.bits import count, holds
from simcore.engine import WHOLE_WIN
from simcore.jit import kernel
from simcore.records import Array, Record
from simcore.rinjonas.pack import LEFT_BOWER, RIGHT_BOWER, TRUMPS, total_points
from simcore.rinjonas.rules import DEALS, PLAYS, SEATS
from simcore.rinjonas.settlement import HALVES, best_total, settlement
from simcore.rinjonas.table import Table


class DealRow(Record):
    match: int
    number: int
    dealer: int
    trumps: int
    turned: int
    aside: int
    aside_points: int
    opening_lead: int
    right_bower: int
    left_bower: int
    last_trick: int
    dealt: Annotated[Array, np.int64, (SEATS,)]
    dealt_trumps: Annotated[Array, np.int64, (SEATS,)]
    dealt_points: Annotated[Array, np.int64, (SEATS,)]
    points: Annotated[Array, np.int64, (SEATS,)]
    tricks: Annotated[Array, np.int64, (SEATS,)]
    dashes: Annotated[Array, np.int64, (SEATS,)]
    bower_fines: Annotated[Array, np.int64, (SEATS,)]
    trickless_fines: Annotated[Array, np.int64, (SEATS,)]
    settlement: Annotated[Array, np.int64, (SEATS,)]  # half cents, in the last deal


class MatchRow(Record):
    match: int
    first_dealer: int
    deals: int
    turns: int  # cards played
    bowers_caught: int  # deals with that fine
    trickless: int  # deals in which somebody took no trick
    share: Annotated[Array, np.int64, (SEATS,)]
    stake: Annotated[Array, np.int64, (SEATS,)]  # half cents
    points: Annotated[Array, np.int64, (SEATS,)]
    dashes: Annotated[Array, np.int64, (SEATS,)]
    bower_fines: Annotated[Array, np.int64, (SEATS,)]
    trickless_fines: Annotated[Array, np.int64, (SEATS,)]
    settlement: Annotated[Array, np.int64, (SEATS,)]  # half cents


@kernel
def write_deal(row: DealRow, table: Table) -> None:
    """Fill a blank row from a scored deal."""
    row.match, row.number, row.dealer = table.match, table.number, table.dealer
    row.trumps, row.turned = table.trumps, table.turned
    row.aside, row.aside_points = table.aside, total_points(table.aside)
    row.opening_lead, row.last_trick = table.plays[0], table.seat
    for seat in range(SEATS):
        row.dealt[seat] = hand = table.dealt[seat]
        row.dealt_trumps[seat], row.dealt_points[seat] = count(hand & TRUMPS), total_points(hand)
        if holds(hand, RIGHT_BOWER):
            row.right_bower = seat
        if holds(hand, LEFT_BOWER):
            row.left_bower = seat
        row.points[seat], row.tricks[seat] = table.points[seat], table.tricks[seat]
        row.dashes[seat] = table.deal_dashes[seat]
        row.bower_fines[seat] = table.bower_fines[seat]
        row.trickless_fines[seat] = table.trickless_fines[seat]
        if table.number == DEALS - 1:
            row.settlement[seat] = settlement(table.rules, table.totals, table.dashes, seat)


@kernel
def add_fines(row: MatchRow, table: Table) -> None:
    row.turns += PLAYS
    row.bowers_caught += (table.bower_fines[0] | table.bower_fines[1]) != 0
    row.trickless += min(table.tricks[0], table.tricks[1], table.tricks[2]) == 0
    for seat in range(SEATS):
        row.bower_fines[seat] += table.bower_fines[seat]
        row.trickless_fines[seat] += table.trickless_fines[seat]


@kernel
def write_match(row: MatchRow, table: Table) -> None:
    """Complete a row that has each deal's fines."""
    row.match = table.match
    best, winners = best_total(table.totals)
    for seat in range(SEATS):
        row.points[seat], row.dashes[seat] = table.totals[seat], table.dashes[seat]
        row.settlement[seat] = settlement(table.rules, table.totals, table.dashes, seat)
        fines = row.bower_fines[seat] + row.trickless_fines[seat]
        row.stake[seat] = row.settlement[seat] + HALVES * fines
        row.share[seat] = WHOLE_WIN // winners * (table.totals[seat] == best)
