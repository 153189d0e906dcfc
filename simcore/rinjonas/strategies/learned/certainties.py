"""Fines that are certain. Good players seldom offer them, so the network has seen too few."""

from simcore.bits import bit, otherwise
from simcore.branchless import natural
from simcore.jit import kernel
from simcore.rinjonas.pack import BLANKS, LEFT_BOWER, RIGHT_BOWER
from simcore.rinjonas.rules import COSTLY_DASHES, DASH_PER_TRICK, SEATS
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import View


@kernel
def _fine_is_due(view: View) -> bool:
    """Whether it is, should both bowers fall in this trick."""
    covered = view.led == LEFT_BOWER or not view.rules.bower_fine_only_led
    return covered and view.rules.bower_fine > 0


@kernel
def _blank_gives_third_dash(view: View) -> bool:
    if view.dashes[natural(view.seat)] != COSTLY_DASHES - 1:
        return False
    blank_so_far = view.position == SEATS - 1 and view.trick_points == 0
    return blank_so_far and view.rules.dashes == DASH_PER_TRICK


@kernel
def without_blunders(view: View, cards: int) -> int:
    """Of a follower's cards, those that catch or save the left bower and avoid a third dash."""
    if view.best == LEFT_BOWER and _fine_is_due(view):
        return otherwise(cards & bit(RIGHT_BOWER), cards)
    if view.best == RIGHT_BOWER and _fine_is_due(view):
        return otherwise(cards & ~bit(LEFT_BOWER), cards)
    if _blank_gives_third_dash(view):
        return otherwise(cards & ~beating(BLANKS, view.best), cards)
    return cards
