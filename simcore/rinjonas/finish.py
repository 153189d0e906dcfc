"""Playing a match out from a given score."""

from dataclasses import replace

from simcore.engine import NOBODY, Players
from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.match import ENGINE, deal_and_play
from simcore.rinjonas.rows import add_fines, write_match
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.table import Table
from simcore.rinjonas.view import left_of
from simcore.rng import derive, draw_dealer


@kernel
def _resume(table: Table, start: Table, match: int, key: int) -> None:
    table.match = match
    table.dealer = draw_dealer(table, key, SEATS) if start.dealer == NOBODY else start.dealer
    for seat in range(SEATS):
        table.totals[seat], table.dashes[seat] = start.totals[seat], start.dashes[seat]


@kernel
def finish_matches(
    table: Table,
    views: Array,
    players: Players,
    seed: int,
    first: int,
    match_rows: Array,
    _deal_rows: Array,
    start: Array,
) -> tuple[int, int]:
    """Like `play_matches`, whose signature it shares, but each match goes on from `start[0]`.

    That table has the totals, dashes and fines so far, the next deal's number, and its dealer
    or NOBODY.
    """
    deals = 0
    for played in range(len(match_rows)):
        row, key = match_rows[played], derive(seed, first + played)
        _resume(table, start[0], first + played, key)
        row.first_dealer = table.dealer
        add_fines(row, start[0])
        for number in range(start[0].number, DEALS):
            table.number = number
            deal_and_play(table, views, players, key)
            add_fines(row, table)
            table.dealer = left_of(table.dealer)
        write_match(row, table)
        row.deals = DEALS - start[0].number
        deals += row.deals
    return len(match_rows), deals


FINISHING = replace(ENGINE, play_matches=finish_matches)
