import json
import tomllib
from types import SimpleNamespace

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.experiments import tune_budget as budget
from analysis.experiments.evolution import NEAR_STEP, Evolution
from analysis.experiments.tune_space import Dimension
from analysis.running.seating import Seating
from tests.analysis.experiments.results import check_result

SOURCE = """
from analysis import rinjonas
from analysis.rinjonas import Parameter
from simcore.rinjonas.strategies.simple import follow
from simcore.rng import random_card, random_fraction

@rinjonas.replaces("follow", base="simple")
def sloppy(view, slips=Parameter(0.6, 0, 1), lapses=Parameter(2, 0, 3), dozy=True):
    careless = random_fraction(view) < (slips + lapses / 3 + dozy) / 3
    return random_card(view, view.legal) if careless else follow(view)
"""


@pytest.fixture(scope="module")
def sloppy(tmp_path_factory):
    path = tmp_path_factory.mktemp("tune") / "mine.py"
    path.write_text(SOURCE)
    return f"{path}:sloppy"


def tune(strategy, **options):
    return rinjonas.tune(strategy, **{"against": "simple", "matches": 800, "seed": 1} | options)


def test_numbers_whole_numbers_and_switches_all_find_their_best(sloppy):
    result = tune(sloppy, matches=60_000)
    assert result.strategy["slips"] < 0.25
    assert (result.strategy["lapses"], result.strategy["dozy"]) == (0, False)
    assert result.gain.low > 0
    assert 59_900 < result.matches <= 60_100
    check_result(result)


def test_the_figures_are_those_of_cards_unseen_in_the_search(sloppy, monkeypatch):
    played, play = [], Seating.play

    def watched(seating, seed, first, count):
        played.extend((seed, match) for match in range(first, first + count))
        return play(seating, seed, first, count)

    monkeypatch.setattr(Seating, "play", watched)
    result = tune(sloppy, workers=1)
    data = result.to_dict()
    fresh = data["fresh_matches"]
    assert not set(played[:-fresh]) & set(played[-fresh:])
    tuned, start = (
        rinjonas.compare(each, "simple", matches=fresh, seed=1).metrics["cents"]
        for each in (result.strategy, sloppy)
    )
    assert data["against"][0]["metrics"]["cents"] == tuned.to_dict()
    assert result.gain.mean == pytest.approx(tuned.mean - start.mean)


def test_a_field_is_reported_opponent_by_opponent(sloppy):
    result = tune(
        sloppy, against=["simple", "random"], metric="win_rate", start="random", matches=1500
    )
    simple, random = result.to_dict()["against"]
    assert simple["metrics"]["cents"]["mean"] < random["metrics"]["cents"]["mean"]
    assert result.gain.mean == pytest.approx((simple["gain"]["mean"] + random["gain"]["mean"]) / 2)
    assert result.to_dict()["start"]["parameters"]["slips"] != 0.6
    check_result(result)


def test_workers_change_nothing_and_nothing_else_is_touched(sloppy, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    np.random.seed(7)
    assert tune(sloppy, workers=1).to_dict() == tune(sloppy, workers=3).to_dict()
    assert np.random.random() == np.random.RandomState(7).random()
    assert not list(tmp_path.iterdir())
    assert not capsys.readouterr().out


@pytest.mark.parametrize("parameters", ["slips=0.7..0.9", {"slips": (0.7, 0.9)}])
def test_only_the_parameters_named_move_and_within_their_range(sloppy, parameters):
    tuned = tune(sloppy, parameters=parameters).strategy
    assert 0.7 <= tuned["slips"] <= 0.9
    assert (tuned["lapses"], tuned["dozy"]) == (2, True)


def test_minutes_are_cpu_time(sloppy, monkeypatch):
    """On a clock that moves only when matches are played, the budget is spent and not exceeded."""
    clock, play = SimpleNamespace(seconds=0.0), Seating.play

    def play_on_the_clock(seating, seed, first, count):
        clock.seconds += count / 1000
        return play(seating, seed, first, count)

    monkeypatch.setattr(Seating, "play", play_on_the_clock)
    monkeypatch.setattr(budget, "time", SimpleNamespace(process_time=lambda: clock.seconds))
    tune(sloppy, matches=None, minutes=0.5, workers=1)
    assert clock.seconds == pytest.approx(30, rel=0.05)


def test_the_saved_file_is_the_tuned_strategy(sloppy, tmp_path, capsys):
    out = tmp_path / "tuned.toml"
    line = "--against simple --against random --parameters slips --matches 1k --seed 1 --json"
    assert run(["rinjonas", "tune", sloppy, *line.split(), "--out", str(out)]) == 0
    tuned = json.loads(capsys.readouterr().out)["tuned"]["parameters"]
    assert rinjonas.strategy(out).values == tuned
    assert tomllib.loads(out.read_text()).keys() >= {"slips", "lapses", "dozy"}
    assert rinjonas.compare(out, "simple", matches=6).matches == 6


def test_a_built_in_strategy_is_saved_whole(tmp_path):
    out = tmp_path / "tuned.toml"
    result = gin.tune("heuristic", parameters="knock_at", matches=200, seed=1, out=out)
    assert tomllib.loads(out.read_text()).items() >= result.strategy.values.items()
    assert gin.strategy(out).values == result.strategy.values


@pytest.mark.parametrize(
    ("name", "message"),
    [("old.toml", "exists"), ("missing/new.toml", "folder"), ("new.json", "end in .toml")],
)
def test_a_bad_path_is_refused_before_any_play(sloppy, tmp_path, name, message):
    (tmp_path / "old.toml").write_text("mine")
    with pytest.raises(InputError, match=message):
        tune(sloppy, matches="1B", out=tmp_path / name)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


def test_a_function_without_a_file_or_a_range_is_told_what_to_do(tmp_path):
    @gin.replaces("knock", base="simple")
    def heuristic(view, limit=5):
        return view.deadwood <= limit

    with pytest.raises(InputError, match=r"limit=LOW\.\.HIGH"):
        gin.tune(heuristic)
    with pytest.raises(InputError, match=r"FILE\.py:heuristic"):
        gin.tune(heuristic, parameters="limit=0..10", out=tmp_path / "tuned.toml")
    with pytest.raises(InputError, match="no parameters"):
        gin.tune("simple")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"matches": 10}, "at least"),
        ({"minutes": 1}, "not both"),
        ({"matches": None, "minutes": 0}, "minutes must be"),
        ({"start": "randm"}, "did you mean 'random'"),
        ({"parameters": "slip"}, "did you mean 'slips'"),
        ({"parameters": []}, "empty"),
        ({"parameters": "slips,slips"}, "twice"),
        ({"parameters": "slips=1..0"}, "reversed"),
        ({"parameters": "slips=1..1"}, "one value"),
        ({"parameters": "slips=0..2"}, "the nearest is 1"),
        ({"parameters": "slips=1"}, "LOW..HIGH"),
        ({"against": []}, "1 to 20 opponents"),
    ],
)
def test_bad_input(sloppy, options, message):
    with pytest.raises(InputError, match=message):
        tune(sloppy, **options)


def test_each_whole_value_has_an_equal_cell():
    dimension = Dimension("n", int, -1, 2)
    assert [dimension.value(n / 8) for n in range(9)] == [-1, -1, 0, 0, 1, 1, 2, 2, 2]
    assert all(dimension.value(dimension.position(n)) == n for n in range(-1, 3))


def test_the_search_finds_a_peak_through_noise():
    rng, peak = np.random.default_rng(1), np.array([0.2, 0.8, 0.4, 1.0])
    evolution = Evolution([0.5] * 4, NEAR_STEP, [0] * 4, rng)
    for _ in range(40):
        evolution.tell([rng.normal(-np.square(x - peak).sum(), 0.02) for x in evolution.ask()])
    assert evolution.answer == pytest.approx(peak, abs=0.1)
