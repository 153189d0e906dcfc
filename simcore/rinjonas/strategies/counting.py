"""What a player who counts cards knows of the other hands and of the score."""

from simcore.bits import bit, holds
from simcore.jit import kernel
from simcore.rinjonas.pack import LEFT_BOWER, RIGHT_BOWER, TRUMPS, same_suit, total_points
from simcore.rinjonas.view import View, unseen


@kernel
def above(cards: int, card: int) -> int:
    """Those of the cards that are higher in this card's suit."""
    return cards & same_suit(card) & -bit(card + 1)


@kernel
def may_hold(view: View, seat: int) -> int:
    """The unseen cards that another seat has not shown itself to lack."""
    cards = unseen(view) & ~view.voids[seat]
    return cards if seat == view.dealer else cards & ~bit(view.turned)


@kernel
def will_trump(view: View, seat: int, led: int) -> bool:
    """Whether another seat is known to lack this plain suit, and may still have a trump."""
    cards = may_hold(view, seat)
    return not cards & same_suit(led) and cards & TRUMPS != 0


@kernel
def left_bower_in_danger(view: View) -> bool:
    """Whether I hold the left bower while the right is still out."""
    return holds(view.hand, LEFT_BOWER) and holds(unseen(view), RIGHT_BOWER)


@kernel
def left_bower_at_large(view: View) -> bool:
    """Whether I hold the right bower while the left is still out."""
    return holds(view.hand, RIGHT_BOWER) and holds(unseen(view), LEFT_BOWER)


@kernel
def known_total(view: View, seat: int) -> int:
    """A seat's points in the match so far, with the cards laid aside if they are mine."""
    banked = total_points(view.aside) if seat == view.seat else 0
    return view.totals[seat] + view.points[seat] + banked
