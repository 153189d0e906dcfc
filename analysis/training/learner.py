"""Fitting any of the project's networks, by Adam.

A deep-learning library would add gigabytes, for networks of two or three small layers.
"""

from collections.abc import Callable
from typing import Self

import numpy as np

from analysis.training.rotated_adam import RotatedAdam
from simcore.learning.adam import add_rows, add_to_rows, descend
from simcore.networks import UNIT, Network, Shape
from simcore.records import Array

_EARLY_STEPS = 10
_LARGEST_WHOLE = np.iinfo(np.int16).max
_LEAST_SPREAD = 0.5
_ROW_SPREAD, _FIRST_OUTPUTS = 0.05, 0.2


def untrained(shape: Shape, random: np.random.Generator) -> Array:
    """Weights for standardised amounts, in one row."""
    weights = np.zeros(shape.size, np.float32)
    layers = shape.split(weights)
    for layer in layers:
        layer[:-1] = random.normal(0, len(layer) ** -0.5, layer[:-1].shape)
    facts = layers[0][shape.amounts : -1]
    layers[0][: shape.amounts] *= (len(layers[0]) / max(shape.amounts, 1)) ** 0.5
    facts[:] = random.normal(0, _ROW_SPREAD, facts.shape)
    layers[-1] *= _FIRST_OUTPUTS  # large first errors would switch hidden units off for good
    return weights


def forward(shape: Shape, weights: Array, amounts: Array, rows: Array | None) -> list[Array]:
    """Every layer's values, for many examples at once. The last are the outputs."""
    first, *later = shape.split(weights)
    values = [amounts @ first[: shape.amounts] + first[-1]]
    if rows is not None:
        add_rows(values[0], first[shape.amounts : -1], rows)
    for layer in later:
        values.append(np.maximum(values[-1], 0, out=values[-1]) @ layer[:-1] + layer[-1])
    return values


class Learner:
    """Learns on standardised amounts, and gives the running average of its weights."""

    def __init__(self, shape: Shape, weights: Array, typical: Array, averaging: float) -> None:
        """`typical` has some examples' amounts, and `averaging` is the newest step's share."""
        self._shape, self._averaging = shape, averaging
        self._mean = typical.mean(axis=0, dtype=np.float32)
        self._scale = 1 / np.maximum(typical.std(axis=0, dtype=np.float32), _LEAST_SPREAD)
        self._weights, self._average = weights, weights.copy()
        self._slopes, self._moments = (
            np.zeros_like(weights),
            np.zeros((2, len(weights)), np.float32),
        )
        self._steps = 0
        # A table of facts alone is too large to be turned, and takes plain Adam.
        self._rotated = [RotatedAdam(each) for each in shape.layers if shape.amounts]

    @classmethod
    def going_on_from(
        cls, network: Network, typical: Array, averaging: float, random: np.random.Generator
    ) -> Self:
        learner = cls(network.shape, network.real, typical, averaging)
        shape = network.shape
        layers, amounts = shape.split(learner._weights), shape.amounts
        layers[0][-1] += learner._mean @ layers[0][:amounts]
        layers[0][:amounts] /= learner._scale[:, None]
        # The units that a grown network has not used yet would never learn from weights of 0.
        drawn = shape.split(untrained(shape, random))
        for depth, unused in enumerate([~above[:-1].any(axis=1) for above in layers[1:]]):
            layers[depth][:, unused] = drawn[depth][:, unused]
        learner._average[:] = learner._weights
        return learner

    def network(self, output_scale: float = 1.0) -> Network:
        """For amounts as they come."""
        weights, amounts = self._average.copy(), self._shape.amounts
        layers = self._shape.split(weights)
        layers[0][:amounts] *= self._scale[:, None]
        layers[0][-1] -= self._mean @ layers[0][:amounts]
        layers[-1] *= output_scale
        return Network.of(self._shape, weights)

    def learn(
        self, amounts: Array, rows: Array | None, errors: Callable[[Array], Array], rate: float
    ) -> float:
        """One step on a batch. `errors` gives the loss's slopes by the outputs.

        Returns their mean square.
        """
        shape, standard = self._shape, (amounts - self._mean) * self._scale
        *hidden, outputs = forward(shape, self._weights, standard, rows)
        error = errors(outputs)
        mean_square = float(np.vdot(error, error)) / len(error)
        layers, slopes = shape.split(self._weights), shape.split(self._slopes)
        for depth in range(len(hidden), 0, -1):
            below = hidden[depth - 1]
            slopes[depth][:-1], slopes[depth][-1] = below.T @ error, error.sum(axis=0)
            error = error @ layers[depth][:-1].T
            error *= below > 0
        slopes[0][: shape.amounts], slopes[0][-1] = standard.T @ error, error.sum(axis=0)
        if rows is not None:
            slopes[0][shape.amounts : -1] = 0
            add_to_rows(slopes[0][shape.amounts : -1], error, rows)
        self._steps += 1
        # So that the rows of a move cannot overflow a network of whole numbers.
        most = (
            _LARGEST_WHOLE / UNIT / (rows.shape[1] + 1)
            if shape.whole and rows is not None
            else np.inf
        )
        share = max(self._averaging, _EARLY_STEPS / (self._steps + _EARLY_STEPS))
        for layer, slope, adam in zip(layers, slopes, self._rotated, strict=False):
            layer += rate * adam.step(slope, self._steps)
            slope[:] = 0  # which leaves only the decay and the average to be done
        descend(
            self._weights,
            self._average,
            self._slopes,
            self._moments,
            self._steps,
            rate,
            share,
            most,
        )
        return mean_square
