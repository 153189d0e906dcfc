"""How far a figure differs by who the opponents are. docs/opponents.md has the trials."""

import math

import numpy as np

from simcore.records import Array

_TAIL = 0.05
_MAY_SHRINK = 0.5  # of a gap, against strangers, whatever the guesses say


def among_opponents(outcomes: Array, owners: Array) -> tuple[float, float]:
    """How far below and above the mean lie the true means of nearly all the worlds' owners."""
    _, owners, sizes = np.unique(owners, return_inverse=True, return_counts=True)
    means = np.bincount(owners, outcomes) / sizes
    apart = np.repeat(means - outcomes.mean(), sizes)
    if len(sizes) == len(outcomes) or not apart.any():
        return 0.0, 0.0
    # With few worlds each, the means differ mostly by noise, which is taken out.
    squares = np.bincount(owners, (outcomes - means[owners]) ** 2)
    variances = np.where(sizes > 1, squares / np.maximum(sizes - 1, 1), outcomes.var())
    noise = variances.sum() * (1 - 1 / len(sizes))
    real = math.sqrt(max(1 - noise / (apart @ apart), 0))
    low, high = real * np.quantile(apart, (_TAIL, 1 - _TAIL))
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
