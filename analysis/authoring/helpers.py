"""What authors of strategies need in either game. It works in compiled code and plain Python."""

from collections.abc import Iterator

import numba

from simcore.bits import NO_CARD, bit, count, first, holds, last, rest
from simcore.cards import rank_of, suit_of
from simcore.parameters import Parameter
from simcore.rng import random_below, random_card, random_fraction

__all__ = [
    "NO_CARD",
    "Parameter",
    "bit",
    "count",
    "each",
    "first",
    "holds",
    "last",
    "random_below",
    "random_card",
    "random_fraction",
    "rank_of",
    "suit_of",
]


@numba.njit
def each(cards: int) -> Iterator[int]:
    """The cards of a set, for a `for` loop."""
    while cards:
        yield first(cards)
        cards = rest(cards)
