"""Fitting the small network of `simcore.gin.strategies.network`, by Adam.

A deep-learning library would add gigabytes to the project, and be slower at this size.
"""

import json
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np

from simcore.gin.strategies.network import HIDDEN, OUTPUTS
from simcore.records import Array

_MOMENTUM, _MEMORY, _TINY = 0.9, 0.999, 1e-8
_BATCH = 1024
_AVERAGING = 0.002


class Network:
    def __init__(
        self,
        mean: Array,
        spread: Array,
        random: np.random.Generator,
        widths: tuple[int, ...] = (*HIDDEN, OUTPUTS),
    ) -> None:
        """`mean` and `spread` standardise the inputs."""
        self._mean, self._scale = mean.astype(np.float32), (1 / spread).astype(np.float32)
        self._shapes = [(ins + 1, outs) for ins, outs in pairwise((len(mean), *widths))]
        drawn = [random.normal(0, shape[0] ** -0.5, shape).ravel() for shape in self._shapes]
        self._flat = np.concatenate(drawn).astype(np.float32)
        self._average = self._flat.copy()
        self._velocity, self._squares = np.zeros_like(self._flat), np.zeros_like(self._flat)
        self._steps = 0

    def layers(self, flat: Array) -> list[Array]:
        ends = np.cumsum([rows * columns for rows, columns in self._shapes])
        parts = np.split(flat, ends[:-1])
        return [part.reshape(shape) for part, shape in zip(parts, self._shapes, strict=True)]

    def weights(self) -> Array:
        """The running average, for raw inputs, as the kernel takes it."""
        flat = self._average.copy()
        first = self.layers(flat)[0]
        first[:-1] *= self._scale[:, None]
        first[-1] -= self._mean @ first[:-1]
        return flat

    def save(self, path: Path, output_scale: float = 1.0) -> None:
        """As JSON, with a line for each row of each layer."""
        *hidden, last = self.layers(self.weights())
        layers = [
            ",\n".join(json.dumps([float(f"{each:.4g}") for each in row]) for row in layer)
            for layer in (*hidden, last * output_scale)
        ]
        path.write_text("[[\n" + "\n], [\n".join(layers) + "\n]]\n")

    def fit(self, features: Array, targets: Array, rate: float) -> float:
        """One pass over the examples; returns the mean squared error. NaN is no target."""
        return self.descend(features, lambda outputs, batch: outputs - targets[batch], rate)

    def descend(
        self, features: Array, errors: Callable[[Array, slice], Array], rate: float
    ) -> float:
        """The same for any loss, whose slopes by a batch's outputs are its `errors`."""
        gradient = np.empty_like(self._flat)
        layers, slopes = self.layers(self._flat), self.layers(gradient)
        squared_error = 0.0
        for start in range(0, len(features) - _BATCH + 1, _BATCH):
            batch = slice(start, start + _BATCH)
            values = [(features[batch] - self._mean) * self._scale]
            for layer in layers[:-1]:
                values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
            error = errors(values[-1] @ layers[-1][:-1] + layers[-1][-1], batch)
            error[np.isnan(error)] = 0
            squared_error += float(np.vdot(error, error))
            for depth in reversed(range(len(layers))):
                slopes[depth][:-1], slopes[depth][-1] = values[depth].T @ error, error.sum(axis=0)
                if depth:
                    error = (error @ layers[depth][:-1].T) * (values[depth] > 0)
            self._step(gradient, rate)
        return squared_error / len(features)

    def _step(self, gradient: Array, rate: float) -> None:
        self._steps += 1
        self._velocity += (1 - _MOMENTUM) * (gradient - self._velocity)
        self._squares += (1 - _MEMORY) * (gradient * gradient - self._squares)
        size = np.sqrt(self._squares / (1 - _MEMORY**self._steps)) + _TINY
        self._flat -= rate * self._velocity / size
        self._average += max(_AVERAGING, 10 / (self._steps + 10)) * (self._flat - self._average)
