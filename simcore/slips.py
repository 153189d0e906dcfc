"""How any strategy slips: now and then it makes another move, most often one that costs little.

A seat with slips gets its game's slipping decisions, which ask its own first. Others never do.
"""

from math import exp
from typing import Any

from simcore.decisions import decide_at
from simcore.jit import kernel
from simcore.parameters import SLIPS, USUAL_DECISIONS, Parameter
from simcore.rng import random_fraction

PARAMETER = Parameter(0.0, 0, 1, "The share of decisions at which it makes another likely move.")
_DOUBTS = 3  # for each slip, since most decisions are too plain for any other move to tempt
_SELDOM_BETTER = 0.1  # or slips would mend a weak strategy


@kernel
def usual_move(view: Any, decision: int) -> int:
    return decide_at(int(view.settings[USUAL_DECISIONS + decision]), view)


@kernel
def doubts(view: Any) -> bool:
    """Whether the other moves get a look."""
    return bool(view.settings[SLIPS] and random_fraction(view) < _DOUBTS * view.settings[SLIPS])


@kernel
def pull_of_habit(view: Any) -> float:
    """The usual move's weight. It fades once every decision is in doubt."""
    slips = view.settings[SLIPS]
    return 1.0 if _DOUBTS * slips <= 1 else (1 / slips - 1) / (_DOUBTS - 1)


@kernel
def pull(cost: float) -> float:
    """The weight of another move, which costs so many trifles."""
    return exp(-cost) if cost >= 0 else _SELDOM_BETTER * exp(cost)


@kernel
def tempted(view: Any, move: int, total: float, other: int, weight: float) -> tuple[int, float]:
    """One step of a draw by weight: the move that leads now, and the weights so far."""
    total += weight
    return other if random_fraction(view) * total < weight else move, total
