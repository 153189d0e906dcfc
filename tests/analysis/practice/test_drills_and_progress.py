"""Mistakes come back once each, and progress says what to work on."""

import json
import random
import time
from types import SimpleNamespace

import numpy as np
import pytest

from analysis import gin
from analysis.advice.worlds import ADVICE
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.model.estimate import Estimate
from analysis.practice.evenings import take_in_all
from analysis.practice.logbook import Logbook
from analysis.practice.notes import UNAIDED
from analysis.practice.what_to_work_on import what_to_work_on
from analysis.reading.record_files import read_records
from tests.analysis.practice.player import (
    BLUNDER,
    EVENING,
    GAMES,
    GIN_IN_HAND,
    GOING_GIN,
    PATIENCE,
    Player,
)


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


def matches(progress):
    return [match for each in progress["by_rules"] for match in each["matches"]]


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
    (evening,) = (each for each in matches(progress) if each["is_evening"])
    assert (evening["against"], evening["by_aid"]["unaided"]["decisions"]) == ("Bo", 2)
    puzzle = player.ask("drill")
    assert "against Bo" in puzzle["about"]
    assert solve(player, puzzle, GOING_GIN)["answer"]["is_right"]

    (tmp_path / "friday.txt").write_text(EVENING.replace("Bo", "Cy"), "utf-8")
    evenings = [each["against"] for each in matches(judged(player)) if each["is_evening"]]
    assert evenings == ["Cy"]


def test_evenings_need_to_know_who_the_player_is(tmp_path, capsys):
    full, logbook = gin.replay("simple", "heuristic", seed=1), Logbook(GIN, tmp_path)
    with pytest.raises(InputError, match="which of 'simple', 'heuristic' are you"):
        take_in_all(logbook, read_records(GIN, [full]), "")
    take_in_all(logbook, read_records(GIN, [full, EVENING]), "Ana")
    assert [each.player for each in logbook.all_notes()] == ["Ana"]
    assert "Left out: 'record 0'" in capsys.readouterr().err


def evenings(player):
    return [each for each in matches(judged(player)) if each["is_evening"]]


def test_a_position_is_one_drill_after_a_replay_and_in_an_evening(tmp_path):
    player = Player(GIN, tmp_path, start=GIN_IN_HAND)

    def blunder():
        player.act("move", move=BLUNDER)
        player.play_deal()
        judged(player)
        return player.ask("drill")["open"]

    once = blunder()
    (tmp_path / "copy.json").write_text(json.dumps(player.record), "utf-8")
    player.here("again", deal=0)
    player.look()
    assert blunder() == once > 0
    assert len(evenings(player)) == 1


def test_an_evening_may_be_added_to_renamed_and_deleted(tmp_path):
    (friday := tmp_path / "friday.txt").write_text(EVENING, "utf-8")
    player = Player(GIN, tmp_path, name="Ana")
    judged(player)
    puzzle = player.ask("drill")
    assert solve(player, puzzle, GOING_GIN)["solved"] == 1
    friday = friday.rename(tmp_path / "last friday.txt")
    assert len(evenings(player)) == 1
    friday.write_text(EVENING + "Ana draws 2S, discards 2S\n", "utf-8")
    assert evenings(player)[0]["by_aid"]["unaided"]["decisions"] == 4
    assert len(evenings(player)) == player.ask("drill")["solved"] == 1
    friday.unlink()
    assert evenings(player) == []
    assert player.ask("drill")["solved"] == 0


def test_an_evening_from_elsewhere_can_be_removed_and_its_file_stays(tmp_path):
    (friday := tmp_path / "friday.txt").write_text(EVENING, "utf-8")
    player = Player(GIN, tmp_path / "games")
    take_in_all(player.logbook, read_records(GIN, friday), "Ana")
    (evening,) = evenings(player)
    assert evening["can_go"]
    player.ask("forget", match=evening["match"])
    assert (evenings(player), friday.exists()) == ([], True)
    assert "unknown evening" in player.send("forget", match=player.state["match"])["error"]


def test_a_drill_that_a_release_noted_as_solved_stays_solved(tmp_path):
    (friday := tmp_path / "friday.txt").write_text(EVENING, "utf-8")
    player = Player(GIN, tmp_path, name="Ana")
    (evening,) = evenings(player)
    places = player.logbook.notes(evening["match"]).choices
    player.logbook.keep("own", "drills", {f"{evening['match']}/{each}": True for each in places})
    friday.write_text(EVENING.replace("Bo", "Cy"), "utf-8")
    judged(player)
    puzzle = player.ask("drill")
    assert (puzzle["open"], puzzle["solved"]) == (0, 1)


@pytest.mark.verify
def test_skip_goes_through_all_mistakes_and_a_truncated_record_is_left_out(tmp_path):
    player = Player(GIN, tmp_path, "expert", "target=90", seed=2)
    chance = random.Random(0)
    while len(player.logbook.notes(player.state["match"]).choices) < 22:
        player.step(chance)
    progress, file = judged(player), player.state["file"]
    assert progress["by_rules"][0]["work_on"]["kind"] in ("discard", "draw")
    puzzle, seen = player.ask("drill"), set()
    assert puzzle["open"] > 5
    for _ in range(6):
        seen.add(json.dumps([puzzle["scene"], puzzle["past"]]))
        assert len(puzzle["past"]) >= len(puzzle["scene"]["pile"]) - 1
        puzzle = player.ask("drill", after=puzzle["at"])
    assert len(seen) == 6
    drilled = player.ask("drill", kind="draw")
    assert (drilled["kind"], drilled["is_own"]) == ("draw", True)
    assert player.ask("drill")["kind"] == "draw"

    player.here("new", against=["simple"], rules="standard")
    player.look()
    with open(file, "r+b") as record:
        record.truncate(200)
    puzzle = player.ask("drill", after=drilled["at"])
    assert (puzzle["is_own"], puzzle["open"]) == (False, 0)
    assert "which is damaged" in puzzle["problems"][0]
    by_rules = [each["rules"]["title"] for each in player.ask("progress")["by_rules"]]
    assert by_rules == ["standard rules", "hollywood rules, changed"]


@pytest.mark.parametrize(
    ("earlier", "later", "words"),
    [(9, 3, "You are improving"), (6, 6, "No change is clear"), (3, 9, "getting worse")],
)
def test_the_costliest_kind_is_named_with_its_trend(earlier, later, words):
    chance, metric = np.random.default_rng(1), GIN[ADVICE].METRICS["points"][0]

    def choices(kind, mean):
        losses = map(Estimate.exactly, chance.exponential(mean, 60))
        judged = (SimpleNamespace(kind=kind, estimate=each) for each in losses)
        return [SimpleNamespace(aid=UNAIDED, judged=each) for each in judged]

    played = [*choices("draw", earlier), *choices("knock", 5), *choices("draw", later)]
    found = what_to_work_on(played, metric)
    assert (found["kind"], found["decisions"]) == ("draw", 120)
    assert words in found["trend"]
    assert what_to_work_on(played[:5], metric) is None
