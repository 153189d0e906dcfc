"""The strongest fast strategy: a network that plays for the sheet, and reads the opponent."""

from math import inf
from typing import Any

from simcore.bits import NO_CARD, bit, count, first, holds, last, rest
from simcore.engine import BuiltIn
from simcore.evaluator import begin, network_address, weights_at
from simcore.gin.melds import (
    best_discards,
    melding_cards,
    top_value,
    unmelded,
    value,
    worth_at_least,
)
from simcore.gin.neighbours import neighbours
from simcore.gin.strategies.learned.choices import KNOCKING, NO_DISCARD, PLAYING_ON, weighing
from simcore.gin.strategies.learned.features import idle_cards, spare_cards
from simcore.gin.strategies.learned.master_features import (
    AMOUNTS,
    LAYOUT,
    SELDOM,
    key_of_turn,
    move_amounts,
    move_rows,
    situation_amounts,
    situation_rows,
)
from simcore.gin.strategies.learned.notes import card_is_noted, note, noted
from simcore.gin.strategies.learned.stakes import PARAMETERS
from simcore.gin.strategies.simple import fresh_discards
from simcore.gin.view import View, unseen
from simcore.jit import kernel, kernel_apart
from simcore.networks import Shape
from simcore.parameters import GROWN

BOLDNESS = PARAMETERS.add("boldness", 0.0, -20, 20, "Lean towards knocking; below 0, away from it.")

DRAWING = KNOCKING + 1
OUTPUTS = PLAYING_ON, KNOCKING, DRAWING
"""Only the gaps between the values of one turn's moves mean anything."""
_FIRST_SHAPE = Shape("gin-master", 104, 67, (48, 16, len(OUTPUTS)))
SHAPE = Shape("gin-master-2", AMOUNTS, LAYOUT.rows, (48, 32, len(OUTPUTS)), earlier=_FIRST_SHAPE)
_weights = weights_at(SHAPE, SELDOM)

_FEW_LOOSE, _FAR_BELOW = 5, 4
_LOW, _WORTH_SWAPPING, _PAIRS_DRAWS = 3, 3, 2


@kernel
def candidates(view: View, hand: int, allowed: int) -> int:
    """The discards worth judging. Leaving out the hopeless ones is what makes it fast."""
    leanest = best_discards(hand, allowed)
    left = unmelded(hand ^ bit(first(leanest)))
    if not left:
        return bit(first(leanest))
    loose = unmelded(hand)
    if count(loose) <= _FEW_LOOSE:
        return leanest | (loose | spare_cards(hand ^ loose) & neighbours(loose)) & allowed
    top = top_value(idle_cards(loose, unseen(view)) & allowed or loose & allowed)
    return leanest | worth_at_least(loose & allowed, top - _FAR_BELOW)


@kernel
def _is_cheap(view: View) -> bool:
    """The first upcard is a free turn for the dealer, and the other player can deny that."""
    loose = unmelded(view.hand)
    added = melding_cards(loose | bit(view.upcard)) & ~melding_cards(loose) & unseen(view)
    return view.seat == view.dealer or count(added) >= _PAIRS_DRAWS


@kernel
def tempting(view: View) -> bool:
    """Whether the upcard is worth judging: it melds, is cheap, or could replace a higher card."""
    if holds(melding_cards(view.hand), view.upcard):
        return True
    if view.turns == 0 and not view.settings[GROWN] and _is_cheap(view):
        return True
    gain = top_value(unmelded(view.hand)) - value(view.upcard)
    if view.deadwood - gain <= view.knock_limit:
        return gain > 0
    return value(view.upcard) <= _LOW and gain >= _WORTH_SWAPPING


@kernel
def _move_inputs(view: View, kept: int, loose: int, points: int, thrown: int) -> tuple[Any, Any]:
    return move_amounts(view, kept, loose, thrown), move_rows(points, thrown)


_best_of = weighing(_move_inputs, DRAWING, favoured=NO_CARD)


@kernel_apart
def weigh(view: View, hand: int, cards: int) -> tuple[int, float, float]:
    weights = _weights(network_address(view))
    begun = begin(weights, situation_amounts(view), situation_rows(view))
    return _best_of(view, weights, begun, hand, cards, view.settings[BOLDNESS])


@kernel
def discards_after_taking(view: View) -> tuple[int, int]:
    """The eleven cards, and the candidates among them."""
    hand = view.hand | bit(view.upcard)
    return hand, candidates(view, hand, view.hand)


@kernel
def take(view: View) -> bool:
    if not tempting(view):
        return False
    hand, cards = discards_after_taking(view)
    if holds(melding_cards(view.hand), view.upcard):
        # The leanest discard alone mostly shows that a melding card is worth taking.
        leanest = last(best_discards(hand, cards))
        if weigh(view, hand, bit(leanest) | bit(NO_DISCARD))[0] == leanest:
            return True
    return weigh(view, hand, cards | bit(NO_DISCARD))[0] != NO_DISCARD


@kernel
def discard(view: View) -> int:
    cards = candidates(view, view.hand, fresh_discards(view))
    if not rest(cards):
        return first(cards)
    best = weigh(view, view.hand, cards)
    if best[2] > -inf:
        note(view, key_of_turn(view, view.hand), cards, best)
    return best[0]


@kernel
def knock(view: View) -> bool:
    if not view.deadwood:
        return True
    hand = view.hand | bit(view.upcard)
    if card_is_noted(view, key_of_turn(view, hand), view.upcard):
        _, playing_on, knocking = noted(view)
    else:
        _, playing_on, knocking = weigh(view, hand, bit(view.upcard))
    return knocking > playing_on


MASTER = BuiltIn(
    "The strongest fast player: a network that weighs each way to end a hand by the sheet.",
    (take, discard, knock),
    PARAMETERS,
    SHAPE,
)
