"""Rules of thumb that a card player knows, each with a weight or a threshold."""

from math import inf

from simcore.bits import NO_CARD, bit, count, first, holds, rest
from simcore.engine import BuiltIn
from simcore.gin.melds import (
    best_discards,
    deadwood_after_draw,
    melding_cards,
    total_value,
    unmelded,
    value,
)
from simcore.gin.neighbours import neighbours, ways_to_meld
from simcore.gin.strategies.simple import fresh_discards
from simcore.gin.view import View, off_the_board, points_to_close, unseen
from simcore.jit import kernel
from simcore.parameters import Parameters

_PARAMETERS = Parameters()
_add = _PARAMETERS.add
MELD_GAIN = _add("meld_gain", 1, -5, 10, "Take a card that melds if deadwood falls by this much.")
TAKE_LOW = _add("take_low", 1, 0, 10, "Highest value of a card taken just to reduce.")
TAKE_GAIN = _add("take_gain", 7, 1, 10, "Take a card to reduce only if deadwood falls so much.")
SPECULATE = _add("speculate", 0, 0, 10, "Turns in which a card may be taken on speculation.")
SPECULATE_DRAWS = _add("speculate_draws", 4, 1, 8, "Live draws that such a speculation must add.")
LOOSE_CARD = _add("loose_card", 1.0, 0, 10, "Cost of each unmelded card, beyond its points.")
LIVE_DRAW = _add("live_draw", 1.0, 0, 8, "Worth of each unseen card that would make a new meld.")
LIVE_POINTS = _add(
    "live_points", 0.2, 0, 1, "Further worth of a live draw, for each of its points."
)
HOPE = _add("hope", 0.95, 0.5, 1, "The share of live draws' worth that is left after each turn.")
DANGER = _add("danger", 0.3, 0, 3, "Cost of each way in which a discard could be melded.")
DANGER_TOOK = _add(
    "danger_took", 1.5, 0, 10, "Further cost of each way that uses a card they took."
)
SAFE_THREW = _add("safe_threw", 0.5, 0, 5, "Worth of each neighbour of a discard that they threw.")
SAFE_PASSED = _add("safe_passed", 0.3, 0, 5, "Worth of each neighbour that they passed.")
KNOCK_AT = _add("knock_at", 10, 0, 10, "Never knock with more deadwood; 0 plays for gin only.")
PATIENCE = _add("patience", 5, 0, 15, "My turns after which late_knock_at applies.")
LATE_KNOCK_AT = _add("late_knock_at", 4, 0, 10, "Most deadwood to knock with once patience ends.")
UNDERCUT_FEAR = _add(
    "undercut_fear", 1.0, 0, 5, "Lower late_knock_at by this for each upcard they hold."
)
LOW_STOCK = _add("low_stock", 2, 2, 31, "With so few cards in the stock, use knock_at again.")
GET_ON_BOARD = _add("get_on_board", False, 0, 1, "Use knock_at while a shutout threatens.")
CLOSE_WITHIN = _add("close_within", 5, 0, 40, "Use knock_at when so few points close a column.")


@kernel
def _live_draws(view: View, loose: int) -> int:
    return melding_cards(loose) & unseen(view)


@kernel
def _worth_speculating(view: View) -> bool:
    if view.turn > view.settings[SPECULATE]:
        return False
    loose = unmelded(view.hand)
    added = _live_draws(view, loose | bit(view.upcard)) & ~_live_draws(view, loose)
    return count(added) >= view.settings[SPECULATE_DRAWS]


@kernel
def take(view: View) -> bool:
    gain = view.deadwood - deadwood_after_draw(view.hand, view.upcard)
    if gain <= 0 and holds(view.my_discards, view.upcard):
        # Taking back my own discard for nothing is how endless exchanges start.
        return False
    if not holds(unmelded(view.hand | bit(view.upcard)), view.upcard):
        return gain >= view.settings[MELD_GAIN]
    reduces = value(view.upcard) <= view.settings[TAKE_LOW] and gain >= view.settings[TAKE_GAIN]
    return reduces or _worth_speculating(view)


@kernel
def _knock_threshold(view: View) -> float:
    settings = view.settings
    pressed = (
        view.stock <= settings[LOW_STOCK]
        or (settings[GET_ON_BOARD] != 0 and off_the_board(view, view.seat))
        or points_to_close(view, view.seat) <= settings[CLOSE_WITHIN]
    )
    if pressed or view.turn <= settings[PATIENCE]:
        return settings[KNOCK_AT]
    wary = settings[LATE_KNOCK_AT] - settings[UNDERCUT_FEAR] * count(view.their_known)
    return min(max(wary, 0.0), settings[KNOCK_AT])


@kernel
def _danger(view: View, card: int) -> float:
    settings, near = view.settings, neighbours(bit(card))
    ways = ways_to_meld(unseen(view) | view.their_known, card)
    known_ways = ways - ways_to_meld(unseen(view), card)
    threw = count(near & view.their_discards) * settings[SAFE_THREW]
    passed = count(near & view.their_passes) * settings[SAFE_PASSED]
    return ways * settings[DANGER] + known_ways * settings[DANGER_TOOK] - threw - passed


@kernel
def _cost_of_keeping(view: View, kept: int, hope: float) -> float:
    settings, loose = view.settings, unmelded(kept)
    draws = _live_draws(view, loose)
    prospects = count(draws) * settings[LIVE_DRAW] + total_value(draws) * settings[LIVE_POINTS]
    return total_value(loose) + count(loose) * settings[LOOSE_CARD] - hope * prospects


@kernel
def discard(view: View) -> int:
    allowed = fresh_discards(view)
    leanest = best_discards(view.hand, allowed)
    least = total_value(unmelded(view.hand ^ bit(first(leanest))))
    if least <= view.knock_limit and least <= _knock_threshold(view):
        return first(leanest)
    candidates = unmelded(view.hand) & allowed | leanest
    hope = view.settings[HOPE] ** (view.turn - 1)
    best, lowest = NO_CARD, inf
    while candidates:
        card, candidates = first(candidates), rest(candidates)
        cost = _cost_of_keeping(view, view.hand ^ bit(card), hope) + _danger(view, card)
        if cost < lowest:
            best, lowest = card, cost
    return best


@kernel
def knock(view: View) -> bool:
    return view.deadwood <= _knock_threshold(view)


HEURISTIC = BuiltIn(
    "Weighs deadwood, live draws and danger, and knocks less readily as the hand goes on.",
    (take, discard, knock),
    _PARAMETERS,
)
