"""Whole matches: three deals, and the settlement."""

from simcore.engine import NOBODY, Engine
from simcore.jit import kernel
from simcore.order import Order, match_loop
from simcore.parameters import RECALL
from simcore.records import Array
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.play import ask, is_forced, make, pending, play_deal
from simcore.rinjonas.rows import DealRow, MatchRow, add_fines, write_deal, write_match
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.table import Table, deal
from simcore.rinjonas.view import DECISIONS, View, left_of
from simcore.rng import draw_dealer


@kernel
def begin_match(table: Table, views: Array, key: int) -> None:
    table.number, table.dealer = 0, draw_dealer(table, key, SEATS)
    for seat in range(SEATS):
        table.totals[seat] = table.dashes[seat] = views[seat].settings[RECALL] = 0


@kernel
def pass_the_deal(table: Table, _views: Array) -> None:
    table.number, table.dealer = table.number + 1, left_of(table.dealer)


@kernel
def match_is_over(table: Table) -> bool:
    return table.number == DEALS


@kernel
def _resume(table: Table, _views: Array, row: MatchRow, starts: Array) -> None:
    """A start has the totals, dashes and fines, and the next deal's number and dealer, if any."""
    for start in starts:
        table.number = start.number
        if start.dealer != NOBODY:
            table.dealer = start.dealer
        for seat in range(SEATS):
            table.totals[seat], table.dashes[seat] = start.totals[seat], start.dashes[seat]
            row.bower_fines[seat] = start.bower_fines[seat]
            row.trickless_fines[seat] = start.trickless_fines[seat]


ORDER = Order(
    pack=PACK,
    begin_match=begin_match,
    deal=deal,
    pending=pending,
    is_forced=is_forced,
    ask=ask,
    make=make,
    play_deal=play_deal,
    write_deal=write_deal,
    add_deal=add_fines,
    pass_the_deal=pass_the_deal,
    match_is_over=match_is_over,
    write_match=write_match,
)
play_matches = match_loop(ORDER, _resume)
ENGINE = Engine(
    seats=SEATS,
    decisions=DECISIONS,
    table=Table,
    view=View,
    match_row=MatchRow,
    deal_row=DealRow,
    play_matches=play_matches,
    most_deals=lambda rules: DEALS,
)
