"""The kit that notebooks use."""

import math

import numpy as np
import pandas as pd
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from scipy import stats

from analysis.output import plots
from analysis.studies import Estimate, Study, difference, dots, estimate, lines, text, verdict
from analysis.studies.charts import squares
from analysis.studies.estimates import by_opponent, elsewhere, gaining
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


def test_a_gain_is_worded_by_its_verdict():
    up, unclear = Estimate(27, 24, 30), Estimate(1, -2, 4)
    assert gaining(up, "points") == "gains 27 points (24 to 30)"
    assert gaining(-up, "points") == "loses 27 points (24 to 30)"
    assert gaining(unclear, "points") == "makes no clear difference, at +1 points (-2 to +4)"
    assert gaining(estimate([]), "points") == "is too rare to measure"
    assert by_opponent({"a": up, "b": -up, "c": up}) == "pays against a and c, but loses against b"
    said = elsewhere({"a": -up, "b": -up, "c": up})
    assert said == "That also holds against b, but is reversed against c."
    assert elsewhere({"a": unclear, "b": up}) == "It pays against b."
    assert elsewhere({"a": up}) == ""


def test_squares_that_are_printed_alike_have_one_verdict():
    cells = [Estimate(8.2, 0.3, 16.1), Estimate(7.9, -0.3, 16.1), Estimate(-9, -12, -6), None]
    ax = squares(pd.DataFrame([cells]), Figure().subplots(), ("knock", "play on", "close"), 10)
    assert [each.get_text() for each in ax.texts] == [
        *("knock", "+8.2 ±7.9"),
        *("close", "+8 ±8"),
        *("play on", "-9 ±3"),
        "rare",
    ]


@pytest.mark.parametrize("chart", [dots, lines])
def test_a_long_caption_stays_within_the_picture(chart):
    words = "Whatever the players may be called " * 5
    with rc_context(plots.STYLE):
        ax = chart(pd.Series([Estimate(1, 0, 2)]), Figure().subplots(), title=words, note=words)
        ax.figure.draw_without_rendering()
    title, note = (each.get_window_extent() for each in ax.figure.texts)
    assert max(title.x1, note.x1) <= ax.figure.bbox.x1
    assert note.y1 < ax.bbox.y0 < ax.bbox.y1 < title.y0


def test_a_study_introduces_each_player_as_what_it_is(tmp_path, monkeypatch):
    seed_file, said = tmp_path / "s.toml", []
    seed_file.write_text(
        'notebook = "hollywood"\ngame = "gin"\nseed = 1\nsize = 200\n'
        'strategies = ["simple", "master:boldness=1"]'
    )
    monkeypatch.setattr("analysis.studies.study.preface", said.append)
    with rc_context():
        Study(seed_file).introduce()
    assert "simple (a beginner) and master:boldness=1" in said[0]
    assert "(the program master with other settings)" in said[0]
