"""A reader who judges an interval as it is printed reaches the verdict that stands beside it."""

import re

import numpy as np
import pandas as pd
import pytest

from analysis.model.estimate import Estimate
from analysis.model.metric import Metric
from analysis.studies import text, verdict
from analysis.studies.prose import _grid

POINTS = Metric("points", "points a match")
WINS = Metric("win_rate", "matches won", is_rate=True, even=1 / 2)
WINS_OF_THREE = Metric("win_rate", "matches won", is_rate=True, even=1 / 3)


def near(level, reach):
    """Intervals of about this reach with an end at the level, or only just to either side."""
    rng = np.random.default_rng(1)
    gaps = [0, *(reach * rng.choice([-1, 1], 300) * 10 ** rng.uniform(-4, 0, 300))]
    return [
        Estimate(level + gap + side * width, *sorted([level + gap, level + gap + 2 * side * width]))
        for gap, width in zip(gaps, reach * rng.uniform(0.5, 2, len(gaps)), strict=True)
        for side in (-1, 1)
    ]


def side_as_read(printed, level=0):
    numbers = [float(each.replace(",", "")) for each in re.findall(r"[-+]?\d[\d,.]*", printed)]
    *_, first, second = numbers
    low, high = (first - second, first + second) if "±" in printed else (first, second)
    return (low > level) - (high < level)


@pytest.mark.parametrize("reach", [0.001, 0.004, 0.03])
@pytest.mark.parametrize("metric", [WINS, WINS_OF_THREE])
def test_a_rate_in_a_result_lies_to_the_printed_even_as_it_truly_does(metric, reach):
    for each in near(metric.even, reach):
        even = float(metric.write_even(each).removesuffix("%"))
        assert side_as_read(metric.write(each)[1], even) == each.side_of(metric.even)


@pytest.mark.parametrize(("metric", "reach"), [(POINTS, 0.02), (POINTS, 8), (WINS, 0.01)])
def test_the_gaps_in_a_results_column_lie_to_zero_as_they_truly_do(metric, reach):
    gaps = near(0, reach)
    sides = [each.side_of(0) for each in gaps]
    assert [side_as_read(ends) for _, ends in metric.write_all(gaps, signed=True)] == sides
    assert [side_as_read(cell) for cell in metric.column(gaps, signed=True)] == sides


@pytest.mark.parametrize(
    ("style", "level", "reach"),
    [("+", 0, 4), ("", 0, 0.05), ("+%", 0, 0.01), ("%", 1 / 2, 0.01), ("±", 0, 4), ("±", 0, 0.1)],
)
def test_a_studys_words_and_tables_agree_with_its_verdicts(style, level, reach):
    values = near(level, reach)
    sides = [verdict(each, 1, -1, 0, level) for each in values]
    shown = level * (100 if "%" in style else 1)
    assert [side_as_read(text(each, style), shown) for each in values] == sides
    assert [side_as_read(cell, shown) for (cell,) in _grid(pd.Series(values), style).rows] == sides


def test_a_study_may_name_another_level():
    for each in near(0.01, 0.002):
        assert side_as_read(text(each, "%", level=0.01), 1) == verdict(each, 1, -1, 0, 0.01)


def test_only_an_interval_that_is_only_just_clear_gains_decimals():
    clear, unclear = Estimate(1.3, 0.04, 2.6), Estimate(1.3, -0.04, 2.6)
    assert (text(clear, "+"), text(unclear, "+")) == ("+1.30 (+0.04 to +2.60)", "+1 (0 to +3)")
    assert POINTS.column([Estimate(8.2, 0.3, 16.1), Estimate(7.9, -0.3, 16.1)]) == [
        "8.2 ±7.9",
        "8 ±8",
    ]
