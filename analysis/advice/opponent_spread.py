"""How far a figure differs by who the opponents are. docs/method/opponents.md has the trials."""

import math

import numpy as np

from simcore.records import Array

_TAIL = 0.05
_MAY_SHRINK = 0.5  # of a gap, against strangers, whatever the guesses say


def among_opponents(outcomes: Array, owners: Array) -> tuple[float, float]:
    """How far below and above the mean lie the true means of nearly all the worlds' owners."""
    counts = np.bincount(owners)
    sizes, centred = counts[counts > 0], outcomes - outcomes.mean()
    sums, squares = (np.bincount(owners, each)[counts > 0] for each in (centred, centred**2))
    apart = sums / sizes
    if len(sizes) == len(outcomes) or not (between := sizes @ apart**2):
        return 0.0, 0.0
    # With few worlds each, the means differ mostly by noise, which is taken out.
    within = (squares - sizes * apart**2) / np.maximum(sizes - 1, 1)
    variances = np.where(sizes > 1, within, squares.sum() / len(outcomes))
    real = math.sqrt(max(1 - variances.sum() * (1 - 1 / len(sizes)) / between, 0))
    order = apart.argsort()
    ranks = np.rint((len(outcomes) - 1) * np.array([_TAIL, 1 - _TAIL]))
    tails = sizes[order].cumsum().searchsorted(ranks, "right")
    low, high = real * apart[order[tails]]
    return max(-float(low), 0.0), max(float(high), 0.0)


def gap_among_strangers(
    gaps: Array, seen: tuple[float, float], growth: float
) -> tuple[float, float]:
    """Wider, since the guesses are few, and a stranger is none of them.

    Whatever makes a move better can count for many times as much against one opponent, but seldom
    for less than nothing. A gap that is much the same in every world depends little on anybody.
    """
    is_gain, size = gaps.mean() >= 0, min(abs(float(gaps.mean())), float(gaps.std()))
    inward, outward = seen if is_gain else seen[::-1]
    reaches = max(inward, _MAY_SHRINK * size), growth * math.hypot(outward, size)
    return reaches if is_gain else reaches[::-1]
