"""`imitate`, from records to a file that the other verbs take."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.advice.recorded_decisions import Decisions, decisions_at
from analysis.cli import run
from analysis.errors import InputError
from analysis.reading.records.recorded_positions import referee_of
from tests.analysis.advice.luck_matches import seen_by_seat_0
from tests.analysis.advice.strangers import FAMILIES, VERBS, match_between, stranger
from tests.stated_figures import stated

WARY = "heuristic:knock_at=5,patience=9,late_knock_at=2,take_low=4,take_gain=4"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def matches_of(player, seed, count):
    """As Bo, in seat 1."""
    others = [VERBS[player.game.name].strategy("expert")] * player.game.seats
    records = [match_between([others[0], player, *others[2:]], seed, n) for n in range(count)]
    for each in records:
        each.data["players"] = ["Ana", "Bo", "Cy"][: len(others)]
    return records


def told(player, count=20):
    return [each.data for each in matches_of(player, 1, count)]


def misses(player, fitted, count):
    """On fresh matches: of the fitted strategy, and of the best built-in one."""
    rows, verbs = [], VERBS[player.game.name]
    for referee in map(referee_of, matches_of(player, 2, count)):
        stops = (stop for _, stop in referee.stops() if referee.stepper.seat == 1)
        rows += [each for stop in stops for each in decisions_at(referee.stepper, stop, 0)]
    made = Decisions.of(verbs.rules(), rows)
    own, *others = (
        (made.answers_of(each) != made.answers)[made.options > 1].mean()
        for each in (fitted, *map(verbs.strategy, player.game.strategies))
    )
    return own, min(others)


@pytest.mark.verify
@pytest.mark.parametrize(("game", "count", "fresh"), [("gin", 8, 3), ("rinjonas", 20, 30)])
@pytest.mark.parametrize("family", ["habits", "cards"])
def test_it_foretells_a_stranger_better_than_any_built_in(game, count, fresh, family):
    player = stranger(game, family, 70)
    found = VERBS[game].imitate(told(player, count), player="bo", seed=1)
    own, built_in = misses(player, found.strategy, fresh)
    assert own < built_in * (0.75 if count == 20 else 0.85)
    assert found.foretold.missed.low - 0.04 < own < found.foretold.missed.high + 0.04


@pytest.mark.verify
@pytest.mark.parametrize(("game", "fresh"), [("gin", 6), ("rinjonas", 60)])
def test_twenty_matches_cut_the_misses_by_a_quarter(game, fresh):
    def tried(player):
        return misses(player, VERBS[game].imitate(told(player), player=1, seed=1).strategy, fresh)

    found = [[tried(stranger(game, family, 80 + n)) for n in range(3)] for family in FAMILIES]
    print("\n", game, by_family := 100 * np.mean(found, axis=1))
    own, built_in = by_family.sum(axis=0)
    assert own < 0.75 * built_in
    assert list(by_family.ravel()) == stated("records.md", game.capitalize())


@pytest.mark.verify
def test_showdowns_are_enough_to_find_gin_habits():
    records = [seen_by_seat_0(each) for each in told(gin.strategy(WARY), 12)]
    found = gin.imitate(records, player="Bo", seed=1)
    assert found.strategy["knock_at"] == 5
    assert found.strategy["take_low"] >= 3
    assert "Unlike master, Bo knocks" in found.verdict
    assert "worked back from the showdown" in found.origin
    assert "takes an upcard that melds" not in found.verdict


def test_with_no_cards_it_is_a_player_of_the_population():
    records = [seen_by_seat_0(each, False) for each in told(gin.strategy("lookahead"), 4)]
    found = gin.imitate(records, player="Bo", seed=1)
    assert "never show Bo's cards" in found.verdict
    assert gin.simulate(found.strategy, "random", hands=200, seed=1).outcome.eq("gin").mean() > 0.4


def test_a_finished_rinjonas_deal_shows_the_cards_that_were_never_told():
    records = json.loads(json.dumps(told(rinjonas.strategy("simple"), 3)))
    for deal in (deal for each in records for deal in each["deals"]):
        deal["hands"][1:] = [["?"] * len(cards) for cards in deal["hands"][1:]]
    found = rinjonas.imitate(records, player="Bo", seed=1)
    assert found.to_dict()["decisions"] > 50
    assert found.strategy.plays_like(rinjonas.strategy("simple"))


@pytest.mark.verify
def test_slips_are_found():
    found = rinjonas.imitate(told(rinjonas.strategy("master:slips=0.2")), player="Bo", seed=1)
    assert found.strategy.source == "master"
    assert 0.1 < found.strategy["slips"] < 0.3


def test_few_records_stay_near_the_population_and_say_so():
    player = stranger("rinjonas", "habits", 70)
    found = rinjonas.imitate(told(player, 1), player="Bo", seed=1)
    usual = rinjonas.strategy(found.strategy.source)
    assert sum(found.strategy[key] != usual[key] for key in usual.habits) <= len(usual.habits) / 2
    assert "too few" in found.verdict


@pytest.mark.verify
@pytest.mark.parametrize(("game", "hand"), [("gin", []), ("rinjonas", ["--turned", "9H"])])
def test_the_file_works_wherever_a_strategy_does(game, hand, capsys):
    Path("club").mkdir()
    for number, data in enumerate(told(stranger(game, "cards", 70), 4)):
        Path(f"club/{number}.json").write_text(json.dumps(data), "utf-8")
    asked = [game, "imitate", "club", "--player", "Bo", "--out", "bo.toml", "--seed", "1", "--json"]
    assert run(asked) == 0
    said = json.loads(capsys.readouterr().out)
    assert VERBS[game].strategy("bo.toml").values == said["strategy"]["parameters"]
    assert run(asked) == 2, "it would replace the file"
    cards = "7H 8H 9H KS KC KD 7C 8C JH AS QD" + " TS" * (game == "rinjonas")
    for words in (
        ["advise", cards, *hand, "--against", "bo.toml", "--worlds", "4"],
        ["leaks", "bo.toml", "--positions", "20", "--worlds", "2"],
        ["train", "--against", "bo.toml", "--matches", "200"],
    ):
        assert run([game, *words]) == 0


@pytest.mark.parametrize(("player", "cause"), [(None, "'Ana', 'Bo'"), ("Zed", "unknown player")])
def test_the_player_must_be_one_of_the_records(player, cause):
    with pytest.raises(InputError, match=cause):
        gin.imitate(told(gin.strategy(WARY), 12), player=player)
