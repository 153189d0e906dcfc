"""How a measure's estimates are written and drawn."""

from collections.abc import Sequence

from analysis.advice.position import Measure
from analysis.experiments.metrics import decimals_for
from analysis.plots import Scale
from analysis.statistics import Estimate

_PERCENT = 100
_MOST_DECIMALS = 2


def _factor(measure: Measure) -> int:
    return _PERCENT if measure.chance else 1


def scale_of(what: str, metric: Measure) -> Scale:
    return Scale(f"{what} ({'% ' * metric.chance}{metric.unit})", _factor(metric), 0.0)


def column(measure: Measure, estimates: Sequence[Estimate], signed: bool = True) -> list[str]:
    """Each as its mean and its interval's longer reach, all to the same decimals."""
    factor, unit = _factor(measure), "%" * measure.chance
    reaches = [factor * max(each.high - each.mean, each.mean - each.low) for each in estimates]
    decimals = min(decimals_for(min(reaches, default=0)), 1 if measure.chance else _MOST_DECIMALS)
    sign = "+" * signed
    # A reach too small to show is rounded up, so that nothing simulated looks exact.
    return [
        f"{each.mean * factor:{sign}z.{decimals}f}{unit} ±{max(reach, 0.1**decimals):.{decimals}f}"
        for each, reach in zip(estimates, reaches, strict=True)
    ]


def amount(measure: Measure, estimate: Estimate) -> str:
    """For a sentence: "1.2 ±0.4 points"."""
    (text,) = column(measure, [estimate], signed=False)
    return f"{text} {measure.unit}"


def flat(name: str, estimate: Estimate) -> dict[str, float]:
    return {name: estimate.mean, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def negated(estimate: Estimate) -> Estimate:
    return Estimate(-estimate.mean, -estimate.high, -estimate.low)
