"""Fit the guess of a Gin opponent's style on simulated play: `python -m training.gin_styles`.

Every style plays as many hands, on the same sheets. So the fitted chances are those of an opponent
drawn at random, and their logs can be added from hand to hand.
"""

from functools import partial
from itertools import product

import numpy as np
from numba import njit
from scipy.special import softmax

from analysis import gin
from analysis.advice.opponents import UNLIKE
from analysis.gin.advice.styles import MODEL, NO_ENDING, STYLES, ending_numbers
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.cards import PACK
from simcore.engine import Players
from simcore.gin.advice.habits import HABITS, note_habits
from simcore.gin.play import ask, make
from simcore.gin.rules import GIN
from simcore.gin.table import KNOCKING, deal
from simcore.gin.view import View
from simcore.order import OVER
from simcore.records import Array, blank
from simcore.rng import derive, random_fraction, shuffle_pack
from training.fitting import Round, fit
from training.gin_worlds import RULES, blur

ASKERS = {"master": 0.3, "expert": 0.3, "heuristic": 0.2, "simple": 0.2}
HANDS_PER_ROUND = 6_000
SHARES = np.array([0.05 if name == UNLIKE else 1 for name in STYLES], np.float32)
"""Of those hands, by style. Aimless play is soon told, and its hands are long."""
ROUNDS = 40
_SHEET_MATCHES, _PASSES = 60, 3
_KEPT, _BLURRED, _ROOM = 0.3, 0.3, 40
_COLLECTED = ("knocker", "winner", "points", "outcome")
_UNFINISHED = -2


@njit
def _collect(
    tables: Array,
    views: Array,
    players: Players,
    spare: Array,
    starts: Array,
    seed: int,
    habits: Array,
    ends: Array,
) -> int:
    """Play a hand from each start. Seat 0's views give the habits; its last has the ending too."""
    table, kept = tables[0], 0
    for hand in range(len(starts)):
        table.dealer, table.sheet = starts[hand].dealer, starts[hand].sheet
        views[0].sheet = views[1].sheet = table.sheet
        shuffle_pack(table, views, PACK, derive(seed, hand), 0)
        deal(table, views)
        spare[1] = views[0]
        while table.phase != OVER and kept < len(habits) - 1:
            if table.seat == 0 and table.phase != KNOCKING:
                spare[0] = spare[1] = views[0]
                if random_fraction(table) < _KEPT:
                    if random_fraction(table) < _BLURRED:
                        blur(spare[0], table)
                    note_habits(habits[kept], spare[0])
                    kept += 1
            make(table, views, ask(table, views, players))
        if table.phase != OVER:
            break
        note_habits(habits[kept], spare[1])
        ends[kept] = table.knocker, table.winner, table.points, table.outcome
        kept += 1
    return kept


_COLLECT = SeatedKernel(_collect)


def _examples(seating: Seating, starts: Array, seed: int) -> Array:
    habits = np.zeros((_ROOM * len(starts) + 100, HABITS), np.float32)
    ends = np.full((len(habits), len(_COLLECTED)), _UNFINISHED)
    kept = _COLLECT(seating, seed, blank(View, 2), starts, seed, habits, ends)
    knocker, winner, points, outcome = ends[:kept].T
    endings = ending_numbers(knocker, winner, points, outcome == GIN)
    endings[knocker == _UNFINISHED] = NO_ENDING
    return np.hstack([habits[:kept], endings], dtype=np.float32)


def _round(sheets: dict[str, Array], random: np.random.Generator) -> Round:
    parts, styles = [], []
    for (rules, chance), (asker, share) in product(RULES.items(), ASKERS.items()):
        for style, name in enumerate(STYLES):
            hands = round(HANDS_PER_ROUND * chance * share * SHARES[style])
            starts = sheets[rules][random.integers(len(sheets[rules]), size=hands)]
            opponent = gin.strategy("random" if name == UNLIKE else name)
            seating = Seating(gin.rules(rules), (gin.strategy(asker), opponent))
            parts.append(_examples(seating, starts, int(random.integers(1 << 62))))
            styles += [style] * len(parts[-1])
    order = random.permutation(len(styles))
    truths = np.eye(len(STYLES), dtype=np.float32)[styles][order]
    return np.concatenate(parts)[order], partial(_errors, truths)


def _sheets(rules: str, seed: int) -> Array:
    seating = Seating(gin.rules(rules, max_hands=60), (gin.strategy("heuristic"),) * 2)
    return np.concatenate([seating.play_logged(seed, each).log for each in range(_SHEET_MATCHES)])


def _errors(truths: Array, batch: slice, outputs: Array) -> Array:
    return softmax(outputs + np.log(SHARES), axis=1) - truths[batch]


if __name__ == "__main__":
    SHEETS = {rules: _sheets(rules, 1) for rules in RULES}
    fit(MODEL, partial(_round, SHEETS), ROUNDS, passes=_PASSES)
