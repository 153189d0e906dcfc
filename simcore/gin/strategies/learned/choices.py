"""A turn's discards on their way through a network: into lanes, and the best of them out."""

from math import inf
from typing import Any

from simcore.bits import count, first, rest, when
from simcore.branchless import either
from simcore.cards import DECK, LANE
from simcore.evaluator import Weights, finish_shelf, new_shelf, outputs_of, shelve
from simcore.gin.melds import total_value, unmelded
from simcore.gin.view import View
from simcore.jit import kernel
from simcore.lanes import in_any_lane, one_to_a_lane

NO_DISCARD = LANE - 1
"""A bit that is no card. Among the discards to be weighed, it is a draw from the stock."""
PLAYING_ON, KNOCKING = range(2)
"""A network's first outputs."""


@kernel
def _next_few(view: View, hand: int, cards: int) -> tuple[int, int, int]:
    """In lanes, what the first of these discards keep and throw. Then the other discards."""
    several = one_to_a_lane(cards)
    thrown = several & DECK
    kept = either(several ^ thrown, view.hand, when(thrown != 0, hand ^ thrown))
    return kept, thrown, cards ^ in_any_lane(several)


def weighing(move_inputs: Any, drawing: int, favoured: int) -> Any:
    """The kernel that puts discards to a network. `move_inputs` gives their amounts and rows.

    `drawing` is the output that values a draw from the stock. Of equal discards the first is best,
    unless one is `favoured`.
    """

    @kernel
    def best_of(
        view: View, weights: Weights, begun: Any, hand: int, cards: int, boldness: float
    ) -> tuple[int, float, float]:
        """The best one, with its values for playing on and for knocking: -inf if not open."""
        shelf, left, may_knock, has_gin = new_shelf(weights), cards, 0, 0
        while left:
            kept, thrown, later = _next_few(view, hand, left)
            loose = unmelded(kept)
            points = total_value(loose)
            amounts, rows = move_inputs(view, kept, loose, points, thrown)
            shelve(weights, shelf, count(cards ^ left), count(left ^ later), begun, amounts, rows)
            may_knock |= in_any_lane(when(points <= view.knock_limit, thrown))
            has_gin |= in_any_lane(when(points <= 0, thrown))
            left = later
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

    return best_of
