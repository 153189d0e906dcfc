"""Fit the guess of a Gin opponent's style on simulated play: `python -m training.gin_styles`.

Every player of the population plays as many hands, on the same sheets. So the fitted chances are
those of an opponent drawn at random, and their logs can be added from hand to hand.
"""

from functools import partial

import numpy as np
from numba import njit
from scipy.special import softmax

from analysis import gin
from analysis.advice.population import population
from analysis.gin.advice.opponent_models import NO_ENDING, STYLES, UNSHOWN, ending_numbers
from analysis.gin.game import GIN as GAME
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
PLAYERS = population(GAME).players
TABLES_PER_ROUND, HANDS_PER_TABLE = 16, 80
SHARES = np.array([0.1 if each.source == "random" else 1 for each in PLAYERS], np.float32)
"""Of those hands, by player. Aimless play is soon told, and its hands are long."""
ROUNDS = 80
_SHEET_MATCHES, _PASSES = 60, 2
_KEPT, _BLURRED, _SHOWN, _ROOM = 0.2, 0.3, 0.75, 40
_COLLECTED = ("knocker", "winner", "points", "outcome", "their deadwood")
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
        left = table.deadwood[1] if random_fraction(table) < _SHOWN else UNSHOWN
        ends[kept] = table.knocker, table.winner, table.points, table.outcome, left
        kept += 1
    return kept


_COLLECT = SeatedKernel(_collect)


def _examples(seating: Seating, starts: Array, seed: int) -> Array:
    habits = np.zeros((_ROOM * len(starts) + 100, HABITS), np.float32)
    ends = np.full((len(habits), len(_COLLECTED)), _UNFINISHED)
    kept = _COLLECT(seating, seed, blank(View, 2), starts, seed, habits, ends)
    knocker, winner, points, outcome, left = ends[:kept].T
    endings = ending_numbers(knocker, winner, points, outcome == GIN, left)
    endings[knocker == _UNFINISHED] = NO_ENDING
    return np.hstack([habits[:kept], endings], dtype=np.float32)


def _round(sheets: dict[str, Array], random: np.random.Generator) -> Round:
    parts, styles = [], []
    for _ in range(TABLES_PER_ROUND):
        rules, asker = (random.choice([*each], p=[*each.values()]) for each in (RULES, ASKERS))
        table, asking = gin.rules(str(rules)), gin.strategy(str(asker))
        for style, opponent in enumerate(PLAYERS):
            hands = round(HANDS_PER_TABLE * SHARES[style])
            starts = sheets[rules][random.integers(len(sheets[rules]), size=hands)]
            seating = Seating(table, (asking, opponent))
            parts.append(_examples(seating, starts, int(random.integers(1 << 62))))
            styles += [style] * len(parts[-1])
    order = random.permutation(len(styles))
    truths = np.eye(len(PLAYERS), dtype=np.float32)[styles][order]
    return np.concatenate(parts)[order], partial(_errors, truths)


def _sheets(rules: str, seed: int) -> Array:
    seating = Seating(gin.rules(rules, max_hands=60), (gin.strategy("heuristic"),) * 2)
    return np.concatenate([seating.play_logged(seed, each).log for each in range(_SHEET_MATCHES)])


def _errors(truths: Array, batch: slice, outputs: Array) -> Array:
    return softmax(outputs + np.log(SHARES), axis=1) - truths[batch]


if __name__ == "__main__":
    SHEETS = {rules: _sheets(rules, 1) for rules in RULES}
    fit(STYLES, partial(_round, SHEETS), ROUNDS, passes=_PASSES)
