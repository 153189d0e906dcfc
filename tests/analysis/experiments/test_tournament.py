import json

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from tests.analysis.experiments.results import check_result


@pytest.fixture
def alias(tmp_path):
    def named(name, base="simple"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.toml"
        path.write_text(f"name = '{name}'\nbase = '{base}'\n")
        return str(path)

    return named


def pairs(result):
    return {(each["strategy"], each["opponent"]): each for each in result.to_dict()["pairs"]}


def test_two_entrants_give_what_compare_gives():
    options = {"matches": 200, "seed": 1, "metric": "points"}
    pair = pairs(gin.tournament("random", "simple", **options))["simple", "random"]
    alone = gin.compare("simple", "random", **options).metrics["points"]
    assert (pair["mean"], pair["low"], pair["high"]) == (alone.mean, alone.low, alone.high)


def test_more_entrants_widen_each_pair(alias):
    two = gin.tournament("simple", "random", matches=200, seed=1, metric="points")
    three = gin.tournament("simple", "random", alias("twin"), matches=600, seed=1, metric="points")
    narrow, wide = (pairs(each)["simple", "random"] for each in (two, three))
    assert wide["mean"] == narrow["mean"]
    assert wide["low"] < narrow["low"]


@pytest.mark.parametrize("game", [gin, rinjonas], ids=["gin", "rinjonas"])
def test_twins_share_their_ranks_above_a_weaker_player(game, alias):
    result = game.tournament("random", "simple", alias("twin"), matches=900, seed=1)
    frame = result.frame
    assert list(result.ranking) == ["simple", "twin", "random"]
    assert (list(frame.best_rank), list(frame.worst_rank)) == ([1, 1, 3], [2, 2, 3])
    assert not pairs(result)["simple", "twin"]["clear"]
    assert pairs(result)["random", "twin"]["clear"]
    assert "too close to call: simple, twin" in result.verdict
    check_result(result)


def test_rinjonas_plays_every_table_in_every_seating(alias):
    entrants = ["simple", "random", alias("a", "random"), alias("b", "random")]
    result = rinjonas.tournament(*entrants, matches=2399, seed=1)
    assert (result.matches, result.to_dict()["groups"]) == (4 * 6 * 100, 100)
    assert result.frame["mean"].sum() == pytest.approx(0)
    assert pairs(result)["simple", "a"]["mean"] == -pairs(result)["a", "simple"]["mean"] > 0
    assert result.verdict.startswith("simple is first")


def test_a_rinjonas_pair_is_the_difference_at_their_table(alias):
    result = rinjonas.tournament("simple", "random", alias("c"), matches=600, seed=1)
    difference = result.ranking["simple"].mean - result.ranking["random"].mean
    assert pairs(result)["simple", "random"]["mean"] == pytest.approx(difference)


def test_a_tiny_crowded_tournament_ranks_nobody_and_keeps_names_literal(alias):
    names = [rf"$\nonsense_{n}$ [bold]<b>" + "long" * n for n in range(19)]
    result = gin.tournament("random", *map(alias, names), matches=1, seed=1, rules="target=1")
    assert set(zip(result.frame.best_rank, result.frame.worst_rank, strict=True)) == {(1, 20)}
    assert "too few" in result.verdict
    assert names[0] in str(result)
    check_result(result)


def test_workers_change_nothing():
    one, three = (
        gin.tournament("simple", "random", matches=500, seed=1, workers=n) for n in (1, 3)
    )
    assert one.to_dict() == three.to_dict()


@pytest.mark.parametrize(
    ("game", "entrants", "message"),
    [
        (gin, ["simple"], "needs 2 to 20"),
        (gin, ["simple"] * 21, "needs 2 to 20"),
        (rinjonas, ["simple", "random"], "needs 3 to 20.*compare"),
        (gin, ["simple", "Simple"], "entered twice"),
        (gin, ["simple", "randm"], "did you mean 'random'"),
    ],
)
def test_bad_entrants(game, entrants, message):
    with pytest.raises(InputError, match=message):
        game.tournament(*entrants)


def test_the_command_enters_the_built_in_strategies(capsys):
    assert run(["rinjonas", "tournament", "--matches", "1", "--seed", "1", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data == rinjonas.tournament(matches=1, seed=1).to_dict()
    assert {each["strategy"] for each in data["ranking"]} >= {"random", "simple", "heuristic"}
