"""Choosing a move with few rollouts, and testing that choice on other worlds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from analysis.advice.rollouts import Rollouts
from analysis.model.estimate import Sample
from analysis.model.position import Move

CHOOSING, MEASURING, SECOND_OPINION = range(3)
"""Numbers for `Rollouts.afresh`."""
FEWEST_WORLDS = 2
_HOPELESS_ERRORS = 3
_FINALISTS = 2
_FINAL_ROUNDS = 2
_FEWEST_ROLLOUTS_A_ROUND = 200


class Challenge(NamedTuple):
    """A move that looked better than another, and its gap on worlds that did not pick it."""

    move: Move
    gap: Sample


def race(rollouts: Rollouts, budget: int, moves: Sequence[Move] = ()) -> Move:
    """The move that looks best. Each round drops the worse half, and any that is hopeless."""
    alive, worlds = list(moves or rollouts.position.moves), 0
    wanted = math.ceil(math.log2(len(alive) / _FINALISTS)) + _FINAL_ROUNDS
    rounds = max(min(wanted, budget // _FEWEST_ROLLOUTS_A_ROUND), 1)
    for rounds_left in range(rounds, 0, -1):
        if len(alive) == 1:
            break
        worlds += max((budget - rollouts.played) // (rounds_left * len(alive)), FEWEST_WORLDS)
        rollouts.extend(alive, worlds)
        alive.sort(key=lambda move: -rollouts.value(move).mean)
        leader, *rivals = alive[: max(math.ceil(len(alive) / 2), _FINALISTS)]
        alive = [leader, *(move for move in rivals if not _is_hopeless(rollouts.gap(move, leader)))]
    return alive[0]


def _is_hopeless(gap: Sample) -> bool:
    return gap.mean < -_HOPELESS_ERRORS * gap.error


def challenge(
    rollouts: Rollouts, holder: Move, budget: int, worlds: int, moves: Sequence[Move] = ()
) -> Challenge | None:
    """Race the moves, and measure the winner against the holder if it has a real lead."""
    choosing = rollouts.afresh(CHOOSING)
    winner = race(choosing, budget, moves)
    if winner == holder:
        return None
    lead = choosing.gap(winner, holder)
    if lead.mean <= lead.error:
        return None
    measuring = rollouts.afresh(MEASURING)
    measuring.extend((winner, holder), max(worlds, FEWEST_WORLDS))
    return Challenge(winner, measuring.gap(winner, holder))
