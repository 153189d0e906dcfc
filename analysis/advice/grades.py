"""A player's grade: how much more than `master` they lose a decision, on one fixed scale."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy  # which loads `optimize` on first use

from analysis.advice.judge import Judge
from analysis.advice.judged_moves import Judgement
from analysis.advice.worlds import ADVICE
from analysis.model.estimate import NO_GAP, Estimate, Sample
from analysis.model.game import Game
from analysis.model.strategy import MASTER
from analysis.reading.rules import read_rules
from analysis.running.seating import all_of
from simcore.parameters import Value
from simcore.records import Array

GRADES = "outstanding", "strong", "fair", "weak", "careless"
_KNOWN = "expert", "heuristic", "simple"
UNGRADED = "too few decisions to grade"
_FEWEST_DECISIONS, _WIDEST_RANGE = 10, 3
_TYPICAL_SLIP = 2.5
"""The spread of what a departure from `master` costs, in the metric's precision. Most of a
player's loss lies in a few blunders, which a short record may happen to lack."""
_MOST_IMAGINED = 8  # such departures are added to the spread that was seen
_SIZING_MATCHES, _ROUNDING = 400, 1e-6


class Grade(NamedTuple):
    words: str
    behind_master: Estimate
    """A decision. The interval is for the player's form, and so narrows with more decisions."""


@lru_cache
def _stakes(game: Game, values: tuple[tuple[str, Value], ...]) -> float:
    """How much hangs on a deal under these rules."""
    rows = all_of(read_rules(game, dict(values)), "simple").play(0, 0, _SIZING_MATCHES)
    return float(rows["stake"].std() / math.sqrt(rows["deals"].mean()))


def _scale(judge: Judge) -> float:
    """From the stake under the default rules to this metric under these."""
    game, metric = judge.game, judge.metric
    if metric.name == game.stake:
        own, usual = (
            _stakes(game, (*each.values.items(),)) for each in (judge.rules, read_rules(game))
        )
        return own / usual
    return metric.precision / game[ADVICE].METRICS[game.stake][0].precision


def _behind_master(judged: Sequence[Judgement]) -> Array:
    """By decision: the player, and then each of the known strategies in that place."""
    losses = [
        [each.cost, *(each.yardsticks.get(name) for name in (*_KNOWN, MASTER))] for each in judged
    ]
    means = np.array([[each.mean if each else 0.0 for each in row] for row in losses])
    return means[:, :-1] - means[:, -1:]


def grade(judged: Sequence[Judgement], judge: Judge) -> Grade:
    """Errors that the known strategies share count as theirs do in the long run.

    So a match that happens to be full of traps for everyone, or free of them, misleads less.
    """
    if not judged:
        return Grade(UNGRADED, NO_GAP)
    worlds, scale, behind = judge.game[ADVICE], _scale(judge), _behind_master(judged)
    levels = scale * np.array([0, *worlds.BEHIND_MASTER])
    likeness = scipy.optimize.nnls(behind[:, 1:], behind[:, 0])[0]
    likeness /= max(likeness.sum(), 1)
    own = behind[:, 0] - behind[:, 1:] @ likeness
    slip = _TYPICAL_SLIP * worlds.METRICS[judge.game.stake][0].precision * scale
    imagined = min(int((abs(own) > _ROUNDING * slip).sum()) + 1, _MOST_IMAGINED)
    mean, squares = own.mean() + likeness @ levels[1:-1], own.var() * len(own) + imagined * slip**2
    found = Sample(len(own), float(mean), float(squares), 0.0).estimate()
    ends = ((levels[:-1] + levels[1:]) / 2).tolist()
    best, worst = bisect_left(ends, found.low), bisect_left(ends, found.high)
    if len(judged) < _FEWEST_DECISIONS or worst - best >= _WIDEST_RANGE:
        return Grade(UNGRADED, found)
    return Grade(" to ".join(dict.fromkeys((GRADES[worst], GRADES[best]))), found)
