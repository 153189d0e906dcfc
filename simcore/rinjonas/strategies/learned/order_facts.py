"""What `master` is told of the exact order of a suit's cards, and of who may hold them."""

import numpy as np

from simcore.bits import bit, count
from simcore.branchless import either, natural
from simcore.cards import rank_of
from simcore.evaluator import Layout, Rows, row
from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.pack import TRUMP_LANE, TRUMPS
from simcore.rinjonas.rules import SEATS, TRICKS
from simcore.rinjonas.strategies.learned.facts import YES_NO, flag
from simcore.rinjonas.strategies.learned.signals import Shown
from simcore.rinjonas.strategies.learned.suits import HONOURS, MANY, RANKS, SOME, holding, pattern
from simcore.rinjonas.view import View, left_of, unseen

_TOP = 5
ORDERS = 2 << _TOP
_ROOMS, _ENDING = SOME + 1, 6

LAYOUT = Layout()
_section = LAYOUT.section
_SIDE_ORDER = _section(ORDERS, HONOURS)
_TRUMP_ROOM = _section(_ROOMS, _ROOMS, MANY, SEATS)
_OWN_ORDER = _section(YES_NO, ORDERS, SOME, HONOURS)
_OWN_ROOM = _section(YES_NO, _ROOMS, _ROOMS, MANY, YES_NO, SEATS)
_LAST_TRICKS = _section(_ENDING, ORDERS, YES_NO, YES_NO, SOME)


def _tabulate() -> Array:
    mine, out = np.ogrid[: 1 << RANKS, : 1 << RANKS]
    orders = np.ones((len(mine), len(mine)), np.uint8)
    for rank in reversed(range(RANKS)):
        is_next = ((mine | out) >> rank & 1 > 0) & (orders < ORDERS // 2)
        orders = np.where(is_next, 2 * orders + (mine >> rank & 1), orders).astype(np.uint8)
    return orders


_ORDER = _tabulate()


@kernel
def order(view: View, suit: int) -> int:
    """A one, and then a binary digit for each of the suit's best cards left: whether it is mine."""
    return _ORDER[natural(pattern(view.hand, suit)), natural(pattern(unseen(view), suit))]


@kernel
def _room(view: View, seat: int, given: int, suit: int) -> int:
    """How many of the suit a seat can hold, if it gave its lowest whenever it did not win."""
    own, out = pattern(given, suit), pattern(unseen(view) & ~view.voids[natural(seat)], suit)
    return either((own != 0) | (out == 0), min(count(out & -(own & -own)), SOME - 1), SOME)


@kernel
def _rooms(view: View, seen: Shown, suit: int) -> tuple[int, int]:
    left = left_of(view.seat)
    on_left = _room(view, left, seen.by_left & seen.given, suit)
    return on_left, _room(view, left_of(left), seen.by_right & seen.given, suit)


@kernel
def _honours(view: View, suit: int) -> int:
    return holding(flag(suit == TRUMP_LANE), pattern(view.hand | unseen(view), suit)).honours


@kernel
def situation_rows(view: View, seen: Shown, role: int) -> Rows:
    out = min(count(unseen(view) & TRUMPS), MANY - 1)
    return (
        row(_SIDE_ORDER, (order(view, 0), _honours(view, 0))),
        row(_SIDE_ORDER, (order(view, 1), _honours(view, 1))),
        row(_SIDE_ORDER, (order(view, 2), _honours(view, 2))),
        row(_TRUMP_ROOM, (*_rooms(view, seen, TRUMP_LANE), out, role)),
    )


@kernel
def card_rows(view: View, seen: Shown, role: int, suit: int, card: int) -> Rows:
    trump, out, rank = flag(suit == TRUMP_LANE), pattern(unseen(view), suit), rank_of(card)
    place = min(count(pattern(view.hand, suit) & -bit(rank)) - 1, SOME - 1)
    beaten, length = flag(out >> rank), count(out)
    to_come = min(max(TRICKS - 2 - view.trick, 0), _ENDING - 1)
    ending = to_come, order(view, TRUMP_LANE), trump, beaten, min(length, SOME - 1)
    return (
        row(_OWN_ORDER, (trump, order(view, suit), place, _honours(view, suit))),
        row(_OWN_ROOM, (trump, *_rooms(view, seen, suit), min(length, MANY - 1), beaten, role)),
        row(_LAST_TRICKS, ending),
    )
