"""Running sums from which any score, or difference of scores, can be estimated.

The sums are of whole numbers, so they are exact and do not depend on how the work was cut.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analysis.model.estimate import FEW_GROUPS, Critical, Estimate, Sample, one_look
from analysis.model.metric import Metric
from simcore.records import Array

_COIN_VARIANCE = 0.25
BATCHES = 20
"""Groups are dealt into so many by their numbers, for figures that are no means."""


def _exact(values: Array) -> Array:
    """As Python's integers, which cannot overflow however long a run is."""
    return values.astype(np.int64).astype(object)


def _added(one: Array | None, other: Array | None) -> Array | None:
    if one is None or other is None:
        return None
    narrow, wide = sorted((one, other), key=lambda each: each.shape[-1])
    total, margin = wide.copy(), (wide.shape[-1] - narrow.shape[-1]) // 2
    total[..., margin : margin + narrow.shape[-1]] += narrow
    return total


def of_batches(mean: float, error: float, critical: Critical = one_look) -> Estimate:
    reach = critical(BATCHES) * float(error)
    return Estimate(float(mean), float(mean) - reach, float(mean) + reach)


@dataclass(frozen=True)
class Sums:
    """By score: the sum, the products of groups' sums, and the squares of single matches."""

    totals: Array
    products: Array
    single_squares: Array

    @classmethod
    def of(cls, scores: Sequence[Array]) -> "Sums":
        """From each score's values, by seating and then by group."""
        groups = np.array([score.sum(axis=0) for score in scores])
        squares = np.array([np.square(score).sum() for score in scores])
        return cls(_exact(groups.sum(axis=1)), _exact(groups @ groups.T), _exact(squares))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.totals + other.totals,
            self.products + other.products,
            self.single_squares + other.single_squares,
        )


@dataclass(frozen=True)
class Tally:
    groups: int
    places: tuple[int, ...]
    """How many places each score has."""
    copies: tuple[int, ...]
    """How many of them are at one table, and so share one win."""
    sums: Mapping[str, Sums]
    counts: Counter[str]
    batches: Array | None = None
    """A plan's own sums, by batch. The last axis may be a histogram, with zero in its middle."""

    def __add__(self, other: "Tally") -> "Tally":
        sums = {name: each + other.sums[name] for name, each in self.sums.items()}
        counts = total_counts((self, other))
        batches = _added(self.batches, other.batches)
        return Tally(self.groups + other.groups, self.places, self.copies, sums, counts, batches)

    def jackknife(self, figures: Callable[[Array], Array]) -> tuple[Array, Array]:
        """Figures made from the batches' sum, and their standard errors."""
        assert self.batches is not None
        whole = self.batches.sum(axis=0)
        without = np.array([figures(whole - each) for each in self.batches])
        return figures(whole), np.sqrt((BATCHES - 1) * without.var(axis=0))

    def mean(self, metric: Metric, score: int) -> float:
        matches = self.groups * self.places[score]
        return self.sums[metric.name].totals[score] / (matches * metric.units)

    def covariation(self, metric: Metric, one: int, other: int) -> float:
        """The summed products of two scores' deviations, over the groups."""
        sums = self.sums[metric.name]
        centred = self.groups * sums.products[one, other] - sums.totals[one] * sums.totals[other]
        return centred / (self.groups * self.places[one] * self.places[other] * metric.units**2)

    def single_variance(self, metric: Metric, score: int) -> float:
        squares = self.sums[metric.name].single_squares[score]
        weight = self.groups * self.places[score] * self.copies[score]
        mean_square = squares / (weight * metric.units**2)
        return mean_square - self.mean(metric, score) ** 2

    def _cautious_variance(self, metric: Metric, score: int) -> float:
        mean = self.mean(metric, score)
        if metric.is_rate:
            return max(mean * (1 / self.copies[score] - mean), 0.0)
        # A few matches that happen to end alike say little about the spread.
        doubt = mean**2 if self.groups < FEW_GROUPS else 0
        return max(self.single_variance(metric, score) + doubt, 1.0)

    def sample(self, metric: Metric, score: int) -> Sample:
        spread = self.covariation(metric, score, score)
        variance = self._cautious_variance(metric, score)
        return Sample(self.groups, self.mean(metric, score), spread, variance)

    def estimate(self, metric: Metric, score: int, critical: Critical = one_look) -> Estimate:
        sample = self.sample(metric, score)
        if metric.is_rate:
            return sample.rate(critical, ceiling=1 / self.copies[score])
        return sample.estimate(critical)

    def paired(self, metric: Metric, score: int, other: int) -> Sample:
        """One score less another, paired by their common cards."""
        pair = (score, other)
        spread = sum(self.covariation(metric, each, each) for each in pair)
        spread = max(spread - 2 * self.covariation(metric, score, other), 0.0)
        variance = sum(
            _COIN_VARIANCE if metric.is_rate else self._cautious_variance(metric, each)
            for each in pair
        )
        mean = self.mean(metric, score) - self.mean(metric, other)
        return Sample(self.groups, mean, spread, variance)

    def gap(
        self, metric: Metric, score: int, other: int, critical: Critical = one_look
    ) -> Estimate:
        gap = self.paired(metric, score, other).estimate(critical)
        return Estimate(gap.mean, max(gap.low, -1.0), min(gap.high, 1.0)) if metric.is_rate else gap


def total_counts(tallies: Iterable[Tally]) -> Counter[str]:
    """Unlike a sum of counters, this keeps the counts that are 0."""
    counts = Counter[str]()
    for tally in tallies:
        counts.update(tally.counts)
    return counts
