"""Hints, held moves, the review's figures, and the drills."""

import json
import random
import time

import pytest

from analysis import gin
from analysis.advice.worlds import ADVICE
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.model.games import verbs_of
from analysis.practice.evenings import take_in_all
from analysis.practice.logbook import Logbook
from analysis.reading.record_files import read_records
from tests.analysis.practice.player import (
    BLUNDER,
    EVENING,
    GAMES,
    GIN_IN_HAND,
    GOING_GIN,
    KNOCKING_HAND,
    PATIENCE,
    SHORT,
    Player,
)


@pytest.fixture
def pupil(tmp_path):
    return Player(GIN, tmp_path, start=GIN_IN_HAND, tutor=True, limit=20)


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


def solve(player, puzzle, move):
    return player.ask("solve", at=puzzle["at"], move=move)


def test_a_mistake_comes_back_until_it_is_put_right(pupil, tmp_path):
    pupil.act("move", move=BLUNDER)
    pupil.act("take_back")
    pupil.act("move", move=GOING_GIN)
    puzzle = pupil.ask("drill")
    assert (puzzle["is_own"], puzzle["open"], puzzle["answer"]) == (True, 1, None)
    assert not solve(pupil, puzzle, BLUNDER)["answer"]["is_right"]
    assert pupil.send("solve", at=puzzle["at"], move=GOING_GIN)["is_stale"]
    between = [puzzle := pupil.ask("drill", after=puzzle["at"]) for _ in range(3)]
    assert [each["is_own"] for each in between] == [False, False, True]
    assert solve(pupil, puzzle, GOING_GIN)["answer"]["is_right"]
    later = Player(GIN, tmp_path).ask("drill")
    assert (later["is_own"], later["open"], later["solved"]) == (False, 0, 1)


@GAMES
def test_without_mistakes_each_kind_is_drawn_and_a_close_move_is_right(tmp_path, game):
    player, puzzle, chance = Player(game, tmp_path), {"at": None}, random.Random(0)
    for kind in game[ADVICE].KINDS:
        puzzle = player.ask("drill", kind=kind, after=puzzle["at"])
        move = chance.choice(puzzle["asking"]["moves"])
        assert len(puzzle["asking"]["moves"]) > 1
        assert ("aside" in move["move"]) == (kind == "discards")
        answer = solve(player, puzzle, move["move"])["answer"]
        assert answer["is_right"] == (answer["is_best"] or answer["too_close"])


def judged(player):
    deadline = time.monotonic() + PATIENCE
    while (progress := player.ask("progress"))["unjudged"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return progress


def test_the_mistakes_of_an_evening_in_the_folder_become_drills_the_costliest_first(tmp_path):
    (tmp_path / "friday.txt").write_text(EVENING, "utf-8")
    (tmp_path / "shopping.txt").write_text("milk\neggs\n", "utf-8")
    player = Player(GIN, tmp_path, name="ana")
    progress = judged(player)
    assert ["shopping.txt" in each for each in progress["problems"]] == [True]
    (evening,) = (each for each in progress["matches"] if each["is_evening"])
    assert (evening["against"], evening["by_aid"]["unaided"]["decisions"]) == ("Bo", 2)
    puzzle = player.ask("drill")
    assert "against Bo" in puzzle["about"]
    assert solve(player, puzzle, GOING_GIN)["answer"]["is_right"]

    (tmp_path / "friday.txt").write_text(EVENING.replace("Bo", "Cy"), "utf-8")
    evenings = [each["against"] for each in judged(player)["matches"] if each["is_evening"]]
    assert evenings == ["Cy"]


def test_evenings_need_to_know_who_the_player_is(tmp_path, capsys):
    full, logbook = gin.replay("simple", "heuristic", seed=1), Logbook(GIN, tmp_path)
    with pytest.raises(InputError, match="which of 'simple', 'heuristic' are you"):
        take_in_all(logbook, read_records(GIN, [full]), "")
    take_in_all(logbook, read_records(GIN, [full, EVENING]), "Ana")
    assert [each.player for each in logbook.all_notes()] == ["Ana"]
    assert "Left out: 'record 0'" in capsys.readouterr().err


def test_damaged_files_of_the_tables_own_are_no_obstacle(pupil, tmp_path):
    pupil.act("move", move=GOING_GIN)
    pupil.ask("prefer", changes={"pace": 0})
    record = pupil.record
    for path in (tmp_path / ".table").rglob("*.*"):
        path.write_text(path.read_text()[:20])
    later = Player(GIN, tmp_path, start=GIN_IN_HAND)
    assert later.state["match"] != pupil.state["match"]
    assert json.dumps(pupil.record) == json.dumps(record)
