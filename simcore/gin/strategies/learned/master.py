"""The strongest fast strategy: a network that plays for the sheet, and reads the opponent."""

from math import inf

from simcore.bits import bit, count, first, holds, rest, when
from simcore.cards import DECK
from simcore.engine import BuiltIn
from simcore.evaluator import (
    begin,
    finish_shelf,
    network_address,
    new_shelf,
    of_lane,
    outputs_of,
    shelve,
    side_by_side,
    weights_at,
)
from simcore.gin.melds import (
    best_discards,
    melding_cards,
    top_value,
    total_value,
    unmelded,
    value,
    worth_at_least,
)
from simcore.gin.neighbours import neighbours
from simcore.gin.strategies.learned.features import idle_cards, spare_cards
from simcore.gin.strategies.learned.judging import NO_DISCARD
from simcore.gin.strategies.learned.master_features import (
    AMOUNTS,
    LAYOUT,
    move_amounts,
    move_rows,
    situation_amounts,
    situation_rows,
)
from simcore.gin.strategies.learned.stakes import PARAMETERS
from simcore.gin.strategies.simple import fresh_discards
from simcore.gin.view import View, unseen
from simcore.hints import either
from simcore.jit import kernel, kernel_apart
from simcore.lanes import WIDTH, in_lane, one_to_a_lane
from simcore.networks import Shape

BOLDNESS = PARAMETERS.add("boldness", 0.0, -20, 20, "Lean towards knocking; below 0, away from it.")

PLAYING_ON, KNOCKING, DRAWING = OUTPUTS = range(3)
"""Only the gaps between the values of one turn's moves mean anything."""
SHAPE = Shape("gin-master", AMOUNTS, LAYOUT.rows, (48, 16, len(OUTPUTS)))
_weights = weights_at(SHAPE)

_FEW_LOOSE, _FAR_BELOW = 5, 4
_LOW, _WORTH_SWAPPING = 3, 3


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
def tempting(view: View) -> bool:
    """Whether the upcard is worth judging: it melds, or is low and could replace a higher card."""
    if holds(melding_cards(view.hand), view.upcard):
        return True
    gain = top_value(unmelded(view.hand)) - value(view.upcard)
    if view.deadwood - gain <= view.knock_limit:
        return gain > 0
    return value(view.upcard) <= _LOW and gain >= _WORTH_SWAPPING


@kernel_apart
def weigh(view: View, hand: int, cards: int) -> tuple[int, float, float]:
    """The best of these discards, with its values for playing on and for knocking.

    One that is not open is -inf.
    """
    weights = _weights(network_address(view))
    begun, shelf = begin(weights, situation_amounts(view), situation_rows(view)), new_shelf(weights)
    left, moves, may_knock, has_gin = cards, 0, 0, 0
    while left:
        several = one_to_a_lane(left)
        thrown = several & DECK
        kept = either(several ^ thrown, view.hand, hand ^ thrown)
        loose = unmelded(kept)
        amounts, deadwoods = (
            side_by_side(move_amounts(view, kept, loose, thrown)),
            total_value(loose),
        )
        for lane in range(min(count(left), WIDTH)):
            card, points = first(left), in_lane(deadwoods, lane)
            shelve(weights, shelf, moves, begun, of_lane(amounts, lane), move_rows(points, card))
            may_knock |= when(points <= view.knock_limit, bit(card) & DECK)
            has_gin |= when(points == 0, bit(card) & DECK)
            left, moves = rest(left), moves + 1
    finish_shelf(weights, shelf, moves)
    best, highest = (first(cards), -inf, -inf), -inf
    for move in range(moves):
        card, cards = first(cards), rest(cards)
        outputs = outputs_of(weights, shelf, move)
        playing_on = outputs[DRAWING] if card == NO_DISCARD else outputs[PLAYING_ON]
        playing_on = -inf if has_gin >> card & 1 else playing_on
        knocking = outputs[KNOCKING] + view.settings[BOLDNESS] if may_knock >> card & 1 else -inf
        if max(playing_on, knocking) > highest:
            best, highest = (card, playing_on, knocking), max(playing_on, knocking)
    return best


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
    return weigh(view, hand, cards | bit(NO_DISCARD))[0] != NO_DISCARD


@kernel
def discard(view: View) -> int:
    cards = candidates(view, view.hand, fresh_discards(view))
    return weigh(view, view.hand, cards)[0] if rest(cards) else first(cards)


@kernel
def knock(view: View) -> bool:
    if not view.deadwood:
        return True
    _, playing_on, knocking = weigh(view, view.hand | bit(view.upcard), bit(view.upcard))
    return knocking > playing_on


MASTER = BuiltIn(
    "The strongest fast player: a network that weighs each way to end a hand by the sheet.",
    (take, discard, knock),
    PARAMETERS,
    SHAPE,
)
