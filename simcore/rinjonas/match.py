"""Whole matches: three deals, and the settlement."""

from simcore.engine import Engine, Players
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
def deal_and_play(table: Table, views: Array, players: Players, match_key: int) -> None:
    open_streams(table, views, match_key, table.number)
    shuffle(table, table.deck, PACK)
    deal(table, views)
    play_deal(table, views, players)


@kernel
def _start_match(table: Table, match: int, key: int) -> None:
    table.match, table.dealer = match, draw_dealer(table, key, SEATS)
    for seat in range(SEATS):
        table.totals[seat] = table.dashes[seat] = 0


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
    """Fill blank rows, and return how many matches and deals were played.

    `deal_rows` and `log` (the table after each deal) may be empty. Play stops early when
    `deal_rows` cannot hold another match.
    """
    deals = 0
    for played in range(len(match_rows)):
        if 0 < len(deal_rows) < deals + DEALS:
            return played, deals
        row, key = match_rows[played], derive(seed, first + played)
        _start_match(table, first + played, key)
        row.first_dealer = table.dealer
        for number in range(DEALS):
            table.number = number
            deal_and_play(table, views, players, key)
            add_fines(row, table)
            if len(deal_rows):
                write_deal(deal_rows[deals], table)
            if len(log):
                log[deals] = table
            table.dealer = left_of(table.dealer)
            deals += 1
        write_match(row, table)
    return len(match_rows), deals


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
