"""A sensible beginner, who counts no cards."""

from simcore.bits import bit, first, otherwise, rest, when
from simcore.engine import BuiltIn
from simcore.jit import kernel
from simcore.rinjonas.pack import ACES, BLANKS, JACKS, KINGS, QUEENS, TENS, TRUMPS
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.tricks import beating, partners
from simcore.rinjonas.view import View


@kernel
def cheapest(cards: int) -> int:
    """The card worth the fewest points."""
    low = otherwise(cards & BLANKS, otherwise(cards & JACKS, cards & QUEENS))
    return first(otherwise(low, otherwise(cards & KINGS, otherwise(cards & TENS, cards))))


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
    return cheapest(otherwise(plain & ACES, otherwise(plain, view.hand)))


@kernel
def follow(view: View) -> int:
    """Win if possible, and otherwise give away as little as possible."""
    winners = beating(view.legal, view.best)
    is_safe = (view.position == SEATS - 1) | (winners & TRUMPS != 0)
    wanted = otherwise(when(is_safe, winners ^ rest(winners)), otherwise(winners & ACES, winners))
    return cheapest(otherwise(wanted, view.legal))


SIMPLE = BuiltIn(
    "A beginner: banks rich cards, cashes aces, wins when it can and otherwise plays cheaply.",
    (lay_aside, lead, follow),
)
