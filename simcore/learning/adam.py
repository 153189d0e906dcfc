"""The rows that facts pick, forwards and backwards, and a step of Adam."""

import numpy as np

from simcore.jit import kernel
from simcore.lessons import NO_ROW
from simcore.records import Array

_MOMENTUM, _MEMORY = 0.9, 0.999
_DECAY = 0.02
# Added to the size of each weight's slopes, so that one lesson cannot throw a rare fact's far.
_DAMPING = 1.0


@kernel
def add_rows(units: Array, weights: Array, rows: Array) -> None:
    """To each example's units, the rows of weights that its facts pick."""
    for example in range(len(rows)):
        own = units[example]
        for picked in rows[example]:
            if picked != NO_ROW:
                weight = weights[picked]
                for unit in range(len(own)):
                    own[unit] += weight[unit]


@kernel
def add_to_rows(slopes: Array, errors: Array, rows: Array) -> None:
    """The way back: each example's errors go to the rows that it picked."""
    for example in range(len(rows)):
        own = errors[example]
        for picked in rows[example]:
            if picked != NO_ROW:
                slope = slopes[picked]
                for unit in range(len(own)):
                    slope[unit] += own[unit]


@kernel
def descend(
    weights: Array,
    average: Array,
    slopes: Array,
    moments: Array,
    step: int,
    rate: float,
    share: float,
    most: float,
) -> None:
    """Move the weights, within `most` either way, and their average by this share towards them."""
    single = np.float32
    means, squares, unbias = moments[0], moments[1], single(1 / (1 - _MEMORY**step))
    for at in range(len(weights)):
        slope = slopes[at]
        mean = means[at] + single(1 - _MOMENTUM) * (slope - means[at])
        # Without this, the mean of a fact that is never met would sink into slow, tiny floats.
        means[at] = mean if abs(mean) > single(1e-20) else single(0)
        squares[at] += single(1 - _MEMORY) * (slope * slope + single(1e-20) - squares[at])
        size = np.sqrt(squares[at] * unbias) + single(_DAMPING)
        moved = weights[at] - single(rate) * (mean / size + single(_DECAY) * weights[at])
        weights[at] = min(max(moved, single(-most)), single(most))
        average[at] += single(share) * (weights[at] - average[at])
