"""Whole matches: shuffling, the next dealer, and the sheet."""

from simcore.cards import PACK
from simcore.engine import NOBODY, Engine, Players
from simcore.gin.play import play_hand
from simcore.gin.rows import HandRow, MatchRow, write_hand, write_match
from simcore.gin.rules import DEAL_ALTERNATES, SEATS, WINNER_DEALS
from simcore.gin.sheet import all_closed, clear, copy_sheet, enter
from simcore.gin.table import Table, deal
from simcore.gin.view import DECISIONS, View
from simcore.jit import kernel
from simcore.records import Array
from simcore.rng import derive, draw_dealer, open_streams, shuffle


@kernel
def next_dealer(table: Table) -> int:
    if table.rules.next_dealer == DEAL_ALTERNATES:
        return 1 - table.dealer
    return table.winner if table.rules.next_dealer == WINNER_DEALS else 1 - table.winner


@kernel
def score_hand(table: Table, views: Array) -> None:
    """Enter the hand on every copy of the sheet. After a hand without a winner nothing changes."""
    if table.winner != NOBODY:
        enter(table.sheet, table.rules, table.winner, table.points)
        for seat in range(SEATS):
            copy_sheet(views[seat].sheet, table.sheet, table.rules)
        table.dealer = next_dealer(table)
    table.number += 1


@kernel
def match_is_over(table: Table) -> bool:
    return table.number >= table.rules.max_hands or all_closed(table.sheet, table.rules)


@kernel
def _resume(table: Table, start: Table) -> None:
    table.winner = start.winner
    if start.dealer != NOBODY:
        table.dealer = start.dealer
    elif start.winner != NOBODY:
        table.dealer = next_dealer(table)
    copy_sheet(table.sheet, start.sheet, table.rules)


@kernel
def _start_match(table: Table, views: Array, start: Table | None, match: int, key: int) -> None:
    table.match, table.number = match, 0
    table.dealer = draw_dealer(table, key, SEATS)
    clear(table.sheet, table.rules)
    if start is not None:
        _resume(table, start)
    for seat in range(SEATS):
        copy_sheet(views[seat].sheet, table.sheet, table.rules)


@kernel
def play_from(
    table: Table,
    views: Array,
    players: Players,
    seed: int,
    first: int,
    match_rows: Array,
    hand_rows: Array | None,
    log: Array | None,
    start: Table | None,
) -> tuple[int, int]:
    """Fill blank rows, and return how many matches and hands were played.

    `hand_rows` and `log` (the table after each hand) may be empty. Play stops early when
    `hand_rows` might not hold another match. A `start` has the sheet that each match goes on
    from, and the last winner and next dealer, or NOBODY.
    """
    hands = 0
    for played in range(len(match_rows)):
        if hand_rows is not None and 0 < len(hand_rows) < hands + table.rules.max_hands:
            return played, hands
        row, key = match_rows[played], derive(seed, first + played)
        _start_match(table, views, start, first + played, key)
        row.first_dealer = table.dealer
        while not match_is_over(table):
            open_streams(table, views, key, table.number)
            shuffle(table, table.deck, PACK)
            deal(table, views)
            play_hand(table, views, players)
            row.outcomes[table.outcome] += 1
            if hand_rows is not None and len(hand_rows):
                write_hand(hand_rows[hands], table)
            if log is not None and len(log):
                log[hands] = table
            score_hand(table, views)
            hands += 1
        row.deals = table.number
        write_match(row, table)
    return len(match_rows), hands


@kernel
def play_matches(
    table: Table,
    views: Array,
    players: Players,
    seed: int,
    first: int,
    match_rows: Array,
    hand_rows: Array,
    log: Array,
) -> tuple[int, int]:
    return play_from(table, views, players, seed, first, match_rows, hand_rows, log, None)


ENGINE = Engine(
    seats=SEATS,
    decisions=DECISIONS,
    table=Table,
    view=View,
    match_row=MatchRow,
    deal_row=HandRow,
    play_matches=play_matches,
    most_deals=lambda rules: int(rules["max_hands"]),
)
