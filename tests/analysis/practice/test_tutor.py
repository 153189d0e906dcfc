"""Hints, held moves, and the review's figures."""

import json

import pytest

from analysis.gin.game import GIN
from analysis.model.games import verbs_of
from tests.analysis.practice.player import (
    BLUNDER,
    GAMES,
    GIN_IN_HAND,
    GOING_GIN,
    KNOCKING_HAND,
    PATIENCE,
    SHORT,
    Player,
)


def test_a_bad_move_is_held_with_the_better_one_its_cost_and_the_reason(pupil):
    record = pupil.record
    held = pupil.act("move", move=BLUNDER)["held"]
    assert (held["move"], held["best"]) == (BLUNDER, [GOING_GIN])
    assert float(held["cost"].split()[0]) > 20
    assert "it is gin for certain" in held["why"][0]
    assert pupil.record == record
    assert "holding" in pupil.send("move", at=pupil.state["at"], move=GOING_GIN)["error"]


def test_a_held_move_outlasts_a_restart_and_can_be_kept(pupil, tmp_path):
    pupil.act("move", move=BLUNDER)
    later = Player(GIN, tmp_path, start=GIN_IN_HAND)
    assert later.state["held"]["move"] == BLUNDER
    later.act("keep")
    assert later.record["hands"][0]["moves"][0]["discard"] == "8H"
    later.play_deal()
    assert later.here("review", deal=0)["by_aid"].keys() == {"unaided"}


@pytest.mark.parametrize("liked", [{"tutor": False}, {"limit": 1000}], ids=str)
def test_nothing_is_held_within_the_chosen_amount(pupil, liked):
    pupil.ask("prefer", changes=liked)
    assert pupil.act("move", move=BLUNDER)["held"] is None


def test_a_move_taken_back_is_counted_apart_but_not_forgotten(pupil):
    pupil.act("move", move=BLUNDER)
    pupil.act("take_back")
    assert pupil.act("move", move=GOING_GIN)["outcomes"][0]["title"].startswith("Gin! You score")
    review = pupil.here("review", deal=0)
    assert review["by_aid"].keys() == {"taken back"}
    assert review["first_choices"] == review["by_aid"]["taken back"]
    assert [each["played"] for each in review["mistakes"]] == ["discard 8♥"]


def test_a_hinted_move_is_counted_apart_also_after_a_restart(pupil, tmp_path):
    assert pupil.here("hint")["best"] == [GOING_GIN]
    later = Player(GIN, tmp_path, start=GIN_IN_HAND)
    later.act("move", move=GOING_GIN)
    review = later.here("review", deal=0)
    assert review["by_aid"].keys() == {"hinted"}
    assert review["first_choices"]["decisions"] == 0


def test_the_tutor_knows_nothing_of_the_hidden_cards(tmp_path, monkeypatch):
    for limit in ("_MOST_SECONDS", "_MOST_WAITED"):
        monkeypatch.setattr(f"analysis.practice.tutor.{limit}", PATIENCE)
    start = {"cards": KNOCKING_HAND[:-3], "upcard": "QD", "dealer": "them"}
    one, other = (Player(GIN, tmp_path / str(seed), seed=seed, start=start) for seed in (1, 2))
    assert one.record["hands"][0]["cards"][1] != other.record["hands"][0]["cards"][1]
    assert one.here("hint") == other.here("hint")


def test_a_tutor_that_runs_out_of_time_is_only_less_sure(tmp_path, monkeypatch):
    start, reaches = {"cards": KNOCKING_HAND}, []
    for seconds in (0, PATIENCE):
        monkeypatch.setattr("analysis.practice.tutor._MOST_SECONDS", seconds)
        monkeypatch.setattr("analysis.practice.tutor._MOST_WAITED", seconds)
        hint = Player(GIN, tmp_path / str(seconds), start=start).here("hint")
        low, high = map(float, hint["cost"].partition("(")[2].rstrip(")").split(" to "))
        reaches.append(high - low)
    assert reaches[0] > reaches[1]


@pytest.mark.verify
@GAMES
def test_the_review_agrees_with_the_verbs_on_the_record(tmp_path, game):
    player, verbs = Player(game, tmp_path, rules=SHORT[game]), verbs_of(game.name)
    player.play_match()
    review, file = player.here("review"), player.state["file"]
    (told,) = verbs.review(file, player=0, seed=2, workers=1).to_dict()["players"]
    own, loss = review["by_aid"]["unaided"], told["loss_per_decision"]
    assert own["decisions"] == told["decisions"]
    assert own["low"] < loss["high"] * 1.2
    assert loss["low"] < own["high"] * 1.2
    mean, reach = map(float, review["luck"].split(" ±"))
    luck = verbs.luck(file, seed=2, workers=1).players[0]
    assert luck.luck_low - 2 * reach < mean < luck.luck_high + 2 * reach
    steps = player.here("steps", deal=0)["steps"]
    assert "hidden" not in steps[0]["scene"].get("hands", [{}, {}])[1]
    assert not any(each["hidden"] for each in steps[0]["scene"].get("players", ()))
    judged = player.here("review", deal=0)["by_aid"]["unaided"]["decisions"]
    assert sum(each["choice"] is not None for each in steps) == judged


def test_damaged_files_of_the_tables_own_are_no_obstacle(pupil, tmp_path):
    pupil.act("move", move=GOING_GIN)
    pupil.ask("prefer", changes={"pace": 0})
    record = pupil.record
    for path in (tmp_path / ".table").rglob("*.*"):
        path.write_text(path.read_text()[:20])
    later = Player(GIN, tmp_path, start=GIN_IN_HAND)
    assert later.state["match"] != pupil.state["match"]
    assert json.dumps(pupil.record) == json.dumps(record)
