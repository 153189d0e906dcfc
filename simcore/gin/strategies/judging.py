"""Choosing moves by a value network. Values are in the network's own units."""

from math import inf

from simcore.bits import NO_CARD, bit, count, first, holds, rest
from simcore.gin.melds import (
    best_discards,
    melding_cards,
    top_value,
    total_value,
    unmelded,
    value,
    worth_at_least,
)
from simcore.gin.strategies.features import choice, idle_cards, spare_cards
from simcore.gin.strategies.network import begin, finish
from simcore.gin.strategies.reading import neighbours
from simcore.gin.view import View, unseen
from simcore.hints import either
from simcore.jit import kernel
from simcore.networks import Units, Weights

_FEW_LOOSE = 4
_LOW = 2
_FAR_BELOW = 4
_WORTH_SWAPPING = 5


@kernel
def _values(
    view: View, weights: Weights, begun: Units, kept: int, card: int
) -> tuple[float, float]:
    loose = unmelded(kept)
    playing_on, knocking = finish(weights, begun, choice(view, kept, loose, card))
    may_knock = (card != NO_CARD) & (total_value(loose) <= view.knock_limit)
    return playing_on if loose or not may_knock else -inf, knocking if may_knock else -inf


@kernel
def judge(
    view: View, weights: Weights, facts: tuple[int, ...], kept: int, card: int
) -> tuple[float, float]:
    """The values of playing on and of knocking; -inf for one that is not open."""
    return _values(view, weights, begin(weights, facts), kept, card)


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
def best_discard(
    view: View, weights: Weights, facts: tuple[int, ...], hand: int, cards: int, enough: float
) -> tuple[int, float]:
    """The best card and its value, or the first whose value is more than enough."""
    best, highest, begun = first(cards), -inf, begin(weights, facts)
    while cards:
        card, cards = first(cards), rest(cards)
        worth = max(_values(view, weights, begun, hand ^ bit(card), card))
        best, highest = either(worth > highest, card, best), max(worth, highest)
        if worth > enough:
            break
    return best, highest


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
    return judge(view, weights, facts, view.hand, NO_CARD)[0]
