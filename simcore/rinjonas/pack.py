"""The 32 cards, renumbered at each deal so that a higher number is the stronger card.

    lane  0, 1: the other colour    2: the trumps' colour    3: trumps
    bit   0  1  2  3        4  5  6  7  8  9           10
    card  7  8  9  low ten  J  Q  K  T  A  left bower  right bower

The ten has two places, of which the rules use one. So the sets below hold in every deal.
"""

import numpy as np

from simcore.bits import count
from simcore.cards import EVERY_SUIT, FULL_LANE, LANE, SUITS, WORD, as_set, rank_of, suit_of
from simcore.jit import kernel

_SEVEN, _EIGHT, _NINE, _LOW_TEN, _JACK, _QUEEN, _KING, _TEN, _ACE, _LEFT, _RIGHT = range(11)
_PLACES = dict(zip("789JQKTA", (_SEVEN, _EIGHT, _NINE, *range(_JACK, _LEFT)), strict=True))
POINTS = np.array([0, 0, 0, 10, 2, 3, 4, 10, 11, 12, 12, 0, 0, 0, 0, 0])

PLAIN_SUITS = TRUMP_LANE = 3
TRUMPS = ((1 << _RIGHT + 1) - 1) << LANE * TRUMP_LANE
LEFT_BOWER, RIGHT_BOWER = LANE * TRUMP_LANE + _LEFT, LANE * TRUMP_LANE + _RIGHT
BOWERS = 1 << LEFT_BOWER | 1 << RIGHT_BOWER
JACKS, QUEENS, KINGS, ACES = (EVERY_SUIT << place for place in (_JACK, _QUEEN, _KING, _ACE))
TENS = EVERY_SUIT << _TEN | EVERY_SUIT << _LOW_TEN
BLANKS = sum(EVERY_SUIT << place for place in (_SEVEN, _EIGHT, _NINE))

CARD_NAMES = [rank + suit for suit in SUITS for rank in _PLACES]
PACK = np.arange(len(CARD_NAMES), dtype=np.int8)
"""Printed cards, as places in CARD_NAMES."""
RANKS_PER_SUIT = len(_PLACES)


def numbers(trumps: int, ten_low: bool) -> dict[str, int]:
    """Each card's number when this suit is trumps."""
    same_colour = len(SUITS) - 1 - trumps
    other_colour = [suit for suit in range(len(SUITS)) if suit not in (trumps, same_colour)]
    lanes = [SUITS[suit] for suit in (*other_colour, same_colour, trumps)]
    places = _PLACES | ({"T": _LOW_TEN} if ten_low else {})
    numbered = {name: LANE * lanes.index(name[1]) + places[name[0]] for name in CARD_NAMES}
    return numbered | {"J" + SUITS[trumps]: RIGHT_BOWER, "J" + SUITS[same_colour]: LEFT_BOWER}


def names(trumps: int, ten_low: bool) -> dict[int, str]:
    return {card: name for name, card in numbers(trumps, ten_low).items()}


RENUMBERED = np.array(
    [[list(numbers(suit, low).values()) for suit in range(len(SUITS))] for low in (False, True)],
    np.int8,
)
"""By `ten_low`, the trump suit and the printed card."""
DECKS = np.array([as_set(numbers(0, low).values()) for low in (False, True)])
"""By `ten_low`, the numbers in use, whatever is trumps."""
_FIRST_SUIT = FULL_LANE >> 1


@kernel
def points(card: int) -> int:
    """What a card is worth in a trick."""
    return POINTS[rank_of(card)]


@kernel
def total_points(cards: int) -> int:
    """What the cards are worth together."""
    high = POINTS[_RIGHT] * count(cards & BOWERS) + POINTS[_ACE] * count(cards & ACES)
    middle = POINTS[_TEN] * count(cards & TENS) + POINTS[_KING] * count(cards & KINGS)
    low = POINTS[_QUEEN] * count(cards & QUEENS) + POINTS[_JACK] * count(cards & JACKS)
    return high + middle + low


@kernel
def suit_cards(suit: int) -> int:
    """Every place in a suit: 0 to 2 are the plain suits, 3 is trumps."""
    return _FIRST_SUIT << LANE * suit % WORD


@kernel
def same_suit(card: int) -> int:
    """Every place in this card's suit. The left bower's suit is trumps."""
    return suit_cards(suit_of(card))
