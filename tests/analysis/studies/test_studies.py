"""The kit that notebooks use."""

import math

import numpy as np
import pandas as pd
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from scipy import stats

from analysis.output import plots
from analysis.studies import Estimate, difference, dots, estimate, lines, text, verdict
from analysis.studies.prose import _grid


def test_independent_rows_give_students_interval_and_wilsons():
    values = np.random.default_rng(1).normal(3, 2, 500)
    found, wanted = estimate(values), stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(wanted, abs=1e-4)
    found = estimate(np.arange(500) < 20)
    wanted = stats.binomtest(20, 500).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(wanted, abs=2e-4)


def test_intervals_over_unequal_groups_cover_the_truth():
    rng, covered = np.random.default_rng(2), []
    for _ in range(200):
        labels = np.repeat(np.arange(60), rng.integers(1, 12, 60))
        found = estimate(rng.normal(size=60)[labels] + rng.normal(size=len(labels)), over=labels)
        covered.append(found.low < 0 < found.high)
    assert 0.91 < np.mean(covered) < 0.99


def test_labels_follow_the_rows_of_a_group_and_missing_values_are_left_out():
    rows = pd.DataFrame({"kind": list("ababab"), "x": [1, 9, 2, 9, None, 9], "match": [0, 1] * 3})
    rows.loc[2, "match"] = 5
    found = rows.groupby("kind").x.apply(estimate, over=rows.match)
    assert found["a"] == estimate([1, 2])
    assert text(found["b"]) == text(estimate([])) == "too few cases"
    assert verdict(found["b"], "above", "below", "unclear") == "unclear"


def test_estimates_in_words():
    gap = difference(Estimate(0.5, 0.47, 0.53), Estimate(0.3, 0.26, 0.34))
    assert text(gap, "+%") == "+20% (+15 to +25)"
    assert [verdict(gap, 1, -1, 0, level) for level in (0, 0.2, 0.3)] == [1, 0, -1]
    frame = pd.DataFrame({"gap": [gap, math.nan], "n": [1200, 3]}, pd.Index(["a", "b"], name="k"))
    grid = _grid(frame, {"gap": "%"})
    assert grid.header == ["k", "gap", "n"]
    assert grid.rows == [("a", "20% (15 to 25)", "1,200"), ("b", "", "3")]


def test_a_narrow_interval_among_wide_ones_does_not_look_exact():
    column = pd.Series([Estimate(5, 3, 7), Estimate(5, 3, 7), Estimate(0.11, 0.09, 0.13)])
    assert _grid(column).rows[1:] == [("5 (3 to 7)",), ("0.11 (0.09 to 0.13)",)]


@pytest.mark.parametrize("chart", [dots, lines])
def test_a_name_stays_text_in_a_chart(chart):
    name = r"_<b>$\nonsense$|"
    with rc_context(plots.STYLE):
        ax = chart(pd.DataFrame({name: [Estimate(1, 0, 2), None]}), Figure().subplots())
        ax.set_title(name)
        ax.figure.draw_without_rendering()
    assert [each.get_text() for each in ax.get_legend().get_texts()] == [name]
