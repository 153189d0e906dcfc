"""Whole matches: three deals, and the settlement."""

from simcore.engine import NOBODY, Engine, Players
from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.play import play_deal
from simcore.rinjonas.rows import DealRow, MatchRow, add_fines, write_deal, write_match
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.table import Table, deal
from simcore.rinjonas.view import DECISIONS, View, left_of
from simcore.rng import derive, draw_dealer, open_streams, shuffle


@kernel
def _start_match(table: Table, match: int, key: int) -> None:
    table.match, table.number, table.dealer = match, 0, draw_dealer(table, key, SEATS)
    for seat in range(SEATS):
        table.totals[seat] = table.dashes[seat] = 0


@kernel
def _resume(table: Table, row: MatchRow, start: Table) -> None:
    table.number = start.number
    if start.dealer != NOBODY:
        table.dealer = start.dealer
    for seat in range(SEATS):
        table.totals[seat], table.dashes[seat] = start.totals[seat], start.dashes[seat]
    add_fines(row, start)


@kernel
def play_from(
    table: Table,
    views: Array,
    players: Players,
    seed: int,
    first: int,
    match_rows: Array,
    deal_rows: Array | None,
    log: Array | None,
    start: Table | None,
) -> tuple[int, int]:
    """Fill blank rows, and return how many matches and deals were played.

    `deal_rows` and `log` (the table after each deal) may be empty. Play stops early when
    `deal_rows` cannot hold another match. A `start` has the totals, dashes and fines that each
    match goes on from, the next deal's number, and its dealer or NOBODY.
    """
    deals = 0
    for played in range(len(match_rows)):
        if deal_rows is not None and 0 < len(deal_rows) < deals + DEALS:
            return played, deals
        row, key = match_rows[played], derive(seed, first + played)
        _start_match(table, first + played, key)
        if start is not None:
            _resume(table, row, start)
        row.first_dealer, row.deals = table.dealer, DEALS - table.number
        for number in range(table.number, DEALS):
            table.number = number
            open_streams(table, views, key, number)
            shuffle(table, table.deck, PACK)
            deal(table, views)
            play_deal(table, views, players)
            add_fines(row, table)
            if deal_rows is not None and len(deal_rows):
                write_deal(deal_rows[deals], table)
            if log is not None and len(log):
                log[deals] = table
            table.dealer = left_of(table.dealer)
            deals += 1
        write_match(row, table)
    return len(match_rows), deals


@kernel
def play_matches(
    table: Table,
    views: Array,
    players: Players,
    seed: int,
    first: int,
    match_rows: Array,
    deal_rows: Array,
    log: Array,
) -> tuple[int, int]:
    return play_from(table, views, players, seed, first, match_rows, deal_rows, log, None)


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
