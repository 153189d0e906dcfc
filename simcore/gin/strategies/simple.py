"""The baseline player of the EAAI-21 research contest."""

from simcore.bits import bit, holds
from simcore.engine import BuiltIn
from simcore.gin.melds import best_discards, melding_cards
from simcore.gin.rules import SEATS
from simcore.gin.view import View
from simcore.jit import kernel, kernel_apart
from simcore.rng import random_card


@kernel_apart
def _paired_with_drawn(view: View) -> int:
    """The cards that I have exchanged with the one just drawn, either way, and that one."""
    paired = 0
    for turn in range(view.turns % SEATS, view.turns, SEATS):
        pair = bit(view.drew[turn]) | bit(view.threw[turn])
        if holds(pair, view.drawn):
            paired |= pair
    return paired


@kernel
def fresh_discards(view: View) -> int:
    """The legal discards that repeat no pair of drawn and discarded card, which averts loops."""
    if not holds(view.my_discards, view.drawn):
        return view.legal
    return view.legal & ~_paired_with_drawn(view) or view.legal


@kernel
def take(view: View) -> bool:
    return holds(melding_cards(view.hand), view.upcard)


@kernel
def discard(view: View) -> int:
    return random_card(view, best_discards(view.hand, fresh_discards(view)))


@kernel
def knock(view: View) -> bool:
    return True


SIMPLE = BuiltIn(
    "The EAAI-21 baseline: takes what melds, keeps least deadwood, knocks as soon as it may.",
    (take, discard, knock),
)
