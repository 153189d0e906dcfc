"""Two small networks about a Gin opponent: which cards they hold, and whom they play like."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from analysis.gin.advice.traits import traits_of
from analysis.model.position import Position
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.training.learner import forward
from simcore.engine import NOBODY
from simcore.gin.advice.evidence import CONTEXT
from simcore.gin.advice.habits import HABITS, note_habits
from simcore.gin.advice.hands import TERMS, Sampler
from simcore.gin.advice.rollouts import read_view
from simcore.networks import Shape, shipped
from simcore.records import Array, blank

POPULATION = {
    "random": (1, 0.004),  # hardly anybody plays without a plan
    "simple": (4, 0.16),
    "heuristic": (20, 0.44),
    "lookahead": (5, 0.1),
    "expert": (5, 0.14),
    "master": (5, 0.16),
}
UNSHOWN = -1
_MOST_POINTS, _MOST_DEADWOOD, _KNOCKABLE, _LOW = 60, 40, 10, 3
_ROUNDING = 2.0**-12  # so that the last digits of a processor's sums change no world


def ending_numbers(knocker: Array, winner: Array, points: Array, gin: Array, left: Array) -> Array:
    """A row for each hand that is over. Seats are 0 for mine, 1 for theirs, or NOBODY.

    `left` is their deadwood at the showdown, or UNSHOWN.
    """
    theirs, mine, won = knocker == 1, knocker == 0, np.minimum(points, _MOST_POINTS) / _MOST_POINTS
    flags = [np.ones_like(theirs), theirs, theirs & gin, mine, mine & gin, mine & (winner == 1)]
    score = [theirs & (winner == 0), won * (winner == 0), won * (winner == 1)]
    levels = np.ones_like(theirs), left <= _KNOCKABLE, left <= _LOW, left.clip(0, _MOST_DEADWOOD)
    shown = [level * (who & (left != UNSHOWN)) for who in (mine, theirs) for level in levels]
    return np.stack([*flags, *score, *shown], -1)


NO_ENDING = np.zeros_like(ending_numbers(*map(np.array, (0, 0, 0, False, 0))))
HANDS = Shape("gin-hidden-hands", CONTEXT, 0, (96, 64, TERMS))
_PLAYERS = sum(size for size, _ in POPULATION.values())
STYLES = Shape("gin-styles", HABITS + len(NO_ENDING), 0, (96, 48, _PLAYERS))


@cache
def _weights(model: Shape) -> Array:
    return shipped(model).real.astype(float)


def _evaluate(model: Shape, values: Array) -> Array:
    return np.rint(forward(model, _weights(model), values, None)[-1] / _ROUNDING) * _ROUNDING


def sampler_for(rules: Rules, seen: Array, opponent: Strategy) -> Array:
    """With the evidence of the one view in `seen`, and the weights that the model gives it."""
    samplers = blank(Sampler, 1)
    read_view(samplers, seen, traits_of(rules, opponent))
    samplers["weights"][0] = _evaluate(HANDS, samplers["evidence"]["context"][0])
    return samplers


def _ending(seat: int, hand: Mapping[str, Any]) -> Array:
    move, points = (hand["moves"] or [{}])[-1], hand["points"]
    knocker = move["seat"] ^ seat if move.get("knock") else NOBODY
    winner = points.index(max(points)) ^ seat if any(points) else NOBODY
    left = (hand.get("deadwood") or (None, None))[1 - seat]
    facts = knocker, winner, max(points), hand.get("outcome") == "gin"
    return ending_numbers(*map(np.array, (*facts, UNSHOWN if left is None else left)))


def fit_of_play(position: Position, hand: Mapping[str, Any] | None) -> Array:
    """By player of the population, the log of how well it explains the opponent's play so far.

    With a record's hand, this was the seat's last decision in it, and its end counts too.
    """
    if hand is None and not (position.view["turns"] or position.view["their_passes"]):
        return np.zeros(_PLAYERS)
    habits = np.zeros(HABITS, np.float32)
    note_habits(habits, position.view)
    ending = NO_ENDING if hand is None else _ending(position.seat, hand)
    return _evaluate(STYLES, np.concatenate([habits, ending]))
