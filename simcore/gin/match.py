"""Whole matches: shuffling, the next dealer, and the sheet."""

from simcore.cards import PACK
from simcore.engine import NOBODY, Engine
from simcore.gin.play import ask, is_forced, make, pending, play_hand
from simcore.gin.rows import HandRow, MatchRow, add_outcome, write_hand, write_match
from simcore.gin.rules import DEAL_ALTERNATES, SEATS, WINNER_DEALS
from simcore.gin.sheet import all_closed, clear, copy_sheet, enter
from simcore.gin.table import Table, deal
from simcore.gin.view import DECISIONS, View
from simcore.jit import kernel
from simcore.order import Order, match_loop
from simcore.parameters import RECALL
from simcore.records import Array
from simcore.rng import draw_dealer


@kernel
def next_dealer(table: Table) -> int:
    if table.rules.next_dealer == DEAL_ALTERNATES:
        return 1 - table.dealer
    return table.winner if table.rules.next_dealer == WINNER_DEALS else 1 - table.winner


@kernel
def show_sheet(table: Table, views: Array) -> None:
    for seat in range(SEATS):
        copy_sheet(views[seat].sheet, table.sheet, table.rules)


@kernel
def enter_hand(table: Table) -> None:
    """On the table's own sheet. After a hand without a winner, the same seat deals again."""
    if table.winner != NOBODY:
        enter(table.sheet, table.rules, table.winner, table.points)
        table.dealer = next_dealer(table)
    table.number += 1


@kernel
def pass_the_deal(table: Table, views: Array) -> None:
    enter_hand(table)
    show_sheet(table, views)


@kernel
def match_is_over(table: Table) -> bool:
    return table.number >= table.rules.max_hands or all_closed(table.sheet, table.rules)


@kernel
def begin_match(table: Table, views: Array, key: int) -> None:
    table.number, table.dealer = 0, draw_dealer(table, key, SEATS)
    clear(table.sheet, table.rules)
    for seat in range(SEATS):
        views[seat].settings[RECALL] = 0
    show_sheet(table, views)


@kernel
def _resume(table: Table, views: Array, _row: MatchRow, starts: Array) -> None:
    """A start has the sheet, and the last winner and next dealer, or NOBODY."""
    for start in starts:
        table.winner = start.winner
        if start.dealer != NOBODY:
            table.dealer = start.dealer
        elif start.winner != NOBODY:
            table.dealer = next_dealer(table)
        copy_sheet(table.sheet, start.sheet, table.rules)
        show_sheet(table, views)


ORDER = Order(
    pack=PACK,
    begin_match=begin_match,
    deal=deal,
    pending=pending,
    is_forced=is_forced,
    ask=ask,
    make=make,
    play_deal=play_hand,
    write_deal=write_hand,
    add_deal=add_outcome,
    pass_the_deal=pass_the_deal,
    match_is_over=match_is_over,
    write_match=write_match,
)
ENGINE = Engine(
    seats=SEATS,
    decisions=DECISIONS,
    table=Table,
    view=View,
    match_row=MatchRow,
    deal_row=HandRow,
    play_matches=match_loop(ORDER, _resume),
    most_deals=lambda rules: int(rules["max_hands"]),
)
