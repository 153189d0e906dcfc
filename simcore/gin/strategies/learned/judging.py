"""How `expert` chooses moves by its value network. Values are in the network's own units."""

from math import inf

from simcore.bits import bit, count, first, holds, rest, when
from simcore.cards import DECK, LANE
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
from simcore.gin.strategies.learned.features import (
    CHOICE_FEATURES,
    SITUATION_FEATURES,
    choice,
    idle_cards,
    spare_cards,
)
from simcore.gin.view import View, unseen
from simcore.hints import either
from simcore.jit import kernel, kernel_apart
from simcore.lanes import WIDTH, in_lane, one_to_a_lane
from simcore.networks import Shape

SHAPE = Shape("gin-expert", SITUATION_FEATURES + 1 + CHOICE_FEATURES, 0, (32, 16, 2))
_weights = weights_at(SHAPE)

_FEW_LOOSE = 4
NO_DISCARD = LANE - 1
"""A bit that is no card. Among the discards to be weighed, it is a draw from the stock."""
_LOW = 2
_FAR_BELOW = 4
_WORTH_SWAPPING = 5


@kernel
def candidates(view: View, hand: int, allowed: int) -> int:
    """The discards worth judging. Leaving out the hopeless ones is what makes it fast."""
    leanest = best_discards(hand, allowed)
    left = unmelded(hand ^ bit(first(leanest)))
    if not left:
        return bit(first(leanest))
    loose, knocking = unmelded(hand), leanest if total_value(left) <= view.knock_limit else 0
    if count(loose) <= _FEW_LOOSE:
        return (
            knocking | (loose | spare_cards(hand ^ loose) & neighbours(loose)) & allowed or leanest
        )
    idle = idle_cards(loose, unseen(view)) & allowed
    top = top_value(idle or loose & allowed)
    higher = worth_at_least(loose & allowed, top + 1)
    return knocking | higher | worth_at_least(idle or loose & allowed, top - _FAR_BELOW) or leanest


@kernel_apart
def weigh(view: View, facts: tuple[int, ...], hand: int, cards: int) -> tuple[int, float, float]:
    """The best of these discards, with its values for playing on and for knocking.

    One that is not open is -inf. A draw from the stock must only be as good as a take.
    """
    weights = _weights(network_address(view))
    begun, shelf = begin(weights, facts, ()), new_shelf(weights)
    left, moves, may_knock, has_gin = cards, 0, 0, 0
    while left:
        several = one_to_a_lane(left)
        thrown = several & DECK
        kept = either(several ^ thrown, view.hand, hand ^ thrown)
        loose = unmelded(kept)
        amounts, points = side_by_side(choice(view, kept, loose, thrown)), total_value(loose)
        for lane in range(min(count(left), WIDTH)):
            shelve(weights, shelf, moves, begun, of_lane(amounts, lane), ())
            may_knock |= when(in_lane(points, lane) <= view.knock_limit, bit(first(left)))
            has_gin |= when(in_lane(points, lane) == 0, bit(first(left)))
            left, moves = rest(left), moves + 1
    finish_shelf(weights, shelf, moves)
    best, highest = (first(cards), -inf, -inf), -inf
    for move in range(moves):
        card, cards = first(cards), rest(cards)
        drawing, outputs = card == NO_DISCARD, outputs_of(weights, shelf, move)
        playing_on = outputs[0] if drawing | (has_gin >> card & 1 == 0) else -inf
        knocking = outputs[1] if (may_knock & DECK) >> card & 1 else -inf
        worth = max(playing_on, knocking)
        if (worth > highest) | drawing & (worth == highest):
            best, highest = (card, playing_on, knocking), worth
    return best


@kernel
def tempting(view: View) -> bool:
    """Whether the upcard is worth judging: it melds, or is low and could replace a high card."""
    if holds(melding_cards(view.hand), view.upcard):
        return True
    loose = unmelded(view.hand)
    gain = top_value(loose) - value(view.upcard)
    low = value(view.upcard) <= _LOW or view.deadwood - gain <= view.knock_limit
    return low and gain >= _WORTH_SWAPPING
