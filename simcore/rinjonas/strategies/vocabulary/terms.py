"""What the describing columns count. Of a number that is no card, each says 0."""

from simcore.bits import bit, count, holds, when
from simcore.jit import kernel
from simcore.rinjonas.pack import ACES, PLAIN_SUITS, TENS, same_suit, suit_cards
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.view import View, left_of

ROLES = ("dealer", "forehand", "middlehand")
RANKS = "789TJQKTAJJ"
"""By a card's place in its suit."""


@kernel
def role_number(view: View) -> int:
    return (view.seat - view.dealer) % SEATS


@kernel
def _total(view: View, seat: int) -> int:
    return view.totals[seat] + view.points[seat]


@kernel
def standing(view: View) -> int:
    """My points in the match so far, less the better opponent's."""
    left = left_of(view.seat)
    return _total(view, view.seat) - max(_total(view, left), _total(view, left_of(left)))


@kernel
def voids(cards: int) -> int:
    """How many plain suits the cards lack."""
    lacking = 0
    for suit in range(PLAIN_SUITS):
        lacking += cards & suit_cards(suit) == 0
    return lacking


@kernel
def bare_tens(cards: int) -> int:
    """How many plain tens are among the cards without their ace."""
    bare = 0
    for suit in range(PLAIN_SUITS):
        held = cards & suit_cards(suit)
        bare += (held & TENS != 0) & (held & ACES == 0)
    return bare


@kernel
def higher(cards: int, card: int) -> int:
    """How many of the cards are above this one in its suit."""
    return count(when(holds(-1, card), cards & same_suit(card) & -bit(card + 1)))


@kernel
def opponents_void(view: View, card: int) -> int:
    """How many opponents have shown that they lack this card's suit."""
    left = left_of(view.seat)
    return int(holds(view.voids[left], card)) + int(holds(view.voids[left_of(left)], card))
