"""A score given by its totals: Gin's columns, and the points that Rinjonas's cards can give."""

import random
from itertools import product

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.gin.model.score_sheet import ScoreSheet
from analysis.gin.reading.read_score import read_score
from analysis.reading.rules import read_rules
from analysis.rinjonas.game import RINJONAS
from analysis.rinjonas.model.possible_points import PossiblePoints


def gin_score(sheet, rules=None, me=None):
    assumed = []
    score, _ = read_score(read_rules(GIN, rules), sheet, me, None, assumed)
    return score["totals"][:, :3].tolist(), score["entries"][:, :3].tolist(), assumed


@pytest.mark.parametrize(
    "sheet",
    [
        "me:70/33/12 them:16",
        "them: 16 / - / -, me: 70 / 33 / 12",
        "me:70,33,12 them:16,0,0",
        "me=70 33 12; them=16",
        "me 70/33/12 them 16/0/0",
        {"me": [70, 33, 12], "them": 16},
    ],
)
def test_gin_totals_give_the_sheet_of_their_hands(sheet):
    *score, (assumed,) = gin_score(sheet)
    assert (*score, []) == gin_score("me:37 me:21 them:16 me:12")
    assert "me 3/2/1" in assumed


def test_entries_that_follow_or_are_given_are_not_assumed():
    assert gin_score("Bo:16 Ana:58/21", me="ana")[1:] == ([[2, 1, 0], [1, 0, 0]], [])
    assert gin_score("me:70(5)/33/12")[1:] == ([[5, 4, 3], [0, 0, 0]], [])
    assert gin_score("me:130(4) them:9(1)", "oklahoma")[1:] == ([[4, 0, 0], [1, 0, 0]], [])


@pytest.mark.parametrize("rules", ["hollywood", "strict_count=true", "columns=5", "oklahoma"])
def test_the_totals_of_any_true_sheet_are_taken(rules):
    source, checked = random.Random(1), read_rules(GIN, rules)
    columns = checked["columns"]
    for _ in range(30):
        kept = ScoreSheet(checked)
        while kept.enter(source.randrange(2), source.randint(1, 60)) and not kept.finished:
            totals, entries = (kept.sheet[key][:, :columns] for key in ("totals", "entries"))
            counted = [
                [f"{a}({b})" for a, b in zip(*own, strict=True)]
                for own in zip(totals, entries, strict=True)
            ]
            for cells, keys in ((totals, ["totals"]), (counted, ["totals", "entries"])):
                score, _ = read_score(checked, {"me": cells[0], "them": cells[1]}, None, None, [])
                assert all((score[key] == kept.sheet[key]).all() for key in keys)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("me:33/70", "cannot have 33 in column 1 and 70 in the next"),
        ("me:90/110", "column 1 is open"),
        ("me:105/5 them:100", "only one player can reach 100"),
        ("me:105/105/105", "finished"),
        ("me:4/3/2/1", "has 4 totals"),
        ("me:300/5", "from 0 to 222"),
        ("me:58(3)/21", "must fall by one"),
        ("me:58/21 me:5", "once"),
        ("Ana:58/21 Bo:5", "--me"),
    ],
)
def test_impossible_gin_totals_are_refused(sheet, message):
    with pytest.raises(InputError, match=message):
        gin_score(sheet)


def test_advice_lists_what_it_assumed_of_the_totals():
    hand = "7H 8H 9H KS KC KD 2C 3C 4C 6S QD"
    advice = gin.advise(hand, sheet="me:105/70/33 them:16", worlds=5, seed=1, workers=1)
    assert "entries are me 5/3/2 and them 1/0/0" in " ".join(str(advice).split())


def test_in_one_deal_only_a_total_of_one_is_out_of_reach():
    possible = PossiblePoints(read_rules(RINJONAS, None))
    shares = [(a, b, 150 - a - b) for a, b in product(range(151), repeat=2) if a + b <= 150]
    assert all(possible.allow(own, 1) == (1 not in own) for own in shares)


@pytest.mark.parametrize(
    "rules",
    [
        "rinjonas",
        "reunion",
        "trickless_forfeits=true",
        "trickless_forfeits=true,at_most_one_ten=true,ten_low=true",
    ],
)
def test_no_total_of_real_play_is_refused(rules):
    possible = PossiblePoints(read_rules(RINJONAS, rules))
    played = rinjonas.simulate("random", "simple", "random", deals=9000, rules=rules, seed=1)
    points = played[["points_0", "points_1", "points_2"]].to_numpy(np.int64).reshape(-1, 3, 3)
    assert (points.sum(axis=2) < 150).any() == ("forfeits" in rules)
    for match in points.cumsum(axis=1).tolist():
        assert all(possible.allow(totals, deals) for deals, totals in enumerate(match, 1))


@pytest.mark.parametrize(
    ("totals", "rules"),
    [
        ("149,1,0", None),
        ("1,150,149", None),
        ("100,30,6", "trickless_forfeits=true"),  # whoever forfeits has nothing
        ("100,49,0", "trickless_forfeits=true"),
        ("100,30,0", "trickless_forfeits=true,at_most_one_ten=true"),
    ],
)
def test_impossible_rinjonas_totals_are_refused(totals, rules):
    hand = "JH JD AH TH KS QS 9C 8C 7C 7D"
    with pytest.raises(InputError, match="the cards cannot give"):
        rinjonas.advise(hand, turned="9H", dealer="right", totals=totals, rules=rules)


def test_a_record_cannot_begin_at_impossible_totals():
    record = rinjonas.replay("simple", "simple", "simple", seed=1).to_dict()
    before = [{"seat": seat, "points": own} for seat, own in enumerate((149, 1, 0))]
    with pytest.raises(InputError, match="the cards cannot give"):
        rinjonas.replay(record=record | {"before": before, "deals": record["deals"][1:]})


def test_four_take_turns_and_the_last_three_play_on():
    entries = "Ana:190 Bo:135 Cy:125 Bo:70 Cy:50 Di:30"
    scored = rinjonas.sheet(entries, expect=True, matches=50, seed=1, dealer="Di")
    assert list(scored.to_dict()["expected"]["cents"]) == ["Bo", "Cy", "Di"]
    assert "out" in str(scored)
    paid = rinjonas.sheet("A:190 B:135 C:125 D:210 B:145 C:95").to_dict()
    assert paid["cents"] == {"A": 4, "B": -4, "C": -5, "D": 5}
    assert paid["payments"] == [
        {"from": "B", "to": "A", "cents": 4},
        {"from": "C", "to": "D", "cents": 5},
    ]
