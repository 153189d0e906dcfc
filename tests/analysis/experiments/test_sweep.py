import itertools
import json

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.experiments.sweep_axes import read_axes
from tests.analysis.experiments.results import check_result


@gin.replaces("knock", base="simple")
def wary(view, limit=gin.Parameter(5, 0, 10), idle=gin.Parameter(0.5, 0, 1), shy=False, gap=1.0):
    return not shy and view.deadwood <= limit


def sweep(*axes, **options):
    defaults = {"against": "simple", "matches": 1000, "seed": 1, "rules": "eaai"}
    return gin.sweep(wary, *axes, **defaults | options)


@pytest.mark.parametrize(
    ("axis", "name", "values"),
    [
        ("limit=0..3", "limit", [0, 1, 2, 3]),
        (" limit = 1 .. 9 : 3 ", "limit", [1, 4, 7]),
        ("limit=9,0..1,1", "limit", [0, 1, 9]),
        ("limit", "limit", list(range(11))),
        ("idle=0..0.3:0.1", "idle", [0, 0.1, 0.2, 0.3]),
        ("idle=0..1", "idle", [n / 10 for n in range(11)]),
        ("gap=-2..-1:.5", "gap", [-2, -1.5, -1]),
        ("shy", "shy", [False, True]),
        ("rules.knock_limit=8..10", "rules.knock_limit", [8, 9, 10]),
        ("next_dealer=winner,loser", "rules.next_dealer", ["loser", "winner"]),
        ({"limit": range(2)}, "limit", [0, 1]),
        ({"limit": "2..3"}, "limit", [2, 3]),
        ({"limit": 4}, "limit", [4]),
        ({"idle": np.linspace(0, 1, 3)}, "idle", [0, 0.5, 1]),
    ],
)
def test_axes(axis, name, values):
    (read,) = read_axes(wary, [axis])
    assert (read.name, read.values) == (name, values)


@pytest.mark.parametrize(
    ("axes", "message"),
    [
        ([], "one or two axes"),
        (["limit", "idle", "shy"], "one or two axes"),
        (["limit=9..0"], "reversed; write 0..9"),
        (["limit="], "empty"),
        ([{"limit": range(5, 2)}], "empty"),
        (["limit=3.."], "LOW..HIGH"),
        (["limit=0...9"], "LOW..HIGH"),
        (["limit=0..11"], "the nearest is 10"),
        (["limit=0..9:0"], "above 0"),
        (["limit=0..9:0.5"], "whole number"),
        (["idle=0..nan"], "must be a number"),
        (["idle=0..1:1e-300"], "limit of 400"),
        ([{"gap": itertools.count()}], "limit of 400"),
        (["limit", "target=1..100"], "11 by 100 is over the limit of 400"),
        (["limt=1"], "did you mean 'limit'"),
        (["rules.knok_limit=1"], "did you mean 'knock_limit'"),
        (["target=1", "rules.target=2"], "twice"),
        (["shy=0..1"], "true, false"),
        (["gap"], "no range"),
        (["limit=1,idle=0"], "argument of its own"),
        ([3], "an axis is"),
    ],
)
def test_bad_axes_are_refused_before_any_play(axes, message):
    with pytest.raises(InputError, match=message):
        sweep(*axes, matches="1B")


def test_rules_alone_need_an_opponent():
    with pytest.raises(InputError, match="--against"):
        gin.sweep("simple", "knock_limit=8..10")


def test_a_setting_scores_what_compare_finds_on_the_same_seed():
    data = sweep("limit=0,5", "knock_limit=7,10").to_dict()
    entry = data["settings"][2]
    assert entry["values"] == {"limit": 5, "rules.knock_limit": 7}
    alone = gin.compare(
        wary, "simple", rules="eaai:knock_limit=7", matches=2 * data["groups"], seed=1
    )
    assert entry["metrics"] == alone.to_dict()["metrics"]


def test_the_best_is_confirmed_on_fresh_cards():
    result = gin.sweep(
        wary,
        "shy",
        against="simple",
        rules="gin_bonus=0,big_gin_bonus=0,undercut_bonus=0,columns=1",
        matches=6000,
        seed=1,
    )
    fresh = result.to_dict()["confirmation"]
    assert result.best == fresh["settings"][0]["values"] == {"shy": False}
    assert fresh["seed"] != result.seed
    assert fresh["settings"][1]["gap"]["high"] < 0
    assert "confirms" in result.verdict
    assert result.matches == pytest.approx(6000, abs=6)
    check_result(result)


def test_settings_that_play_alike_have_narrow_gaps_and_no_winner():
    result = sweep("idle=0,1")
    row = result.frame.iloc[1]
    assert row.gap == 0
    assert 0 < row.gap_high - row.gap_low < (row.high - row.low) / 2
    assert "not confirmed" in result.verdict
    assert result.to_dict()["confirmation"]["settings"][-1]["values"] == {"idle": 0.5}


def test_more_settings_widen_each_gap():
    two = sweep("idle=0,1", matches=400).frame
    eleven = sweep("idle", matches=2200).frame
    assert two.high[1] == eleven.high[1]
    assert eleven.gap_high[1] > 1.5 * two.gap_high[1]


def test_a_field_counts_each_opponent_equally():
    both = sweep("limit=3", against=["simple", "random"], matches=400).frame["mean"][0]
    apart = [sweep("limit=3", against=name, matches=200).frame for name in ("simple", "random")]
    assert both == pytest.approx(sum(each["mean"][0] for each in apart) / 2)


def test_workers_change_nothing():
    assert sweep("limit=0..3", workers=1).to_dict() == sweep("limit=0..3", workers=3).to_dict()


@pytest.mark.parametrize("axes", [["limit=4"], ["limit"], ["shy", "idle=0..1:0.02"], ["gap=1,2"]])
def test_tiny_sweeps_of_any_shape_are_honest(axes):
    result = sweep(*axes, matches=1)
    assert "too few" in result.verdict
    check_result(result)


def test_a_parameter_named_like_a_figure_keeps_its_column():
    assert list(sweep("gap=1,2", matches=1).frame["gap_"]) == [1, 2]


def test_the_command_prints_what_the_function_returns(capsys, tmp_path):
    line = "rinjonas sweep simple bower_fine=0..10:5 --against random --matches 900 --seed 3 --json"
    assert run([*line.split(), "--plot", str(tmp_path / "curve.svg")]) == 0
    result = rinjonas.sweep(
        "simple", {"bower_fine": [0, 5, 10]}, against="random", matches=900, seed=3
    )
    assert json.loads(capsys.readouterr().out) == result.to_dict()
    assert check_result(result).get_ylabel() == "cents a match"
    assert (tmp_path / "curve.svg").exists()
