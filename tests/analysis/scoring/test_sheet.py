"""Scoring real evenings, and the expected result of an unfinished match."""

import json

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError

CLOSED_COLUMN = "A:60 A:45 B:20 B:10 A:60 A:50"
MATCH = "A:70 B:50 C:30 A:70 B:50 C:30 A:70 B:45 C:35"
TWO_DEALS = "A:70:0:5 B:50:0:-5 C:30 A:70 B:50 C:30"


def records(header, *rows):
    return [dict(zip(header.split(), row, strict=True)) for row in rows]


def deals(*numbers):
    shares = {"A": 70, "B": 50, "C": 30}
    return records("deal player points", *((n, *own) for n in numbers for own in shares.items()))


def test_the_descriptions_sheet():
    scored = gin.sheet("A:37 A:21 B:16 A:12").to_dict()
    running = [hand["columns"] for hand in scored["matches"][0]["hands"]]
    assert running == [[37, None, None], [58, 21, None], [16, None, None], [70, 33, 12]]
    assert not scored["finished"]


@pytest.mark.parametrize(
    ("entries", "options", "totals"),
    [
        (CLOSED_COLUMN, {}, {"A": 870, "B": 115}),
        (CLOSED_COLUMN, {"rules": "strict_count=true"}, {"A": 970, "B": 35}),
        ("A:26 B:6 A:26 B:7 A:26 A:26", {"rules": "standard"}, {"A": 304, "B": 63}),
        (f"{CLOSED_COLUMN} {CLOSED_COLUMN} B:5", {}, {"A": 1740, "B": 235}),
        ("A:5", {}, {"A": 5, "opponent": 0}),
        ("a:5", {"players": "B,A"}, {"B": 0, "A": 5}),
    ],
)
def test_gin_totals(entries, options, totals):
    assert gin.sheet(entries, **options).to_dict()["totals"] == totals


def test_every_bonus_is_spelled_out():
    shown = str(gin.sheet(CLOSED_COLUMN))
    assert "A: 105 + 50 for 2 entries at 25 + 100 for closing + 100 for the shutout = 355" in shown
    assert "B pays A for 755 points" in shown


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("A:5 B:5 C:5", "entry 3: 'C' is one player too many"),
        ("A:124", "entry 1: points must be from 1 to 123"),
        ("A:0", "entry 1: points must be from 1"),
        ("José:5 Jose:5", "may be one player"),
        (records("hand winner points", (2, "A", 5), (1, "B", 5)), "row 2: hand 1 is out of order"),
        (records("match winner points", (1, "A", 5), (2, "B", 5)), "row 2: a new match starts"),
        (records("match winner points", *[(1, "A", 100)] * 4), "row 4: match '1' was over"),
    ],
)
def test_gin_refusals(entries, message):
    with pytest.raises(InputError, match=message):
        gin.sheet(entries)


@pytest.mark.parametrize(
    ("entries", "rules", "cents"),
    [
        (MATCH, None, [5, -2, -3]),
        (MATCH, "reunion", [3, -1, -2]),
        ("A:60:1 B:50:1 C:40 A:60:2 B:50:-- C:40 A:50 B:60 C:40", None, [7, -5, -2]),
        ("A:60 B:60 C:30 " * 3, None, [1.5, 1.5, -3]),
        ("A:150:0:4 B:0:0:-2 C:0:0:-2 " * 3, None, [22, -11, -11]),
        ("A:100 B:36 C:0 " * 3, "trickless_forfeits=true", [7, -2, -5]),
        (TWO_DEALS, None, [5, -5, 0]),
        ("A:150::4 B:0::(2) C:0::2-", None, [4, -2, -2]),
        (deals(1, 2, 3, 1, 2, 3), None, [8, -2, -6]),
        (deals(1, 2, 3, 4, 5, 6), None, [8, -2, -6]),
        (sorted(deals("I", "II", "III"), key=lambda row: row["player"]), None, [4, -1, -3]),
    ],
)
def test_rinjonas_cents(entries, rules, cents):
    assert list(rinjonas.sheet(entries, rules=rules).to_dict()["cents"].values()) == cents


@pytest.mark.parametrize(
    ("entries", "rules", "message"),
    [
        ("A:70 B:50 C:29", None, "entry 1 to entry 3: the deal totals .* = 149"),
        ("A:100 B:36 C:0", None, "must total 150"),
        ("A:100 B:49 C:0", "trickless_forfeits=true", "must total 150"),
        ("A:70:0:5 B:50 C:30", None, r"fines add up to \+5"),
        ("A:70:- B:50 C:30", None, "entry 1: '-' may be one dash or none"),
        ("A:70:1 B:50 C:30", "reunion", "one dash for a deal without points"),
        (deals(1, 2)[:-1], None, "row 4: deal 2 needs a row for 'C'"),
        (deals(1, 3), None, "row 4: deal 3 has no deal 2"),
        (deals(1, 2, 1), None, "row 7: 'A' is in deal 1 twice"),
        (deals(1, 2, 3, 3), None, "row 10: deal 3 has no deal 2"),
    ],
)
def test_rinjonas_refusals(entries, rules, message):
    with pytest.raises(InputError, match=message):
        rinjonas.sheet(entries, rules=rules)


def test_a_forgotten_fine_is_noted():
    assert "paid no fine" in rinjonas.sheet("A:100 B:50 C:0").to_dict()["notes"][0]


@pytest.mark.parametrize("match", range(5))
def test_sheets_agree_with_the_engine(match):
    played = gin.replay("simple", "simple", seed=1, match=match).to_dict()
    won = [each for hand in played["hands"] for each in zip("AB", hand["points"], strict=True)]
    scored = gin.sheet([each for each in won if each[1]], players="A,B").to_dict()
    assert list(scored["totals"].values()) == played["totals"]

    played = rinjonas.replay("random", "simple", "simple", seed=1, match=match).to_dict()
    entries = [
        (name, points, dashes, bower + trickless)
        for deal in played["deals"]
        for name, points, dashes, bower, trickless in zip(
            "ABC",
            *(deal[key] for key in ("points", "dashes", "bower_fines", "trickless_fines")),
            strict=True,
        )
    ]
    scored = rinjonas.sheet(entries).to_dict()
    assert (list(scored["cents"].values()), scored["notes"]) == (played["cents"], [])


def expected(game, entries, **options):
    options = {"strategy": "simple", "matches": 400, "seed": 1} | options
    return game.sheet(entries, expect=True, **options).to_dict()["expected"]


def test_playing_on_from_no_score_is_a_whole_match():
    whole = gin.simulate("simple", "simple", matches=400, seed=1)
    margin = (whole["total_0"] - whole["total_1"]).mean()
    assert expected(gin, "dead:0", players="A,B")["points"]["A"]["mean"] == pytest.approx(margin)


def test_a_gin_lead_is_expected_to_hold():
    estimate = expected(gin, "A:60 A:45 A:50")
    assert estimate["win_rate"]["A"]["low"] > 0.8
    assert estimate == expected(gin, "A:60 A:45 A:50", workers=1)
    assert estimate == expected(gin, "A:60 A:45 A:50", dealer="opponent") | {
        "dealing": "The last hand's loser deals next."
    }


def test_a_rinjonas_expectation_counts_points_fines_and_the_dealer():
    assert expected(rinjonas, "A:150 B:0 C:0 " * 2)["win_rate"]["A"]["mean"] == 1
    fined, plain = (
        expected(rinjonas, entries)["cents"]["A"]["mean"]
        for entries in (TWO_DEALS, "A:70 B:50 C:30 " * 2)
    )
    assert fined == pytest.approx(plain + 5)
    dealing, waiting = (
        expected(rinjonas, TWO_DEALS, dealer=name)["win_rate"]["B"] for name in "BA"
    )
    assert dealing["low"] > waiting["high"]


def test_the_command_line(capsys):
    assert run(["rinjonas", "sheet", *MATCH.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["payments"] == [
        {"from": "B", "to": "A", "cents": 2},
        {"from": "C", "to": "A", "cents": 3},
    ]
    assert run(["gin", "sheet", "A:5", "--seed", "1"]) == 2
    assert "add --expect" in capsys.readouterr().err


def test_names_stay_text():
    scored = gin.sheet(("[red]<b>", 5), ("\x1b[2J", 6))
    assert "[red]<b>" in str(scored)
    assert "\x1b" not in str(scored)
    assert "<b>" not in scored._repr_html_()
    assert set(gin.sheet(("007", 5), ("NA", 6)).frame["player"]) == {"007", "NA"}
