"""The course of a deal: who is asked what, and which answers are legal."""

from simcore.bits import holds
from simcore.engine import IllegalMove, Players
from simcore.hints import at_seat, natural
from simcore.jit import kernel, kernel_apart
from simcore.records import Array
from simcore.rinjonas.rules import TRICKS
from simcore.rinjonas.table import Table, lay_aside, play_card, score_deal, show_turn
from simcore.rinjonas.tricks import discardable, legal_cards, may_lay_aside
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD


@kernel
def ask_dealer(table: Table, views: Array, players: Players) -> None:
    view, hand = views[table.dealer], table.hands[table.dealer]
    show_turn(table, view, discardable(hand))
    table.move = at_seat(players, table.dealer)[LAY_ASIDE](view)
    if not may_lay_aside(table.rules, hand, table.move):
        raise IllegalMove
    lay_aside(table, view, table.move)


@kernel
def ask_for_card(table: Table, views: Array, players: Players) -> None:
    seat = natural(table.seat)
    view, player = views[seat], at_seat(players, seat)
    legal = legal_cards(table.hands[seat], table.led)
    show_turn(table, view, legal)
    table.move = player[LEAD](view) if table.position == 0 else player[FOLLOW](view)
    if not holds(legal, table.move):
        raise IllegalMove
    play_card(table, views, table.move)


@kernel_apart
def play_deal(table: Table, views: Array, players: Players) -> None:
    """Play from any position to the end of the deal, and score it."""
    if not table.aside:
        ask_dealer(table, views, players)
    while table.trick < TRICKS:
        ask_for_card(table, views, players)
    score_deal(table)
