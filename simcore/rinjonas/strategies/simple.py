"""A sensible beginner, who counts no cards."""

from simcore.bits import bit, first, last
from simcore.engine import BuiltIn
from simcore.jit import kernel
from simcore.rinjonas.pack import ACES, BLANKS, JACKS, KINGS, QUEENS, TENS, TRUMPS
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.tricks import beating, partners
from simcore.rinjonas.view import View


@kernel
def cheapest(cards: int) -> int:
    """The card worth the fewest points."""
    low = cards & BLANKS or cards & JACKS or cards & QUEENS or cards & KINGS
    return first(low or cards & TENS or cards)


@kernel
def _richest_plain(cards: int) -> int:
    plain = cards & ~TRUMPS
    if not plain:
        return first(cards)
    return first(plain & TENS or plain & KINGS or plain & QUEENS or plain & JACKS or plain)


@kernel
def lay_aside(view: View) -> int:
    """Bank the richest plain cards."""
    card = _richest_plain(view.legal)
    return bit(card) | bit(_richest_plain(partners(view.rules, view.hand, card)))


@kernel
def lead(view: View) -> int:
    """Cash a plain ace, or else lead something cheap and keep the trumps."""
    plain = view.hand & ~TRUMPS
    return first(plain & ACES) if plain & ACES else cheapest(plain or view.hand)


@kernel
def follow(view: View) -> int:
    """Win if possible, and otherwise give away as little as possible."""
    winners = beating(view.legal, view.best)
    if not winners:
        return cheapest(view.legal)
    if view.position == SEATS - 1 or winners & TRUMPS:
        return first(winners)
    return last(winners) if winners & ACES else cheapest(winners)


SIMPLE = BuiltIn(
    "A beginner: banks rich cards, cashes aces, wins when it can and otherwise plays cheaply.",
    (lay_aside, lead, follow),
)
