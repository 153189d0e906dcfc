"""How `expert` chooses moves by its value network. Values are in the network's own units."""

from math import inf

from simcore.bits import bit, count, first, holds, rest
from simcore.cards import DECK, LANE
from simcore.evaluator import Weights, evaluator, of_lane, side_by_side
from simcore.gin.melds import (
    best_discards,
    deadwood,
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
begin, finish = evaluator(SHAPE)

_FEW_LOOSE = 4
_NO_DISCARD = 1 << (LANE - 1)  # a bit that is no card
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


@kernel
def _open_values(view: View, outputs: tuple[float, float], points: int) -> tuple[float, float]:
    """Of playing on and of knocking with this deadwood; -inf for one that is not open."""
    playing_on, knocking = outputs
    return playing_on if points else -inf, knocking if points <= view.knock_limit else -inf


@kernel_apart
def _weigh(
    view: View, weights: Weights, facts: tuple[int, ...], hand: int, cards: int, enough: float
) -> tuple[int, float, tuple[float, float]]:
    """`best_discard`, and the network's outputs for the last card that it judged.

    All three decisions share this one copy, so that it stays in the processor's cache.
    """
    best, highest, begun = first(cards), -inf, begin(weights, facts, ())
    outputs = -inf, -inf
    while cards:
        thrown = one_to_a_lane(cards & DECK)
        kept = hand ^ thrown
        loose = unmelded(kept)
        inputs, points = side_by_side(choice(view, kept, loose, thrown)), total_value(loose)
        for lane in range(min(count(cards), WIDTH)):
            card, cards = first(cards), rest(cards)
            outputs = finish(weights, begun, of_lane(inputs, lane), ())
            worth = max(_open_values(view, outputs, in_lane(points, lane)))
            best, highest = either(worth > highest, card, best), max(worth, highest)
            if worth > enough:
                return best, highest, outputs
    return best, highest, outputs


@kernel
def best_discard(
    view: View, weights: Weights, facts: tuple[int, ...], hand: int, cards: int, enough: float
) -> tuple[int, float]:
    """The best card and its value, or the first whose value is more than enough."""
    return _weigh(view, weights, facts, hand, cards, enough)[:2]


@kernel
def judge(
    view: View, weights: Weights, facts: tuple[int, ...], kept: int, card: int
) -> tuple[float, float]:
    """The values of playing on and of knocking, after throwing this card."""
    outputs = _weigh(view, weights, facts, kept | bit(card), bit(card), inf)[2]
    return _open_values(view, outputs, deadwood(kept))


@kernel
def tempting(view: View) -> bool:
    """Whether the upcard is worth judging: it melds, or is low and could replace a high card."""
    if holds(melding_cards(view.hand), view.upcard):
        return True
    loose = unmelded(view.hand)
    gain = top_value(loose) - value(view.upcard)
    low = value(view.upcard) <= _LOW or view.deadwood - gain <= view.knock_limit
    return low and gain >= _WORTH_SWAPPING


@kernel
def value_of_taking(view: View, weights: Weights, facts: tuple[int, ...], enough: float) -> float:
    hand = view.hand | bit(view.upcard)
    return best_discard(view, weights, facts, hand, candidates(view, hand, view.hand), enough)[1]


@kernel
def value_of_drawing(view: View, weights: Weights, facts: tuple[int, ...]) -> float:
    return _weigh(view, weights, facts, view.hand, _NO_DISCARD, inf)[2][0]
