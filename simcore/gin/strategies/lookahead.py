"""The style of MARJJ, by the team that won EAAI-21: look one draw ahead, and play for gin."""

from math import inf
from typing import Any

from numba import types
from numba.extending import intrinsic

from simcore.bits import NO_CARD, bit, count, first, holds, rest
from simcore.engine import BuiltIn
from simcore.gin.melds import (
    best_discards,
    deadwood,
    deadwood_after_discard,
    deadwood_after_draw,
    melding_cards,
    top_value,
    unmelded,
    value,
    worth_at_least,
)
from simcore.gin.neighbours import adjacent, set_mates
from simcore.gin.strategies.simple import fresh_discards
from simcore.gin.view import View, unseen
from simcore.jit import kernel
from simcore.numba_insides import cgutils
from simcore.parameters import Parameters

_PARAMETERS = Parameters()
_add = _PARAMETERS.add
WITHIN = _add("within", 5, 0, 9, "Consider unmelded cards this close in value to the highest.")
DRAWS = _add("draws", 7, 1, 15, "How many of the best next draws to average.")
FUTURE = _add("future", 18.0, 0, 50, "Weight of that average in the first turn.")
FADE = _add("fade", 0.9, 0.5, 1, "The share of that weight that is left after each turn.")
COMPLETES = _add("completes", 20.0, 0, 50, "Cost of a discard that melds with cards they took.")
NEIGHBOUR = _add("neighbour", 4.0, 0, 20, "Cost of each neighbour of a discard that they took.")
DEAD_NEIGHBOUR = _add(
    "dead_neighbour", 6.0, 0, 20, "Worth of a neighbour in the pile; twice if they threw it."
)
KNOCK_TURNS = _add("knock_turns", 3, 0, 15, "Knock in so many first turns; then play for gin.")

_DEADWOODS = 101


@intrinsic
def _counters(typing_context: Any) -> Any:
    """A zeroed byte for each deadwood, on the caller's stack, since kernels cannot allocate."""

    def generate(context: Any, ir: Any, signature: Any, args: Any) -> Any:
        counters = cgutils.alloca_once(ir, context.get_data_type(types.uint8), _DEADWOODS)
        cgutils.memset(ir, counters, context.get_constant(types.intp, _DEADWOODS), 0)
        return counters

    return types.CPointer(types.uint8)(), generate


@kernel
def take(view: View) -> bool:
    if holds(unmelded(view.hand | bit(view.upcard)), view.upcard):
        return False
    return deadwood_after_draw(view.hand, view.upcard) < view.deadwood


@kernel
def _mean_of_best_draws(view: View, kept: int) -> float:
    """The mean of the lowest deadwoods that one draw of an unseen card could reach."""
    wanted, now = min(int(view.settings[DRAWS]), count(unseen(view))), deadwood(kept)
    reached = _counters()
    melding = unseen(view) & melding_cards(kept)
    # A card that melds with nothing can only replace the best discard.
    of_nine = deadwood_after_discard(kept, kept)
    others = unseen(view) ^ melding
    while others:
        card, others = first(others), rest(others)
        reached[min(of_nine + value(card), now)] += 1
    while melding:
        card, melding = first(melding), rest(melding)
        reached[min(deadwood_after_draw(kept, card), now)] += 1
    total, left, level = 0, wanted, 0
    while left:
        taken = min(left, int(reached[level]))
        total, left, level = total + taken * level, left - taken, level + 1
    return total / wanted


@kernel
def _danger(view: View, card: int) -> float:
    settings, near = view.settings, set_mates(card) | adjacent(bit(card))
    completes = holds(melding_cards(view.their_known), card) * settings[COMPLETES]
    dead = count(near & view.pile) + count(near & view.their_discards)
    out_of_play = dead * settings[DEAD_NEIGHBOUR]
    return completes + count(near & view.their_known) * settings[NEIGHBOUR] - out_of_play


@kernel
def _would_knock(view: View, left: int) -> bool:
    return left == 0 or (left <= view.knock_limit and view.turn <= view.settings[KNOCK_TURNS])


@kernel
def discard(view: View) -> int:
    allowed = fresh_discards(view)
    leanest, loose = first(best_discards(view.hand, allowed)), unmelded(view.hand) & allowed
    if not loose or _would_knock(view, deadwood(view.hand ^ bit(leanest))):
        return leanest
    candidates = worth_at_least(loose, top_value(loose) - int(view.settings[WITHIN]))
    future = view.settings[FUTURE] * view.settings[FADE] ** (view.turn - 1)
    best, lowest = NO_CARD, inf
    while candidates:
        card, candidates = first(candidates), rest(candidates)
        kept = view.hand ^ bit(card)
        cost = deadwood(kept) + future * _mean_of_best_draws(view, kept) + _danger(view, card)
        if cost < lowest:
            best, lowest = card, cost
    return best


@kernel
def knock(view: View) -> bool:
    return _would_knock(view, view.deadwood)


LOOKAHEAD = BuiltIn(
    "The style of MARJJ, from the EAAI-21 contest: looks one draw ahead, and plays for gin.",
    (take, discard, knock),
    _PARAMETERS,
)
