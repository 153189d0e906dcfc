import json

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from tests.analysis.experiments.results import check_result

both_games = pytest.mark.parametrize("game", [gin, rinjonas], ids=["gin", "rinjonas"])


@both_games
def test_the_better_strategy_is_named_from_either_side(game):
    one = game.compare("simple", "random", matches=300, seed=1)
    other = game.compare("random", "simple", matches=300, seed=1)
    assert one.better == other.better == "simple"
    assert "is worse" in other.verdict
    check_result(one)


def test_the_two_line_ups_of_rinjonas_mirror_each_other():
    one = rinjonas.compare("simple", "random", matches=600, seed=1).metrics
    other = rinjonas.compare("random", "simple", matches=600, seed=1).metrics
    assert one["cents"].mean + 2 * other["cents_two"].mean == pytest.approx(0)
    assert one["win_rate"].mean + 2 * other["win_rate_two"].mean == pytest.approx(1)


def test_two_who_share_the_wins_have_half_the_interval_of_the_one_alone():
    one = rinjonas.compare("random", "simple", matches=120, seed=1).metrics["win_rate"]
    two = rinjonas.compare("simple", "random", matches=120, seed=1).metrics["win_rate_two"]
    assert (two.low, two.high) == pytest.approx(((1 - one.high) / 2, (1 - one.low) / 2))


def test_a_group_is_one_match_number_replayed_in_both_seatings():
    first = gin.replay("simple", "random", seed=5, match=0).to_dict()["totals"]
    second = gin.replay("random", "simple", seed=5, match=0).to_dict()["totals"]
    points = gin.compare("simple", "random", matches=2, seed=5).metrics["points"]
    assert points.mean == (first[0] - first[1] + second[1] - second[0]) / 2


@both_games
@pytest.mark.parametrize("options", [{}, {"until": "decided"}, {"precision": 0.2}])
def test_workers_change_nothing(game, options):
    one, three = (
        game.compare("simple", "random", matches=1500, seed=2, workers=n, **options).to_dict()
        for n in (1, 3)
    )
    assert one == three


def test_a_drawn_seed_repeats_the_run():
    drawn = rinjonas.compare("simple", "random", matches=60)
    again = rinjonas.compare("simple", "random", matches=60, seed=drawn.seed)
    assert drawn.to_dict() == again.to_dict()


def test_matches_round_up_to_whole_groups():
    assert gin.compare("simple", "random", matches=3, seed=1).matches == 4
    assert rinjonas.compare("simple", "random", matches=7, seed=1).matches == 12


@both_games
@pytest.mark.parametrize("matches", [1, 4, 18])
def test_tiny_samples_give_no_verdict(game, matches):
    result = game.compare("simple", "random", matches=matches, seed=1)
    assert result.better is None
    assert all(each.low < each.high for each in result.metrics.values())
    check_result(result)


def test_rates_of_one_and_zero_are_not_certain():
    won = gin.compare("simple", "random", matches=100, seed=1).metrics["win_rate"]
    lost = gin.compare("random", "simple", matches=100, seed=1).metrics["win_rate"]
    assert (won.mean, won.high, lost.mean, lost.low) == (1, 1, 0, 0)
    assert 0.9 < won.low < 0.97
    assert lost.high == pytest.approx(1 - won.low)


@pytest.mark.parametrize(("game", "even"), [(gin, 1 / 2), (rinjonas, 1 / 3)])
def test_identical_strategies_are_even(game, even):
    result = game.compare("simple", "simple", matches=600, seed=1, until="decided")
    rate = result.metrics["win_rate"]
    assert rate.low < rate.mean == pytest.approx(even)
    assert result.better is None
    assert "the same" in result.verdict
    check_result(result)


def test_until_decided_stops_early_and_pays_with_a_wider_interval():
    early = rinjonas.compare("simple", "random", until="decided", seed=1)
    fixed = rinjonas.compare("simple", "random", matches=early.matches, seed=1)
    assert early.to_dict()["stopped"] == "decided"
    assert early.matches < 5000
    assert early.metrics["cents"].mean == fixed.metrics["cents"].mean
    assert 0 < early.metrics["cents"].low < fixed.metrics["cents"].low


@pytest.mark.parametrize("precision", [0.04, "4%"])
def test_precision_is_reached(precision):
    result = rinjonas.compare("simple", "random", metric="win_rate", precision=precision, seed=1)
    rate = result.metrics["win_rate"]
    assert result.to_dict()["stopped"] == "precision"
    assert 0.03 < (rate.high - rate.low) / 2 <= 0.04


@pytest.mark.parametrize(("game", "stake"), [(gin, "points"), (rinjonas, "cents")])
def test_the_stake_decides_unless_the_precision_is_in_per_cent(game, stake):
    def metric(**options):
        return game.compare("simple", "random", matches=60, seed=1, **options).to_dict()["metric"]

    assert metric() == metric(precision=5) == metric(precision=1e-6, metric=stake) == stake
    assert metric(precision="5%") == "win_rate"
    with pytest.raises(InputError, match="too fine"):
        metric(precision=1e-6)


def test_matches_limit_a_run_that_would_go_on():
    result = rinjonas.compare("simple", "random", precision=0.01, matches=1200, seed=1)
    assert (result.matches, result.to_dict()["stopped"]) == (1200, "matches")


def test_mirrored_cards_save_matches():
    assert rinjonas.compare("simple", "random", matches=3000, seed=1).to_dict()["mirror_gain"] > 1.2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"matches": 0}, "at least 1"),
        ({"matches": "lots"}, "whole number"),
        ({"seed": -1}, "at least 0"),
        ({"workers": 0}, "at least 1"),
        ({"metric": "point"}, "did you mean 'points'"),
        ({"until": "decide"}, "did you mean 'decided'"),
        ({"precision": 0}, "above 0"),
        ({"precision": "nan"}, "must be a number"),
        ({"precision": 1, "metric": "win_rate"}, "0.5%"),
        ({"precision": 0.005}, "too fine for points a match.* as 0.5%"),
        ({"precision": "1%", "metric": "points"}, "is of a win rate"),
        ({"rules": "eai"}, "did you mean 'eaai'"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=message):
        gin.compare("simple", "random", **options)


def test_the_command_prints_what_the_function_returns(capsys):
    line = "rinjonas compare simple random --until decided --precision 0.5 --seed 3 --json"
    assert run(line.split()) == 0
    result = rinjonas.compare("simple", "random", until="decided", precision=0.5, seed=3)
    assert json.loads(capsys.readouterr().out) == result.to_dict()


def test_a_plot_replaces_no_file_unasked(tmp_path):
    picture = tmp_path / "plot.png"
    picture.write_text("mine")
    line = ["gin", "compare", "simple", "random", "--matches", "20", "--plot", str(picture)]
    assert run(line) == 2
    assert picture.read_text() == "mine"
    assert run([*line, "--overwrite"]) == 0
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert list(tmp_path.iterdir()) == [picture]


@pytest.mark.parametrize("name", ["plot.txt", "missing/plot.png"])
def test_a_bad_plot_path_is_refused_before_any_play(tmp_path, capsys, name):
    line = ["gin", "compare", "simple", "random", "--matches", "1B", "--plot", str(tmp_path / name)]
    assert run(line) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


@both_games
def test_against_a_third_the_figures_are_differences_on_the_same_cards(game):
    seats, stake = game.rules().game.seats, game.rules().game.stake
    result = game.compare("heuristic", "simple", against="expert", matches=200 * seats, seed=1)
    alone = [
        game.compare(each, "expert", matches=100 * seats * (seats - 1), seed=1).metrics
        for each in ("heuristic", "simple")
    ]
    data = result.to_dict()
    for name in (stake, "win_rate"):
        means = [each[name].mean for each in alone]
        assert [each["metrics"][name]["mean"] for each in data["each"]] == pytest.approx(means)
        assert result.metrics[name].mean == pytest.approx(means[0] - means[1])
    assert (data["against"], list(result.frame.even)) == (["expert"], [0, 0])
    check_result(result)


def test_against_a_third_the_verdict_goes_by_the_difference():
    asked = {"against": ["expert", "master"], "until": "decided", "metric": "win_rate", "seed": 1}
    result = gin.compare("heuristic", "random", **asked)
    assert result.better == "heuristic"
    assert result.to_dict()["each"][0]["metrics"]["win_rate"]["high"] < 0.5
    assert result.to_dict()["stopped"] == "decided"
    assert "are the same" in gin.compare("simple", "simple", against="random", matches=80).verdict


def test_against_a_third_the_interval_holds_the_truth():
    asked = {"against": "random", "matches": 600}
    truth = rinjonas.compare("heuristic", "simple", **asked | {"matches": "300k"}, seed=0).metrics
    found = [
        rinjonas.compare("heuristic", "simple", **asked, seed=n).metrics for n in range(1, 101)
    ]
    for name, each in truth.items():
        assert 89 <= sum(one[name].low < each.mean < one[name].high for one in found) < 100


def test_a_comparison_against_a_third_is_kept_and_extended(tmp_path, capsys):
    words = ["rinjonas", "compare", "heuristic", "simple", "--against", "random", "--seed", "1"]
    assert run([*words, "--matches", "120", "--run", str(tmp_path / "run")]) == 0
    capsys.readouterr()
    assert run(["resume", str(tmp_path / "run"), "--matches", "240", "--json"]) == 0
    extended = json.loads(capsys.readouterr().out)
    whole = rinjonas.compare("heuristic", "simple", against="random", matches=240, seed=1)
    assert extended["metrics"] == whole.to_dict()["metrics"]
