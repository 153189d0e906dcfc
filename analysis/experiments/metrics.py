"""What experiments measure, and how those numbers are written."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median_high

from analysis.errors import unknown
from analysis.game import Game
from analysis.plots import Scale
from analysis.statistics import Estimate
from simcore.engine import WHOLE_WIN

WIN_RATE = "win_rate"
_MOST_DECIMALS = 6


def decimals_for(half_width: float) -> int:
    """Enough to show an interval's width to about two digits, and no more."""
    if half_width <= 0:
        return 2
    return min(max(math.ceil(-math.log10(half_width / 3)), 0), _MOST_DECIMALS)


@dataclass(frozen=True)
class Metric:
    name: str
    field: str
    """Of the engine's match rows."""
    units: int
    even: float
    """Its value between equal players."""

    @property
    def is_rate(self) -> bool:
        return self.name == WIN_RATE

    @property
    def title(self) -> str:
        return "matches won" if self.is_rate else f"{self.name} a match"

    @property
    def shown_scale(self) -> int:
        return 100 if self.is_rate else 1

    @property
    def scale(self) -> Scale:
        return Scale(self.title + " (%)" * self.is_rate, self.shown_scale, self.even)

    def _text(self, number: float, half_width: float, signed: bool) -> str:
        sign = "+" if signed or not self.is_rate else ""
        decimals = decimals_for(half_width * self.shown_scale)
        return f"{number * self.shown_scale:{sign},.{decimals}f}" + "%" * self.is_rate

    def write(self, estimate: Estimate, signed: bool = False) -> tuple[str, str]:
        """The mean and the interval, as text."""
        return self.write_all([estimate], signed)[0]

    def write_all(
        self, estimates: Sequence[Estimate], signed: bool = False
    ) -> list[tuple[str, str]]:
        """To the same decimals, as in a column of a table."""
        half_width = median_high(each._half_width for each in estimates)
        text = partial(self._text, half_width=half_width, signed=signed)
        return [(text(each.mean), f"{text(each.low)} to {text(each.high)}") for each in estimates]

    def phrase(self, estimate: Estimate) -> str:
        mean, interval = self.write(estimate)
        if self.is_rate:
            return f"wins {mean} of matches ({interval})"
        return f"nets {mean} {self.title} ({interval})"

    def phrase_gap(self, gap: Estimate) -> str:
        mean, interval = self.write(gap, signed=True)
        return f"{mean} {'in ' * self.is_rate}{self.title} ({interval})"


def metrics_of(game: Game) -> tuple[Metric, Metric]:
    return (
        Metric(WIN_RATE, "share", WHOLE_WIN, 1 / game.seats),
        Metric(game.stake, "stake", game.stake_units, 0.0),
    )


def read_metric(game: Game, name: str | None) -> Metric:
    known = {metric.name: metric for metric in metrics_of(game)}
    if name is not None and name not in known:
        raise unknown("metric", name, known)
    return known[name or game.deciding_metric]
