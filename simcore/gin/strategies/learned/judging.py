"""How `expert` chooses moves by its value network. Values are in the network's own units."""

from simcore.bits import bit, count, first, holds
from simcore.evaluator import (
    begin,
    network_address,
    new_shelf,
    shelve,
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
from simcore.gin.strategies.learned.choices import (
    NO_DISCARD,
    PLAYING_ON,
    best_on_shelf,
    leaving_at_most,
    next_few,
)
from simcore.gin.strategies.learned.features import (
    CHOICE_FEATURES,
    SELDOM_IN_CHOICE,
    SITUATION_FEATURES,
    choice,
    idle_cards,
    spare_cards,
)
from simcore.gin.view import View, unseen
from simcore.jit import kernel, kernel_apart
from simcore.networks import Shape

SHAPE = Shape("gin-expert", SITUATION_FEATURES + 1 + CHOICE_FEATURES, 0, (32, 16, 2))
_weights = weights_at(SHAPE, SELDOM_IN_CHOICE)

_FEW_LOOSE = 4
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
    """As `best_on_shelf`. A draw from the stock must only be as good as a take."""
    weights = _weights(network_address(view))
    begun, shelf = begin(weights, facts, ()), new_shelf(weights)
    left, may_knock, has_gin = cards, 0, 0
    while left:
        kept, thrown, later = next_few(view, hand, left)
        loose = unmelded(kept)
        amounts, points = choice(view, kept, loose, thrown), total_value(loose)
        shelve(weights, shelf, count(cards ^ left), count(left ^ later), begun, amounts, ())
        may_knock |= leaving_at_most(view.knock_limit, points, thrown)
        has_gin |= leaving_at_most(0, points, thrown)
        left = later
    return best_on_shelf(weights, shelf, cards, may_knock, has_gin, 0.0, PLAYING_ON, NO_DISCARD)


@kernel
def tempting(view: View) -> bool:
    """Whether the upcard is worth judging: it melds, or is low and could replace a high card."""
    if holds(melding_cards(view.hand), view.upcard):
        return True
    loose = unmelded(view.hand)
    gain = top_value(loose) - value(view.upcard)
    low = value(view.upcard) <= _LOW or view.deadwood - gain <= view.knock_limit
    return low and gain >= _WORTH_SWAPPING
