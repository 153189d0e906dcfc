"""CMA-ES in the unit cube, set up for scores that are noisy."""

import math
import warnings
from collections.abc import Sequence

import numpy as np

from simcore.records import Array

NEAR_STEP, FAR_STEP = 0.15, 0.25
"""The first step from a start that somebody chose, and from a random one."""
_SMALLEST_STEP, _LARGEST_STEP = 0.04, 0.3
_SMALLEST_STEP_IN_CELLS = 0.45
_FEWEST_DIMENSIONS = 2  # cma does not search a line, so a lone parameter gets an idle partner
_SMALLEST_POPULATION, _POPULATION_PER_ROOT = 4, 5
_AVERAGED_SHARE = 1 / 3
_SILENT = -9


def population(dimensions: int) -> int:
    """About twice cma's default: averaging over more candidates cancels noise."""
    return _SMALLEST_POPULATION + round(_POPULATION_PER_ROOT * math.sqrt(dimensions))


class Evolution:
    """Seeks the highest score. `cells` holds the width of each whole value, or else 0."""

    def __init__(
        self, start: Sequence[float], step: float, cells: Sequence[float], rng: np.random.Generator
    ) -> None:
        import cma  # slow to import

        self._size = len(start)
        idle = max(_FEWEST_DIMENSIONS - self._size, 0)
        # Steps keep a floor: below it noise hides every difference, and whole numbers freeze.
        floors = [max(_SMALLEST_STEP, _SMALLEST_STEP_IN_CELLS * cell) for cell in cells]
        floors += [_SMALLEST_STEP] * idle
        options = {
            "bounds": [0, 1],
            "popsize": population(self._size),
            "minstd": floors,
            "maxstd": _LARGEST_STEP,
            "CMA_stds": [max(floor / step, 1) for floor in floors],
            "CMA_mirrors": 0,
            "randn": lambda *shape: rng.standard_normal(shape),
            "seed": math.nan,  # leaves numpy's global generator alone
            "signals_filename": "",
            "verbose": _SILENT,
        }
        with warnings.catch_warnings(action="ignore"):
            self._search = cma.CMAEvolutionStrategy([*start, *[1 / 2] * idle], step, options)
        self._asked: list[Array] = []
        self._means: list[Array] = []

    def ask(self) -> list[Array]:
        with warnings.catch_warnings(action="ignore"):
            self._asked = self._search.ask()
        return [point[: self._size] for point in self._asked]

    def tell(self, scores: Sequence[float]) -> None:
        with warnings.catch_warnings(action="ignore"):
            self._search.tell(self._asked, [-score for score in scores])
        self._means.append(np.array(self._search.result.xfavorite[: self._size]))

    @property
    def answer(self) -> Array:
        """The distribution's mean. Noise jostles it, so the last generations are averaged."""
        return np.mean(self._means[-math.ceil(len(self._means) * _AVERAGED_SHARE) :], axis=0)
