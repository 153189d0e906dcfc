"""What `review` tells a player, of one record and of many."""

import json
from pathlib import Path

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError

QUICK = {"worlds": 40, "seed": 1}
SHORT_MATCH = "max_hands=3"
MISSED_LAYOFF = """game gin
rules eaai
players Ana, Bo
Bo deals
Ana holds 4S 5S 6S 8C 8H 8D AC 4H AD QH
Bo holds 3C 3H 3S 7D 6D 5D 4D 2C 4C 5H
upcard 3D
Ana takes 3D, discards QH, knocks
Ana scores 2
"""


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def reviewed():
    return gin.review(gin.replay("random", "expert", seed=3, rules=SHORT_MATCH), worlds=100, seed=1)


def test_the_summary_comes_first_and_then_the_mistakes_with_their_cards(reviewed):
    text, data = str(reviewed), reviewed.to_dict()
    careless, sound = data["players"]
    assert careless["behind_master"]["low"] > sound["behind_master"]["mean"]
    assert list(careless["yardsticks"]) == ["simple", "heuristic", "expert", "master"]
    assert sound["yardsticks"]["expert"] == sound["loss_per_decision"]
    summary, mistakes = text.split("The mistakes, the costliest first")
    assert len(summary.splitlines()) < 20
    assert all(word in summary for word in ("by random, to", "gin luck"))
    worst = data["worst"][0]
    assert all(worst[key] in mistakes for key in ("held", "played", "better"))
    assert worst["why"]


def test_a_mistake_has_one_cost(reviewed):
    data = reviewed.to_dict()
    losses = [each["loss"] for each in data["worst"]]
    assert losses == sorted(losses, reverse=True)
    assert all(each in data["decisions"] for each in data["worst"])


def test_the_page_has_the_annotated_game():
    record = rinjonas.replay("random", "expert", "expert", seed=2)
    result = rinjonas.review(record, player=0, report="game.html", **QUICK)
    page = Path("game.html").read_text(encoding="utf-8")
    assert all(f"Deal {number}: " in page for number in range(3))
    assert page.count("Better to") == len(result.to_dict()["worst"]) > 0


def test_a_missed_layoff_is_charged_to_the_defender():
    Path("hand.txt").write_text(MISSED_LAYOFF, encoding="utf-8")
    (slip,) = gin.review("hand.txt", metric="hand_points", player="Bo", **QUICK).to_dict()["worst"]
    assert (slip["kind"], slip["loss"], slip["loss_low"]) == ("showdown", 28, 28)
    assert "lay off 3S" in slip["better"]


def test_a_folder_is_added_up_by_player_and_kind(capsys):
    Path("club").mkdir()
    seatings = [("random", "simple", "expert"), ("expert", "random", "simple")]
    for number, players in enumerate(seatings):
        rinjonas.replay(*players, seed=number, out=f"club/{number}.txt")
    alone = [rinjonas.review(f"club/{n}.txt", player="random", **QUICK).to_dict() for n in (0, 1)]
    flags = ["--player", "random", "--worlds", "40", "--seed", "1", "--json"]
    printed = []
    for records in (["club"], ["club/0.txt", "club/1.txt"]):
        assert run(["rinjonas", "review", *records, *flags]) == 0
        printed.append(json.loads(capsys.readouterr().out)["players"])
    assert printed[0] == printed[1]
    (player,), parts = printed[0], [each["players"][0] for each in alone]
    assert player["decisions"] == sum(each["decisions"] for each in parts)
    assert player["loss"]["mean"] == pytest.approx(sum(each["loss"]["mean"] for each in parts))
    assert sum(kind["decisions"] for kind in player["kinds"].values()) == player["decisions"]


def test_losses_under_different_rules_are_not_added_up():
    records = [gin.replay("simple", "simple", seed=1, rules=r) for r in ("eaai", "standard")]
    with pytest.raises(InputError, match="have different rules"):
        gin.review(*records)


def test_a_match_of_a_trained_player_can_be_read_back():
    trained = rinjonas.train(start="blank", matches=200, seed=1).strategy
    rinjonas.replay(trained, "simple", "simple", seed=1, out="trained.txt")
    assert rinjonas.review("trained.txt", player=0, worlds=2).to_dict()["decisions"]
