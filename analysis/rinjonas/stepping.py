"""A deal of Rinjonas, one decision at a time, with the engine's own kernels."""

from typing import Any

from simcore.bits import holds
from simcore.engine import IllegalMove
from simcore.records import Array
from simcore.rinjonas.rules import TRICKS
from simcore.rinjonas.table import lay_aside, play_card, show_turn
from simcore.rinjonas.tricks import discardable, legal_cards, may_lay_aside
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD


def _lays_aside(table: Any) -> bool:
    # Not told by `aside`, which stays empty where the two cards are unknown.
    return bool(not table["played"] and table["seat"] == table["dealer"])


def pending(table: Any, views: Array) -> int | None:
    """The next decision, which its seat is shown, or None at the end."""
    if table["trick"] == TRICKS:
        return None
    view, hand = views[table["seat"]], table["hands"][table["seat"]]
    if _lays_aside(table):
        show_turn(table, view, discardable(hand))
        return LAY_ASIDE
    show_turn(table, view, legal_cards(hand, table["led"]))
    return FOLLOW if table["position"] else LEAD


def make(table: Any, views: Array, move: int) -> None:
    """Make the pending move, or raise IllegalMove."""
    hand = table["hands"][table["seat"]]
    if _lays_aside(table):
        if not may_lay_aside(table["rules"], hand, move):
            raise IllegalMove
        lay_aside(table, views[table["seat"]], move)
    elif holds(legal_cards(hand, table["led"]), move):
        play_card(table, views, move)
    else:
        raise IllegalMove
