"""Facts about the cards held in one suit, looked up by their pattern of bits for speed."""

from typing import Any

import numpy as np

from simcore.cards import FULL_LANE, LANE
from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.pack import ACES, KINGS, LEFT_BOWER, POINTS, RIGHT_BOWER, TENS, TRUMP_LANE

RANKS = RIGHT_BOWER % LANE + 1
_PATTERNS = np.arange(1 << RANKS)
_RIGHT, _LEFT = 1 << RIGHT_BOWER % LANE, 1 << LEFT_BOWER % LANE

HONOURS = 4
"""Which of a suit's two best cards are held: the bowers in trumps, else the ace and the ten."""
FEW, SOME, MANY, MOST = 3, 4, 6, 8  # how many different lengths are told apart
PLAIN, TRUMP = range(2)


def _holding(*ranks: int) -> Array:
    """By pattern, a binary digit for whether each of these ranks is held."""
    digits = np.zeros_like(_PATTERNS)
    for rank in ranks:
        digits = 2 * digits + (_PATTERNS & rank != 0)
    return digits


def _lengths(kinds: int) -> Array:
    """By pattern, how many cards are held. The last of the kinds also stands for more."""
    return np.minimum(np.bitwise_count(_PATTERNS), kinds - 1)


def _tabulate() -> Array:
    honours = np.array([_holding(ACES, TENS), _holding(_RIGHT, _LEFT)])
    top = np.array([_holding(ACES, TENS, KINGS), _holding(_RIGHT, _LEFT, ACES, TENS)])
    # A shape is the best cards held and the length, in one number.
    facts = {
        "honours": honours,
        "top_cards": top,
        "points": sum((_PATTERNS >> rank & 1) * POINTS[rank] for rank in range(RANKS)),
        "up_to_some": _lengths(SOME),
        "up_to_many": _lengths(MANY),
        "up_to_most": _lengths(MOST),
        "short_shape": honours * SOME + _lengths(SOME),
        "long_shape": honours * MANY + _lengths(MANY),
        "full_shape": top * MOST + _lengths(MOST),
    }
    table = np.zeros(honours.shape, [(name, np.uint8) for name in facts])
    for name, values in facts.items():
        table[name] = values
    return table


_HOLDINGS = _tabulate()


@kernel
def pattern(cards: int, suit: int) -> int:
    """One suit of the cards, as a bit per rank."""
    return (cards >> LANE * suit) & FULL_LANE


@kernel
def holding(trump: int, ranks: int) -> Any:
    """The facts of a pattern, in a PLAIN suit or as a TRUMP."""
    return _HOLDINGS[trump, ranks]


@kernel
def trumps_among(cards: int) -> Any:
    return holding(TRUMP, pattern(cards, TRUMP_LANE))
