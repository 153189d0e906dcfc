"""From how single matches end to how an evening of them does. See docs/method/statistics.md."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from analysis.model.estimate import Critical, Estimate
from analysis.running.plan import Plan
from analysis.running.tally import BATCHES, Tally, of_batches
from simcore.records import Array

BAD, GOOD = 0.05, 0.95
SURE_ERRORS = NormalDist().inv_cdf(GOOD)
_MOST_STEPS = 1 << 16
_EXACT_MATCHES = 4  # sums of more than these, and than an evening, follow a skewed normal curve
_ROUNDING = 1e-9


class StakesPlan(Plan):
    """It keeps how often each seat of each seating netted each amount."""

    def batches(self, outcomes: Array, batch: Array) -> Array:
        stakes = self.stakes(outcomes).transpose(2, 0, 1)
        reach, lines = int(np.abs(stakes).max()), stakes.shape[0] * stakes.shape[1]
        rows = batch * lines + np.arange(lines).reshape(*stakes.shape[:2], 1)
        places = rows * (width := 2 * reach + 1) + stakes + reach
        counts = np.bincount(places.ravel(), minlength=BATCHES * lines * width)
        return counts.reshape(BATCHES, *stakes.shape[:2], width)


class _Match:
    """One player's net in a match."""

    def __init__(self, counts: Array, longest: int) -> None:
        chances, amounts = counts / counts.sum(), np.arange(len(counts)) - len(counts) // 2
        self.mean = float(chances @ amounts)
        self.swing = math.sqrt(chances @ (amounts - self.mean) ** 2)
        self._lean = float(chances @ (amounts - self.mean) ** 3) / (6 * self.swing**2 or 1)
        # Where there are very many amounts, neighbours share a step.
        self._step = -(-len(counts) * longest // _MOST_STEPS)
        steps = np.rint(amounts / self._step).astype(int)
        self._reach, self._size = int(steps[-1]), 1 << int(2 * steps[-1] * longest).bit_length()
        self._waves = np.fft.rfft(np.bincount(steps + self._reach, chances), self._size)

    def sums(self, matches: int) -> tuple[Array, Array]:
        """The amounts that so many can come to, and the chance of each."""
        chances = np.fft.irfft(self._waves**matches, self._size)[: 2 * self._reach * matches + 1]
        return (np.arange(len(chances)) - self._reach * matches) * self._step, chances.clip(0)

    def hole(self, length: int, evenings: int) -> float:
        """The deepest point below zero, on average, by Spitzer's identity."""
        total, normal = 0.0, NormalDist()
        for played in range(1, evenings + 1):
            if (matches := played * length) <= max(length, _EXACT_MATCHES) or not self.swing:
                amounts, chances = self.sums(min(matches, max(length, _EXACT_MATCHES)))
                total += (-amounts).clip(0) @ chances / played
            else:
                mean, swing = self.mean * matches, self.swing * math.sqrt(matches)
                ahead = mean / swing
                below = (swing - self._lean * ahead) * normal.pdf(ahead) - mean * normal.cdf(-ahead)
                total += below / played
        return total


@dataclass(frozen=True)
class Odds:
    """Of one player, in money or else in the stake."""

    net: Estimate
    loses: Estimate
    bad: Estimate
    good: Estimate
    deepest_hole: Estimate
    evenings_to_lead: Estimate | None
    """Until ahead 19 times in 20. None unless the player is clearly ahead on average."""
    swing: float
    spread: tuple[Array, Array]


def _evenings_to_lead(net: Estimate, swing: float, wins: float) -> Estimate | None:
    if net.low <= 0:
        return None
    least = 1 if wins >= GOOD else 2
    needed = (
        math.ceil((SURE_ERRORS * swing / each) ** 2) for each in (net.mean, net.high, net.low)
    )
    return Estimate(*(max(each, least) if least > 1 else 1 for each in needed))


def odds(
    tally: Tally, place: tuple[int, int], sizes: tuple[int, int], worth: float, critical: Critical
) -> Odds:
    """`sizes` are the matches of an evening and the evenings of a season. `worth` is of a unit."""
    assert tally.batches is not None
    length, longest = sizes[0], max(sizes[0], _EXACT_MATCHES)
    whole = _Match(tally.batches.sum(axis=0)[place], longest)
    amounts, chances = whole.sums(length)
    below = chances.cumsum()

    def quantile(share: float) -> int:
        return min(int(np.searchsorted(below, share - _ROUNDING)), len(below) - 1)

    def figures(counts: Array) -> Array:
        match = _Match(counts[place], longest)
        own = match.sums(length)[1]
        tails = (own[: quantile(each) + 1].sum() for each in (BAD, GOOD))
        return np.array([match.mean * length, own[amounts < 0].sum(), match.hole(*sizes), *tails])

    net, loses, hole, *tails = (
        of_batches(*each, critical) for each in zip(*tally.jackknife(figures), strict=True)
    )
    # Woodruff's intervals: those of the shares, turned into amounts.
    bad, good = (
        Estimate(*(float(amounts[quantile(share + way * tail.half_width)]) for way in (0, -1, 1)))
        for share, tail in zip((BAD, GOOD), tails, strict=True)
    )
    swing = whole.swing * math.sqrt(length)
    return Odds(
        net * worth,
        Estimate(*np.clip([loses.mean, loses.low, loses.high], 0, 1).tolist()),
        bad * worth,
        good * worth,
        Estimate(hole.mean, max(hole.low, 0.0), hole.high) * worth,
        _evenings_to_lead(net, swing, chances[amounts > 0].sum()),
        swing * worth,
        (amounts * worth, chances),
    )
