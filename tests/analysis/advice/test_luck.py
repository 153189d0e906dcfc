import json
from copy import deepcopy

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.rinjonas.game import RINJONAS
from tests.analysis.advice.luck_matches import errors_from_zero, figures, seen_by_seat_0

GAMES = pytest.mark.parametrize("module", [gin, rinjonas], ids=["gin", "rinjonas"])
ONE_DRAW_TO_GIN = """
rules standard:max_hands=1
players Ana, Bo
Bo deals
Ana holds AS 2S 3S 9H 9D 9C JD QD KD KC
Bo holds 2C 4H 6D 8S TC QH KS 3D 5C 7H
upcard 7C
Ana passes
Bo passes
Ana draws 4S, discards KC, knocks
"""


def played(module, match=0, **changes):
    names = ("expert", "heuristic") if module is gin else ("expert", "heuristic", "simple")
    rules = "standard" if module is gin else None
    return module.replay(*names, rules=rules, seed=3, match=match).to_dict() | changes


def cut(data, deals):
    word = "hands" if "hands" in data else "deals"
    return {key: data[key] for key in ("format", "rules", "players")} | {word: data[word][:deals]}


@GAMES
def test_the_stake_is_luck_plus_the_rest_whatever_the_workers(module):
    data = played(module)
    luck = module.luck(data, worlds=60, seed=1, workers=1)
    stakes = data.get("cents") or [a - b for a, b in (data["totals"], data["totals"][::-1])]
    assert [each.result for each in luck.players] == stakes
    for each, plain in zip(luck.players, luck.to_dict()["players"], strict=True):
        assert each.result == each.luck + each.adjusted == plain["luck"] + plain["adjusted"]
        assert each.luck_low < each.luck < each.luck_high
        assert each.result_low == each.result_high
    by_seat = luck.frame.groupby("seat")["luck"].sum()
    assert by_seat.tolist() == pytest.approx([each.luck for each in luck.players])
    assert by_seat.sum() == pytest.approx(0)
    assert luck.to_dict()["left_out"] == []
    assert module.luck(data, worlds=60, seed=1, workers=3).to_dict() == luck.to_dict()
    assert "world" not in str(luck)
    assert "rollout" not in str(luck)


def test_a_gin_at_the_first_draw_is_all_luck():
    luck = gin.luck(ONE_DRAW_TO_GIN, worlds=2000, seed=1)
    ana, draw = luck.players[0], luck.frame.query("kind == 'draw' and own").iloc[0]
    assert ana.result == 25 + 65
    # Only the dealer's small handicap is left.
    assert abs(ana.adjusted) < 4
    assert (draw.player, draw.card, draw.move) == ("Ana", "4S", 2)
    assert draw.luck_low > 0
    assert "drew 4S to [9C 9D 9H] [JD QD KD] [AS 2S 3S] KC" in str(luck)


def test_a_missed_knock_is_play_and_no_luck():
    missed = ONE_DRAW_TO_GIN.replace("discards KC, knocks", "discards 9H\nBo draws 8C")
    lucks = [gin.luck(each, worlds=1000, seed=1).frame for each in (ONE_DRAW_TO_GIN, missed)]
    assert lucks[1]["luck"][:4].tolist() == pytest.approx(lucks[0]["luck"].tolist(), abs=5)
    assert gin.luck(missed, worlds=1000, seed=1).players[0].adjusted_high < -20


@pytest.mark.verify
@pytest.mark.parametrize(
    ("game", "names", "options"),
    [
        (GIN, ("expert", "heuristic"), {"rules": "standard:target=40"}),
        (RINJONAS, ("expert", "heuristic", "simple"), {}),
    ],
    ids=["gin", "rinjonas"],
)
def test_luck_averages_zero_and_steadies_the_result(game, names, options):
    result, luck, _ = figures(game, names, 60, 40, 5, **options)
    assert errors_from_zero(luck).max() < 3
    assert (result - luck).var(axis=0).sum() < 0.6 * result.var(axis=0).sum()


def test_one_players_luck_averages_zero_and_goes_with_the_result():
    names, options = ("expert", "expert"), {"rules": "standard:max_hands=1", "judge": "expert"}
    result, luck, _ = figures(GIN, names, 250, 8, 6, told=seen_by_seat_0, **options)
    assert errors_from_zero(luck).max() < 3
    assert np.corrcoef(result[:, 0], luck[:, 0])[0, 1] > 0.3


def test_unknown_cards_are_left_out_and_named():
    data = played(gin)
    draws = [m["seat"] for hand in data["hands"] for m in hand["moves"] if m["draw"] == "stock"]
    hands = len(data["hands"])
    shown, unshown = (gin.luck(seen_by_seat_0(data, each), worlds=5) for each in (True, False))
    assert shown.frame.query("own")["kind"].value_counts().to_dict() == {
        "deal": hands,
        "draw": draws.count(0),
    }
    assert shown.to_dict()["left_out"] == [
        f"{hands} dealt hands with unknown cards",
        f"{draws.count(1)} draws of unknown cards, or to an unknown hand",
    ]
    assert set(unshown.frame["kind"]) == {"deal"}
    assert f"{draws.count(0)} draws from a stock whose cards" in " ".join(str(unshown).split())
    assert shown.players[0].result == unshown.players[0].result == -np.diff(data["totals"])


def test_with_no_cards_there_is_no_luck():
    luck = gin.luck("Seat 1 deals\nupcard 7C\n", worlds=5)
    assert (luck.players[0].luck, luck.players[0].luck_high) == (0, 0)
    assert luck.verdict.startswith("No luck can be counted")
    assert luck.frame.empty


def test_an_unfinished_match_is_worth_what_its_score_promises():
    data = cut(played(gin), 1)
    winner, points = int(np.argmax(data["hands"][0]["points"])), max(data["hands"][0]["points"])
    luck = gin.luck(data, worlds=400, seed=1)
    assert luck.players[winner].result_low > points
    assert "unfinished" in str(luck)


def test_an_unfinished_rinjonas_match_keeps_its_fines():
    text = "before seat 0:70:0:{0} seat 1:50:0:-{0} seat 2:30\nseat 2 deals\nturned 9H\n"
    text += "seat 0 holds JH AH 7H AS TS 7S KC QC TD 8D\n"
    fined, plain = (rinjonas.luck(text.format(n), worlds=100, seed=1) for n in (5, 0))
    assert fined.players[0].result == pytest.approx(plain.players[0].result + 5)
    assert fined.players[0].luck == plain.players[0].luck > 0
    assert fined.to_dict()["left_out"] == [
        "1 deal played before the record begins",
        "2 dealt hands with unknown cards",
    ]


def test_an_earlier_score_counts_in_the_result_and_raises_the_stake():
    text = ONE_DRAW_TO_GIN.replace(":max_hands=1", "").replace("Bo\n", "Bo\nbefore Ana:90\n", 1)
    luck = gin.luck(text, worlds=400, seed=1)
    ana = luck.players[0]
    assert ana.result == 180 + 2 * 25 + 200
    assert 0 < ana.luck < ana.adjusted
    assert luck.to_dict()["left_out"] == ["1 hand played before the record begins"]


def test_each_seat_is_judged_by_its_likeness_in_earlier_hands():
    frame = gin.luck(played(gin), worlds=2).frame
    judges = frame.groupby(["hand", "seat"])["judge"].first().tolist()
    assert judges[-2:] == ["expert", "heuristic"]
    other_match = gin.luck(gin.replay("simple", "master", seed=9), worlds=2).frame
    assert judges[:2] == other_match.groupby(["hand", "seat"])["judge"].first().tolist()[:2]
    assert set(gin.luck(played(gin), rollouts="simple", worlds=2).frame["judge"]) == {"simple"}


def test_records_add_up_by_name_from_any_seat(tmp_path, capsys):
    records = played(gin, 0, players=["Žana", "Bo"]), played(gin, 1, players=["Cy", "zana"])
    for name, data in zip(("a.txt", "b.json"), deepcopy(records), strict=True):
        gin.replay(record=data, out=tmp_path / name)
    first, second = (gin.luck(each, worlds=4, seed=1).players for each in records)
    page = tmp_path / "luck.html"
    words = [*map(str, sorted(tmp_path.iterdir())), "--worlds", "4", "--seed", "1"]
    assert run(["gin", "luck", *words, "--json", "--report", str(page)]) == 0
    together = json.loads(capsys.readouterr().out)
    assert [(each["player"], each["matches"]) for each in together["players"]] == [
        ("Žana", 2),
        ("Bo", 1),
        ("Cy", 1),
    ]
    assert together["players"][0]["luck"] == pytest.approx(first[0].luck + second[1].luck)
    assert together == gin.luck(tmp_path, worlds=4, seed=1).to_dict()
    assert " ".join(["cardlab gin luck", *words]) in page.read_text("utf-8")


def test_namesakes_at_one_table_stay_apart():
    luck = rinjonas.luck(played(rinjonas, players=["Bo", "Al", "bo"]), worlds=2)
    assert [each.player for each in luck.players] == ["Bo (seat 0)", "Al", "bo (seat 2)"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rollouts": "search"}, "too slow"),
        ({"worlds": 1}, "at least 2"),
        ({"rules": "eaai"}, "rules"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        gin.luck(ONE_DRAW_TO_GIN, **options)
