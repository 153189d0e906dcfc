"""A head start is points in each column, and no win or entry, wherever a start is taken."""

import pytest

from analysis import gin
from tests.referee.gin import DEFAULTS, Sheet

HAND = "7H 8H 9H KS KC KD 2C 3C 4C 6S QD"


@pytest.mark.parametrize(
    ("typed", "ahead"),
    [
        ("them:20", ([0] * 3, [20] * 3)),
        ("Me: 90/0/45", ([90, 0, 45], [0] * 3)),
        (-5, ([5] * 3, [0] * 3)),
    ],
)
def test_matches_are_scored_as_the_referee_scores_them(typed, ahead):
    asked = {"start": {"head_start": typed}, "seed": 1}
    matches = gin.simulate("simple", "simple", matches=40, **asked)
    hands = gin.simulate("simple", "simple", hands=matches.hands.sum(), **asked)
    for number, won in hands.dropna(subset="winner").groupby("match"):
        sheet = Sheet(DEFAULTS, ahead)
        for seat, points in zip(won.winner, won.points, strict=True):
            sheet.enter(seat, points)
        assert sheet.finished
        assert sheet.totals == [matches.total_0[number], matches.total_1[number]]


def test_advice_enters_the_hands_won_on_top_of_it():
    advice = gin.advise(HAND, head_start="them:10/10/10", sheet="them:30 me:7 them:5", worlds=2)
    assert advice.to_dict()["position"]["sheet"] == {
        "totals": {"mine": [7, 0, 0], "theirs": [45, 15, 10]},
        "entries": {"mine": [1, 0, 0], "theirs": [2, 1, 0]},
    }


def test_in_a_comparison_it_stays_with_its_player():
    result = gin.compare("simple", "simple", head_start="them:50", matches=1_000, seed=1)
    assert result.metrics["points"].high < 0
    assert "With that head start, simple is behind" in result.verdict


def test_a_sweep_varies_it():
    swept = gin.sweep("simple", "head_start=-40..40:40", matches=3_000, seed=1)
    ahead, level, behind = swept.frame.sort_values("head_start")["mean"]
    assert ahead > level + 100 > behind + 200
    assert swept.best == {"head_start": -40}
    assert "head_start" in str(swept)
