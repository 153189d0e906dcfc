"""Adam along the main axes of a small layer's slopes (SOAP, arXiv 2409.11321).

Counts of cards overlap so much that plain Adam crawls along most directions.
"""

import numpy as np

from simcore.records import Array

_MOMENTUM, _MEMORY, _NEW_AXES_EVERY = 0.9, 0.99, 25
_DAMPING = 0.1


class RotatedAdam:
    def __init__(self, size: tuple[int, ...]) -> None:
        self._mean, self._squares = np.zeros((2, *size), np.float32)
        self._spreads = [np.zeros((side, side), np.float32) for side in size]
        self._axes = [np.eye(side, dtype=np.float32) for side in size]

    def step(self, slopes: Array, number: int) -> Array:
        """Downhill, about 1 at most along each axis. The first step's number is 1."""
        for spread, side in zip(self._spreads, (slopes, slopes.T), strict=True):
            spread += (1 - _MEMORY) * (side @ side.T - spread)
        if number % _NEW_AXES_EVERY == 1:
            self._turn()
        inputs, units = self._axes
        self._mean += (1 - _MOMENTUM) * (slopes - self._mean)
        self._squares += (1 - _MEMORY) * ((inputs.T @ slopes @ units) ** 2 - self._squares)
        sizes = np.sqrt(self._squares / (1 - _MEMORY**number)) + _DAMPING
        return inputs @ (inputs.T @ -self._mean @ units / sizes) @ units.T

    def _turn(self) -> None:
        axes = [np.linalg.eigh(each)[1] for each in self._spreads]
        inputs, units = ((new.T @ old) ** 2 for new, old in zip(axes, self._axes, strict=True))
        self._axes, self._squares = axes, inputs @ self._squares @ units.T
