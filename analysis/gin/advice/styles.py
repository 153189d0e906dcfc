"""Guessing which of the built-in strategies a Gin opponent plays most like."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from analysis.advice.opponents import UNLIKE
from analysis.gin.advice.opponents import evaluate
from analysis.model.position import Position
from simcore.engine import NOBODY
from simcore.gin.advice.habits import HABITS, note_habits
from simcore.networks import Shape
from simcore.records import Array

STYLES = {
    **dict.fromkeys(("simple", "heuristic", "lookahead"), 0.249),
    **dict.fromkeys(("expert", "master"), 0.1245),
    UNLIKE: 0.004,
}
"""With the chance of each before any play. The two networks play much alike, and share a quarter.
Hardly anybody plays without a plan."""
_MOST_POINTS = 60


def ending_numbers(knocker: Array, winner: Array, points: Array, gin: Array) -> Array:
    """A row for each hand that is over. Seats are 0 for mine, 1 for theirs, or NOBODY."""
    theirs, mine, won = knocker == 1, knocker == 0, np.minimum(points, _MOST_POINTS) / _MOST_POINTS
    flags = [np.ones_like(theirs), theirs, theirs & gin, mine, mine & gin, mine & (winner == 1)]
    return np.stack([*flags, theirs & (winner == 0), won * (winner == 0), won * (winner == 1)], -1)


NO_ENDING = np.zeros_like(ending_numbers(*map(np.array, (0, 0, 0, False))))
MODEL = Shape("gin-styles", HABITS + len(NO_ENDING), 0, (64, 32, len(STYLES)))


def _fit(view: Any, ending: Array) -> Array:
    habits = np.zeros(HABITS, np.float32)
    note_habits(habits, view)
    return evaluate(MODEL, np.concatenate([habits, ending]))


def fit_of_play(position: Position) -> Array:
    """By style, the log of how well it explains this hand so far."""
    has_moved = position.view["turns"] or position.view["their_passes"]
    return _fit(position.view, NO_ENDING) if has_moved else np.zeros(len(STYLES))


def fit_of_hand(last: Position, hand: Mapping[str, Any]) -> Array:
    """The same for a hand of a record, from the seat's last decision in it and how it ended."""
    move, points = (hand["moves"] or [{}])[-1], hand["points"]
    knocker = move["seat"] ^ last.seat if move.get("knock") else NOBODY
    winner = points.index(max(points)) ^ last.seat if any(points) else NOBODY
    facts = knocker, winner, max(points), hand.get("outcome") == "gin"
    return _fit(last.view, ending_numbers(*map(np.array, facts)))
