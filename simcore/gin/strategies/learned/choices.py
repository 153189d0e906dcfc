"""A turn's discards on their way through a network: into lanes, and the best of them out."""

from math import inf
from typing import Any

from simcore.bits import count, first, rest, when
from simcore.cards import DECK, LANE
from simcore.evaluator import Weights, finish_shelf, outputs_of
from simcore.gin.view import View
from simcore.hints import either
from simcore.jit import kernel
from simcore.lanes import in_any_lane, one_to_a_lane

NO_DISCARD = LANE - 1
"""A bit that is no card. Among the discards to be weighed, it is a draw from the stock."""
PLAYING_ON, KNOCKING = range(2)
"""A network's first outputs."""


@kernel
def next_few(view: View, hand: int, cards: int) -> tuple[int, int, int]:
    """In lanes, what the first of these discards keep and throw. Then the other discards."""
    several = one_to_a_lane(cards)
    thrown = several & DECK
    kept = either(several ^ thrown, view.hand, when(thrown != 0, hand ^ thrown))
    return kept, thrown, cards ^ in_any_lane(several)


@kernel
def leaving_at_most(most: int, deadwood: int, thrown: int) -> int:
    """One set, of those discards in lanes that leave no more deadwood."""
    return in_any_lane(when(deadwood <= most, thrown))


@kernel
def best_on_shelf(
    weights: Weights,
    shelf: Any,
    cards: int,
    may_knock: int,
    has_gin: int,
    boldness: float,
    drawing: int,
    favoured: int,
) -> tuple[int, float, float]:
    """The best of these discards, with its values for playing on and for knocking.

    One that is not open is -inf. `drawing` is the output that values a draw from the stock.
    Of equal discards the first is best, unless one is `favoured`.
    """
    moves = count(cards)
    finish_shelf(weights, shelf, moves)
    best, highest = (first(cards), -inf, -inf), -inf
    for move in range(moves):
        card, cards = first(cards), rest(cards)
        outputs = outputs_of(weights, shelf, move)
        playing_on = outputs[drawing] if card == NO_DISCARD else outputs[PLAYING_ON]
        playing_on = -inf if has_gin >> card & 1 else playing_on
        knocking = outputs[KNOCKING] + boldness if may_knock >> card & 1 else -inf
        worth = max(playing_on, knocking)
        if (worth > highest) | (card == favoured) & (worth == highest):
            best, highest = (card, playing_on, knocking), worth
    return best
