"""The course of a deal: who is asked what, and which answers are legal."""

from simcore.bits import holds
from simcore.branchless import at_seat, natural
from simcore.engine import IllegalMove, Players
from simcore.jit import kernel, kernel_apart
from simcore.order import OVER
from simcore.records import Array
from simcore.rinjonas.rules import TRICKS
from simcore.rinjonas.table import Table, lay_aside, play_card, score_deal, show_turn
from simcore.rinjonas.tricks import discardable, legal_cards, may_lay_aside
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD, View


@kernel
def _lays_aside(table: Table) -> bool:
    # Not told by `aside`, which stays empty where the two cards are unknown.
    return not table.played and table.seat == table.dealer


@kernel
def _choices(table: Table, lays_aside: bool) -> int:
    hand = table.hands[natural(table.seat)]
    return discardable(hand) if lays_aside else legal_cards(hand, table.led)


@kernel
def _check(table: Table, lays_aside: bool, choices: int, move: int) -> None:
    table.move, hand = move, table.hands[natural(table.seat)]
    if not (may_lay_aside(table.rules, hand, move) if lays_aside else holds(choices, move)):
        raise IllegalMove


@kernel
def _ask(table: Table, views: Array, players: Players, lays_aside: bool) -> int:
    seat = natural(table.seat)
    view, player, choices = views[seat], at_seat(players, seat), _choices(table, lays_aside)
    show_turn(table, view, choices)
    if lays_aside:
        move = player[LAY_ASIDE](view)
    else:
        move = player[LEAD](view) if table.position == 0 else player[FOLLOW](view)
    _check(table, lays_aside, choices, move)
    return move


@kernel
def _make(table: Table, views: Array, lays_aside: bool, move: int) -> None:
    if lays_aside:
        lay_aside(table, views[table.dealer], move)
        return
    play_card(table, views, move)
    if table.trick == TRICKS:
        score_deal(table)


@kernel
def pending(table: Table) -> int:
    if table.trick == TRICKS:
        return OVER
    return LAY_ASIDE if _lays_aside(table) else FOLLOW if table.position else LEAD


@kernel
def is_forced(_table: Table) -> bool:
    """A seat is asked even for its only legal card."""
    return False


@kernel
def show(table: Table, view: View) -> None:
    """Tell the seat whose move it is what it has to decide."""
    show_turn(table, view, _choices(table, _lays_aside(table)))


@kernel_apart
def ask(table: Table, views: Array, players: Players) -> int:
    """The move of the strategy whose turn it is, checked but not made."""
    return _ask(table, views, players, _lays_aside(table))


@kernel_apart
def make(table: Table, views: Array, move: int) -> None:
    lays_aside = _lays_aside(table)
    _check(table, lays_aside, _choices(table, lays_aside), move)
    _make(table, views, lays_aside, move)


@kernel_apart
def play_deal(table: Table, views: Array, players: Players) -> None:
    """From any position to the end. The constants leave each call only its own branches."""
    if _lays_aside(table):
        _make(table, views, True, _ask(table, views, players, True))
    while table.trick < TRICKS:
        _make(table, views, False, _ask(table, views, players, False))
