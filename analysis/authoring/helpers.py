"""What authors of strategies need in either game. It works in compiled code and plain Python."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numba

from analysis.authoring.arguments import Checks, Kind, set_among
from simcore import bits, decisions, rng
from simcore.bits import TOP_BIT
from simcore.parameters import BASE_DECISION

_LARGEST = (1 << TOP_BIT) - 1
_MOST_CHOICES = 1 << 31

SET = set_among(_LARGEST)
ANY_SET = Kind("a set of cards", f"~{_LARGEST} <= {{0}} <= {_LARGEST}")
"""For a set that is only intersected, and so may be a complement, such as `~view.hand`."""
SOME_CARDS = Kind("a set of one card or more", f"0 < {{0}} <= {_LARGEST}")
# A neighbour such as `card - 2` or `card + 16` may fall off the pack, and is then not held.
_NEAR_A_CARD = Kind("a card", f"-{TOP_BIT} <= {{0}} <= {2 * TOP_BIT}")

_checked = Checks(
    __name__,
    card=Kind("a card", f"0 <= {{0}} < {TOP_BIT}"),
    cards=SET,
    limit=Kind(f"a whole number from 1 to {_MOST_CHOICES:,}", f"0 < {{0}} <= {_MOST_CHOICES}"),
    source=Kind("the view", fields=frozenset({"rng"})),
)

_IN_A_DECISION = Kind(
    "the view that a function marked with replaces was given",
    f"{{0}}['settings'][{BASE_DECISION}] != 0",
    frozenset({"settings"}),
)

base_move = _checked(decisions.base_move, view=_IN_A_DECISION)
bit = _checked(bits.bit)
count = _checked(bits.count)
first = _checked(bits.first, cards=SOME_CARDS)
holds = _checked(bits.holds, cards=ANY_SET, card=_NEAR_A_CARD)
last = _checked(bits.last)
random_below = _checked(rng.random_below)
random_card = _checked(rng.random_card, cards=SOME_CARDS)
random_fraction = _checked(rng.random_fraction)


@_checked
@numba.njit
def each(cards: int) -> Iterator[int]:
    """The cards of a set, for a `for` loop."""
    while cards:
        yield bits.first(cards)
        cards = bits.rest(cards)


if not TYPE_CHECKING:  # which would take a computed list for an empty one
    __all__ = _checked.names
