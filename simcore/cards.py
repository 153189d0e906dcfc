"""The French pack in a 64-bit word: a 16-bit lane per suit, and a bit per rank from the ace up.

    bit   0 .. 12    16 .. 28    32 .. 44    48 .. 60
    card  AC .. KC   AD .. KD    AH .. KH    AS .. KS

The three spare bits of a lane keep shifted runs from spilling into the next suit.
"""

from collections.abc import Iterable

import numpy as np

from simcore.bits import NO_CARD
from simcore.jit import kernel
from simcore.records import Array

RANKS = "A23456789TJQK"
SUITS = "CDHS"
CLUBS, DIAMONDS, HEARTS, SPADES = range(len(SUITS))
LANE = 16
WORD = LANE * len(SUITS)
FULL_LANE = (1 << LANE) - 1
EVERY_SUIT = sum(1 << LANE * suit for suit in range(len(SUITS)))

NUMBERS = {
    rank + suit: LANE * lane + place
    for lane, suit in enumerate(SUITS)
    for place, rank in enumerate(RANKS)
}
NAMES = {card: name for name, card in NUMBERS.items()}
PACK = np.array(list(NAMES), np.int8)
DECK = sum(1 << card for card in NAMES)

NAME_LENGTH = 2
_EVERY_BIT = (1 << WORD) - 1


def as_set(cards: Iterable[int]) -> int:
    return sum({1 << int(card) for card in cards})


def members(cards: int) -> list[int]:
    found, left = [], int(cards) & _EVERY_BIT
    while left:
        found.append(card := left.bit_length() - 1)
        left ^= 1 << card
    return found[::-1]


@kernel
def suit_of(card: int) -> int:
    """The card's suit, from 0 to 3."""
    return card >> 4


@kernel
def rank_of(card: int) -> int:
    """The card's place in its suit, from 0 up."""
    return card & (LANE - 1)


@kernel
def suit_cards(suit: int) -> int:
    """Every card of a suit."""
    return (DECK & FULL_LANE) << LANE * suit


@kernel
def gather(deck: Array, start: int, size: int) -> int:
    cards = 0
    for place in range(start, start + size):
        cards |= 1 << deck[place]
    return cards


@kernel
def place_of(deck: Array, card: int) -> int:
    place = 0
    while deck[place] != card:
        place += 1
    return place


@kernel
def put_card(deck: Array, place: int, card: int) -> None:
    """An exchange, after which the other cards still lie in random order."""
    deck[place_of(deck, card)] = deck[place]
    deck[place] = card


@kernel
def stack(deck: Array, dealt: Array) -> None:
    """Put the top cards in their places. `dealt` has NO_CARD for one that is not known."""
    for place in range(len(dealt)):
        if dealt[place] != NO_CARD:
            put_card(deck, place, dealt[place])
