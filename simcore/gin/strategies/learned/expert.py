"""A small value network that plays the hand well, and hardly looks at the sheet."""

from math import inf
from typing import Any

from simcore.bits import NO_CARD, bit, count, first, holds, rest
from simcore.engine import BuiltIn
from simcore.evaluator import begin, network_address, weights_at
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
from simcore.gin.rules import DEAD_STOCK
from simcore.gin.strategies.learned.choices import NO_DISCARD, PLAYING_ON, weighing
from simcore.gin.strategies.learned.features import (
    CHOICE_FEATURES,
    SELDOM_IN_CHOICE,
    SITUATION_FEATURES,
    choice,
    idle_cards,
    situation,
    spare_cards,
)
from simcore.gin.strategies.learned.notes import best_is_noted, card_is_noted, note, noted, turn_key
from simcore.gin.strategies.simple import fresh_discards
from simcore.gin.view import View, off_the_board, points_to_close, unseen
from simcore.jit import kernel, kernel_apart
from simcore.networks import Shape
from simcore.parameters import Parameters

_PARAMETERS = Parameters()
_add = _PARAMETERS.add
WIN_WORTH = _add("win_worth", 0.75, 0, 60, "Points that winning a hand is worth beyond its score.")
ENTRY_WORTH = _add("entry_worth", 0.7, 0, 2, "Share of the entry bonus added to win_worth.")
BOARD_WORTH = _add(
    "board_worth", 0.2, 0, 1, "Share of the shutout bonus added while one threatens."
)
CLOSING_WORTH = _add("closing_worth", 6.11, 0, 60, "Most that is added as I near the target.")
SAVING_WORTH = _add("saving_worth", 13.08, 0, 60, "Most that is added as the opponent nears it.")
NEAR = _add("near", 30.0, 1, 100, "Points from the target at which it counts as near.")
BOLDNESS = _add("boldness", -0.0248, -1, 1, "Lean towards knocking; below 0, towards playing on.")

SHAPE = Shape("gin-expert", SITUATION_FEATURES + 1 + CHOICE_FEATURES, 0, (32, 16, 2))
_weights = weights_at(SHAPE, SELDOM_IN_CHOICE)

_FEW_LOOSE = 4
_LOW = 2
_FAR_BELOW = 4
_WORTH_SWAPPING = 5
_MOST_WIN_WORTH = 60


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
def _move_inputs(view: View, kept: int, loose: int, _points: int, thrown: int) -> tuple[Any, Any]:
    return choice(view, kept, loose, thrown), ()


_best_of = weighing(_move_inputs, PLAYING_ON, favoured=NO_DISCARD)


@kernel_apart
def weigh(view: View, facts: tuple[int, ...], hand: int, cards: int) -> tuple[int, float, float]:
    """In the network's own units. A draw from the stock must only be as good as a take."""
    weights = _weights(network_address(view))
    return _best_of(view, weights, begin(weights, facts, ()), hand, cards, 0.0)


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
def _nearness(view: View, seat: int) -> float:
    return max(1 - points_to_close(view, seat) / view.settings[NEAR], 0.0)


@kernel
def _facts(view: View) -> tuple[int, ...]:
    """The sheet enters through one number: how much a won hand matters, against its points."""
    settings, rules = view.settings, view.rules
    worth = settings[WIN_WORTH] + settings[ENTRY_WORTH] * rules.entry_bonus
    worth += settings[BOARD_WORTH] * rules.shutout_bonus * off_the_board(view, view.seat)
    worth += settings[CLOSING_WORTH] * _nearness(view, view.seat)
    worth += settings[SAVING_WORTH] * _nearness(view, 1 - view.seat)
    return (*situation(view), int(min(worth, _MOST_WIN_WORTH)))


@kernel
def take(view: View) -> bool:
    if not tempting(view):
        return False
    hand = view.hand | bit(view.upcard)
    cards, facts = candidates(view, hand, view.hand), _facts(view)
    best = weigh(view, facts, hand, cards | bit(NO_DISCARD))
    if best[0] == NO_DISCARD:
        return False
    note(view, turn_key(view, hand, facts), cards, best)
    return True


@kernel
def discard(view: View) -> int:
    cards = candidates(view, view.hand, fresh_discards(view))
    if not rest(cards):
        return first(cards)
    facts = _facts(view)
    if view.upcard == NO_CARD and best_is_noted(view, turn_key(view, view.hand, facts), cards):
        return noted(view)[0]
    best = weigh(view, facts, view.hand, cards)
    if best[2] > -inf:
        note(view, turn_key(view, view.hand, facts), cards, best)
    return best[0]


@kernel
def knock(view: View) -> bool:
    if not view.deadwood:
        return True
    hand, facts = view.hand | bit(view.upcard), _facts(view)
    if card_is_noted(view, turn_key(view, hand, facts), view.upcard):
        _, playing_on, knocking = noted(view)
    else:
        _, playing_on, knocking = weigh(view, facts, hand, bit(view.upcard))
    if view.stock <= DEAD_STOCK:
        playing_on = min(playing_on, 0.0)
    return knocking + view.settings[BOLDNESS] > playing_on


EXPERT = BuiltIn(
    "Values every sensible move with a small network, fitted on play against a field.",
    (take, discard, knock),
    _PARAMETERS,
    SHAPE,
)
