"""Facts about the cards held in one suit, looked up by their pattern of bits for speed."""

import numpy as np

from simcore.cards import LANE
from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.pack import ACES, KINGS, LEFT_BOWER, RIGHT_BOWER, TENS, TRUMP_LANE

RANKS = RIGHT_BOWER % LANE + 1
_PATTERNS = np.arange(1 << RANKS)
_LENGTH = np.bitwise_count(_PATTERNS)
_RIGHT, _LEFT = 1 << RIGHT_BOWER % LANE, 1 << LEFT_BOWER % LANE

HONOURS = 4
"""Which of a suit's two best cards are held: the bowers in trumps, else the ace and the ten."""


def holding(*ranks: int) -> Array:
    """By pattern, a binary digit for whether each of these ranks is held."""
    digits = np.zeros_like(_PATTERNS)
    for rank in ranks:
        digits = 2 * digits + (_PATTERNS & rank != 0)
    return digits.astype(np.uint8)


def lengths(kinds: int) -> Array:
    """By pattern, how many cards are held. The last of the kinds also stands for more."""
    return np.minimum(_LENGTH, kinds - 1).astype(np.uint8)


HONOURS_HELD = np.array([holding(ACES, TENS), holding(_RIGHT, _LEFT)])
"""By whether the suit is trumps, and pattern."""
TOP_TRUMPS = holding(_RIGHT, _LEFT, ACES, TENS)
TOP_PLAIN = holding(ACES, TENS, KINGS)


def shapes(kinds: int) -> Array:
    """By whether the suit is trumps, and pattern: its honours and its length in one number."""
    return HONOURS_HELD * kinds + lengths(kinds)


@kernel
def pattern(cards: int, suit: int) -> int:
    """One suit of the cards, as a bit per rank."""
    return (cards >> LANE * suit) & ((1 << RANKS) - 1)


@kernel
def trump_pattern(cards: int) -> int:
    return pattern(cards, TRUMP_LANE)
