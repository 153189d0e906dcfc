"""Ways to choose cards that a player can follow at the table."""

from simcore.bits import bit, count, first, last, rest
from simcore.jit import kernel, kernel_apart
from simcore.rinjonas.pack import (
    PLAIN_SUITS,
    TENS,
    TRUMPS,
    points,
    same_suit,
    suit_cards,
    total_points,
)
from simcore.rinjonas.rules import Rules
from simcore.rinjonas.tricks import discardable, partners
from simcore.rinjonas.view import View, left_of, unseen

_UNEVENNESS, _GUARDED_TEN, _TRUMP = 5, 16, 1_000  # in points banked


@kernel_apart
def richest(cards: int) -> int:
    """The card worth the most points."""
    best = first(cards)
    while cards:
        card, cards = first(cards), rest(cards)
        best = card if points(card) > points(best) else best
    return best


@kernel_apart
def top_cards(view: View) -> int:
    """My cards that are above all the unseen ones of their suit."""
    found, cards = 0, view.hand
    while cards:
        card, cards = first(cards), rest(cards)
        found |= bit(card) * (card > last(unseen(view) & same_suit(card)))
    return found


@kernel
def lacking(view: View) -> int:
    """The cards of the suits that an opponent has shown to lack."""
    left = left_of(view.seat)
    return view.voids[left] | view.voids[left_of(left)]


@kernel
def _suit_by_length(cards: int, sign: int) -> int:
    best = 0
    for suit in range(PLAIN_SUITS):
        held = cards & suit_cards(suit)
        if held and (not best or sign * count(held) > sign * count(best)):
            best = held
    return best


@kernel_apart
def longest_suit(cards: int) -> int:
    """Those of the cards that are of their longest plain suit."""
    return _suit_by_length(cards, 1)


@kernel_apart
def shortest_suit(cards: int) -> int:
    """Those of the cards that are of their shortest plain suit."""
    return _suit_by_length(cards, -1)


@kernel
def _shortness(kept: int, keep_tens: int) -> int:
    worth = 0
    for suit in range(PLAIN_SUITS):
        held = kept & suit_cards(suit)
        guards_a_ten = (held & TENS != 0) & (count(held) > 1)
        worth += _UNEVENNESS * count(held) ** 2 + _GUARDED_TEN * keep_tens * guards_a_ten
    return worth


@kernel_apart
def short_pair(rules: Rules, hand: int, keep_tens: int) -> int:
    """The two to lay aside from the shortest plain suits, and of those the richest.

    With `keep_tens` at 1, it would rather keep a ten together with a card to guard it.
    """
    best, most, cards = 0, 0, discardable(hand)
    while cards:
        card, cards = first(cards), rest(cards)
        others = cards & partners(rules, hand, card)
        while others:
            pair, others = bit(card) | bit(first(others)), rest(others)
            worth = total_points(pair) + _shortness(hand ^ pair, keep_tens)
            worth -= _TRUMP * count(pair & TRUMPS)
            if not best or worth > most:
                best, most = pair, worth
    return best
