"""Playing a match out from a given score sheet."""

from dataclasses import replace

from simcore.engine import NOBODY, Players
from simcore.gin.match import ENGINE, deal_and_play, match_is_over, next_dealer, score_hand
from simcore.gin.rows import write_match
from simcore.gin.rules import SEATS
from simcore.gin.sheet import Sheet
from simcore.gin.table import Table
from simcore.jit import kernel
from simcore.records import Array
from simcore.rng import derive, draw_dealer


@kernel
def _copy_sheet(sheet: Sheet, start: Table) -> None:
    for seat in range(SEATS):
        sheet.wins[seat] = start.sheet.wins[seat]
        for column in range(start.rules.columns):
            sheet.totals[seat, column] = start.sheet.totals[seat, column]
            sheet.entries[seat, column] = start.sheet.entries[seat, column]


@kernel
def _resume(table: Table, views: Array, start: Table, match: int, key: int) -> None:
    table.match, table.number = match, 0
    table.dealer, table.winner = draw_dealer(table, key, SEATS), start.winner
    if start.dealer != NOBODY:
        table.dealer = start.dealer
    elif start.winner != NOBODY:
        table.dealer = next_dealer(table)
    _copy_sheet(table.sheet, start)
    for seat in range(SEATS):
        _copy_sheet(views[seat].sheet, start)


@kernel
def finish_matches(
    table: Table,
    views: Array,
    players: Players,
    seed: int,
    first: int,
    match_rows: Array,
    _hand_rows: Array,
    start: Array,
) -> tuple[int, int]:
    """Like `play_matches`, whose signature it shares, but each match goes on from `start[0]`.

    That table has the rules, the sheet, and the last winner and next dealer, or NOBODY.
    """
    hands = 0
    for played in range(len(match_rows)):
        row, key = match_rows[played], derive(seed, first + played)
        _resume(table, views, start[0], first + played, key)
        row.first_dealer = table.dealer
        while not match_is_over(table):
            deal_and_play(table, views, players, key)
            row.outcomes[table.outcome] += 1
            score_hand(table, views)
        row.deals = table.number
        hands += table.number
        write_match(row, table)
    return len(match_rows), hands


FINISHING = replace(ENGINE, play_matches=finish_matches)
