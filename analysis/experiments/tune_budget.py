"""How much `tune` may play, and how that is spread over the generations."""

import math
import time
from dataclasses import dataclass, field

from analysis.errors import InputError
from analysis.model.estimate import FEW_GROUPS
from analysis.model.settings import check_value
from analysis.reading.sizes import Size, read_size
from analysis.running.plan import Plan
from simcore.parameters import Parameter

DEFAULT_MATCHES = 1_000_000
_MINUTES = Parameter(1.0, 0.001, 100_000)
SECONDS_PER_MINUTE = 60
_PILOT_SHARE, _LONGEST_PILOT_SECONDS = 0.01, 0.2
_CHECK_SHARE, _MOST_CHECK_GROUPS = 0.15, 100_000
_FEWEST_GENERATIONS, _MOST_GENERATIONS_PER_ROOT = 4, 25
_GENERATIONS_PER_CUBE_ROOT = 2
_GROWTH = 4
"""The last generation plays this many times the matches of the first."""


@dataclass
class Budget:
    """A number of matches, or CPU time reckoned in matches at the pace so far."""

    matches: int | None
    minutes: float | None
    _played: int = field(default=0, init=False)
    _started: float = field(default=0.0, init=False)

    def begin(self, pilot: Plan, seed: int) -> None:
        """Start the clock, and learn the pace if it matters."""
        if self.minutes is None:
            return
        pilot.play(seed, 0, 1)  # a first call is slow
        self._started = time.process_time()
        enough = min(self.minutes * SECONDS_PER_MINUTE * _PILOT_SHARE, _LONGEST_PILOT_SECONDS)
        groups = 1
        while not self._played or time.process_time() - self._started < enough:
            self.spend(pilot.play(seed, 0, groups).counts["matches"])
            groups *= 2

    def spend(self, matches: int) -> None:
        self._played += matches

    @property
    def left(self) -> int:
        if self.minutes is None:
            assert self.matches is not None
            return self.matches - self._played
        taken = time.process_time() - self._started
        return max(round((self.minutes * SECONDS_PER_MINUTE / taken - 1) * self._played), 0)


def read_budget(matches: Size | None, minutes: float | str | None) -> Budget:
    if minutes is None:
        return Budget(DEFAULT_MATCHES if matches is None else read_size("matches", matches), None)
    if matches is not None:
        raise InputError("give matches or minutes, not both")
    return Budget(None, float(check_value("minutes", _MINUTES, minutes)))


@dataclass(frozen=True)
class Schedule:
    """Sizes are the matches in one group: of a generation, and of the final check."""

    budget: Budget
    dimensions: int
    candidates: int
    generation_size: int
    check_size: int

    @property
    def fewest_matches(self) -> int:
        searching = _FEWEST_GENERATIONS * self.generation_size / (1 - _CHECK_SHARE)
        return math.ceil(searching + FEW_GROUPS * self.check_size)

    def generations(self) -> int:
        """A larger budget buys more generations, but mostly more matches to beat the noise."""
        left = self.budget.left
        wanted = _GENERATIONS_PER_CUBE_ROOT * math.cbrt(left / self.candidates)
        useful = _MOST_GENERATIONS_PER_ROOT * math.sqrt(self.dimensions)
        affordable = left / (self.generation_size * _GROWTH)
        return max(round(min(wanted, useful, affordable)), _FEWEST_GENERATIONS)

    def check_groups(self) -> int:
        groups = int(self.budget.left * _CHECK_SHARE) // self.check_size
        return min(max(groups, FEW_GROUPS), _MOST_CHECK_GROUPS)

    def groups(self, generation: int, generations: int, check_groups: int) -> int:
        """Later generations get more, as their candidates differ less."""
        weights = [1 + (_GROWTH - 1) * each / (generations - 1) for each in range(generations)]
        left = (self.budget.left - check_groups * self.check_size) // self.generation_size
        return max(round(left * weights[generation] / sum(weights[generation:])), 1)
