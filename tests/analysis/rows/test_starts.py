"""Matches from a start, against the same condition filtered out of plain play."""

import json
from functools import partial

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.studies import difference, estimate
from benchmarks.loopback import Loopback

TWO, THREE = ("simple",) * 2, ("simple",) * 3
TEN = "7H 8H 9H KS KC KD 2C 3C 5D QS"
NINE = "JH AH 7H AS TS 8S TC 7C 9D"
_COMPARISONS = 40  # in this file, so that all its intervals hold together


def assert_agree(fixed, filtered, *columns):
    assert len(filtered) > 300
    for column in columns:
        means = (
            estimate(rows.eval(column), comparisons=_COMPARISONS) for rows in (fixed, filtered)
        )
        assert difference(*means).side_of(0) == 0, column


def holding(cards, *names):
    return np.logical_and.reduce([cards.str.contains(name) for name in names])


def first_and_match(module, players, size, **options):
    """A row for each match, with its first hand or deal."""
    unit = "hand" if module is gin else "deal"
    matches = module.simulate(*players, matches=size, **options)
    deals = matches.hands.sum() if module is gin else 3 * size
    rows = module.simulate(*players, **{f"{unit}s": deals}, **options).drop_duplicates("match")
    return rows.merge(matches, on="match", suffixes=("", "_match"))


@pytest.fixture(scope="module")
def plain_gin():
    return first_and_match(gin, TWO, 30_000, rules="standard:target=50", seed=1)


@pytest.fixture(scope="module")
def plain_deals():
    return rinjonas.simulate(*THREE, deals=300_000, seed=1)


@pytest.mark.parametrize(
    ("module", "players", "unit"), [(gin, TWO, "hands"), (rinjonas, THREE, "deals")]
)
def test_a_start_that_fixes_nothing_is_plain_play(module, players, unit):
    for size in ({unit: 300}, {"matches": 50}):
        started = module.simulate(*players, **size, seed=2, start=module.position())
        pd.testing.assert_frame_equal(started, module.simulate(*players, **size, seed=2))


def test_gin_from_a_score(plain_gin):
    start = gin.position(sheet="them:9", rules="standard:target=50")
    filtered = plain_gin.query("winner == 1 and points == 9").assign(hands=lambda at: at.hands - 1)
    fixed = first_and_match(gin, TWO, 4_000, start=start, seed=2)
    assert (fixed.total_before_1 == 9).all()
    assert (fixed.dealer == 0).all()
    assert_agree(fixed, filtered, "margin", "win_0", "hands")


def test_gin_from_part_of_a_hand(plain_gin):
    fixed = first_and_match(gin, TWO, 4_000, start="AH 2H", rules="standard:target=50", seed=2)
    assert holding(fixed.dealt_0, "AH", "2H").all()
    filtered = plain_gin[holding(plain_gin.dealt_0, "AH", "2H")]
    assert_agree(fixed, filtered, "margin", "dealt_deadwood_0", "dealt_deadwood_1", "dealer")


def test_gin_from_a_whole_first_turn():
    """No deal comes twice in plain play, so the hand is filtered from play with most of it."""
    known = {"upcard": "9D", "dealer": "them", "rules": "hollywood:max_hands=1"}
    plain = gin.simulate(*TWO, hands=60_000, start=gin.position(TEN[:-3], **known), seed=1)
    filtered = plain[holding(plain.dealt_0, "QS")]
    fixed = gin.simulate(*TWO, hands=4_000, start=gin.position(TEN, **known), seed=2)
    assert fixed.dealt_0.nunique() == fixed.upcard.nunique() == 1
    assert_agree(fixed, filtered, "points", "turns", "dealt_deadwood_1", "knocker == 0")


def test_gin_from_a_first_turn_after_the_draw():
    rules, dealer = "hollywood:max_hands=1", "them"
    dealt = gin.position(TEN, first_upcard="TH", dealer=dealer, rules=rules)
    taken = gin.position(f"{TEN} TH", taken="TH", dealer=dealer, rules=rules)
    filtered, fixed = (gin.simulate(*TWO, hands=4_000, start=at, seed=3) for at in (dealt, taken))
    assert (filtered.upcards_taken_0 > 0).all()
    assert set(fixed.dealt_0) == set(filtered.dealt_0)
    assert set(fixed.upcard) == {"TH"}
    assert_agree(fixed, filtered, "points", "turns", "upcards_taken_0")


def test_rinjonas_from_a_score(plain_deals):
    first, last = (plain_deals[plain_deals.deal == deal].set_index("match") for deal in (0, 2))
    clean = first.query("dashes_0 + dashes_1 + dashes_2 == 0 and dealer == 0")
    close = clean.query("abs(points_0 - 90) <= 4 and abs(points_1 - 30) <= 8")
    start = rinjonas.position(totals="90,30,30", dealer="left", fines=-5)
    fixed = rinjonas.simulate(*THREE, matches=4_000, start=start, seed=2)
    assert (fixed.filter(regex="^points").sum(axis=1) == 450).all()
    assert (fixed.filter(regex="^cents").sum(axis=1) == 0).all()
    assert estimate(fixed.bower_fines_0).mean == pytest.approx(-5, abs=0.3)
    assert_agree(fixed, last.loc[close.index], "settlement_0", "settlement_1")


@pytest.mark.parametrize("turned", [None, "9H"])
def test_rinjonas_from_part_of_a_hand(plain_deals, turned):
    cards = ["JH"] if turned else ["JH", "JD", "AS"]
    start = rinjonas.position(cards, turned=turned)
    fixed = rinjonas.simulate(*THREE, deals=45_000, start=start, seed=2).query("deal == 0")
    filtered = plain_deals[holding(plain_deals.dealt_0, *cards)]
    assert holding(fixed.dealt_0, *cards).all()
    filtered = filtered.query(f"turned == {turned!r}") if turned else filtered
    assert_agree(fixed, filtered, "points_0", "dealer == 0", "dealt_trumps_1", "turned == 'JH'")


def test_rinjonas_from_a_whole_first_turn():
    most = rinjonas.position(NINE, turned="9H", dealer="right")
    plain = rinjonas.simulate(*THREE, deals=90_000, start=most, seed=1).query("deal == 0")
    start = rinjonas.position(f"{NINE} KS", turned="9H")
    fixed = rinjonas.simulate(*THREE, deals=12_000, start=start, seed=2).query("deal == 0")
    assert set(fixed.dealer) == {2}
    assert_agree(fixed, plain[holding(plain.dealt_0, "KS")], "points_0", "points_2", "tricks_1")


@pytest.mark.parametrize(
    ("module", "players", "stake", "asked"),
    [
        (
            gin,
            TWO,
            "margin",
            {"cards": f"{TEN} 4S", "turn": 6, "they_took": "5S", "sheet": "them:60"},
        ),
        (
            rinjonas,
            THREE,
            "cents",
            {"cards": NINE, "turned": "9H", "played": "7S KS 9S", "totals": "70,50,30", "fines": 5},
        ),
    ],
)
def test_mid_play_is_worth_what_advice_says(module, players, stake, asked):
    moves = module.simulate(*players, moves=300_000, start=module.position(**asked), seed=1)
    firsts = moves[moves.step == 0]
    assert set(firsts.seat) == {0}
    assert firsts.held.nunique() == 1
    advice = module.advise(**asked, rollouts="simple", against="simple", worlds=600, seed=1)
    usual = firsts[firsts.move == firsts.move.mode()[0]]
    (advised,) = (each.value for each in advice.moves if each.move == usual.move.iloc[0])
    assert difference(estimate(usual[stake], comparisons=_COMPARISONS), advised).side_of(0) == 0


@pytest.mark.parametrize(("module", "players"), [(gin, TWO), (rinjonas, THREE)])
def test_any_seat_of_a_record_becomes_seat_0(module, players):
    record = module.replay(*players, seed=4).to_dict()
    for move in ("1:5", "1:6", "1:7"):
        start = module.position(record=record, move=move)
        known = module.decide("simple", record=record, move=move).to_dict()["position"]
        row = module.simulate(*players, moves=1, start=start, seed=1).iloc[0]
        assert (row.seat, set(row.held.split())) == (0, set(known["cards"]))
        if module is gin:
            sheet = known["sheet"]["totals"]
            assert (row.lead, row.dealing) == (
                sheet["mine"][0] - sheet["theirs"][0],
                known["dealing"],
            )
        else:
            assert row.total == known["totals"][0] + known["points"][0]


def test_compare_gives_each_strategy_my_seat_on_the_same_cards():
    start = gin.position(sheet="them:80")
    result = gin.compare("heuristic", "simple", matches=1_000, start=start, seed=5).to_dict()
    assert result["start"] == start.to_dict()
    wins = []
    for players, mine in zip(
        (("heuristic", "simple"), ("simple", "heuristic")), result["in_my_seat"], strict=True
    ):
        wins.append(gin.simulate(*players, matches=500, start=start, seed=5).win_0.mean())
        assert mine["metrics"]["win_rate"]["mean"] == pytest.approx(wins[-1])
    assert result["metrics"]["win_rate"]["mean"] == pytest.approx((wins[0] + 1 - wins[1]) / 2)


def test_sweep_keeps_the_strategy_in_my_seat():
    start = gin.position(sheet="them:90 them:90")
    result = gin.sweep("heuristic", "knock_at=0,9", matches=500, start=start, seed=5)
    assert (result.frame.high < 0.3).all()
    with pytest.raises(InputError, match="sweep no rule"):
        gin.sweep("simple", "rules.target=50,100", against="random", start=start)


def test_a_start_is_read_again_under_the_verbs_rules():
    start = gin.position(sheet="me:10 me:20")
    assert gin.simulate(*TWO, hands=1, start=start, seed=1).total_before_0[0] == 50
    assert (
        gin.simulate(*TWO, hands=1, start=start, rules="standard", seed=1).total_before_0[0] == 30
    )
    with pytest.raises(InputError, match="the start has the rules 'modern'"):
        gin.simulate(*TWO, start=gin.position(rules="modern"), rules="standard")


def test_a_kept_run_keeps_its_start(tmp_path):
    sheet, folder = tmp_path / "sheet.csv", tmp_path / "run"
    sheet.write_text("winner,points\nthem,80\n")
    start = gin.position(f"{TEN} 4S", turn=4, sheet=sheet)
    whole = gin.compare("heuristic", "simple", matches=200, start=start, seed=1).to_dict()
    gin.compare("heuristic", "simple", matches=100, start=start, seed=1, run=folder)
    sheet.unlink()
    assert analysis.load(folder).to_dict()["start"] == whole["start"]
    assert analysis.resume(folder, matches=200).to_dict()["metrics"] == whole["metrics"]
    for other in (None, "AH"):
        with pytest.raises(InputError, match="other settings: start"):
            gin.compare("heuristic", "simple", matches=300, start=other, run=folder)
    gin.simulate(*TWO, hands=10, run=tmp_path / "plain")
    with pytest.raises(InputError, match="other settings: start"):
        gin.simulate(*TWO, hands=20, start="AH", run=tmp_path / "plain")


def test_the_command_line_takes_the_options_of_advise(capsys, tmp_path):
    words = ["rinjonas", "compare", "simple", "random", "--matches", "60", "--seed", "1", "--json"]
    assert run([*words, "--start", "JH JD", "--turned", "9H", "--dealer", "left"]) == 0
    start, page = rinjonas.position("JH JD", turned="9H", dealer="left"), tmp_path / "page.html"
    result = rinjonas.compare("simple", "random", matches=60, seed=1, start=start, report=page)
    assert json.loads(capsys.readouterr().out) == result.to_dict()
    assert "--turned 9H --dealer left" in page.read_text()


@pytest.mark.parametrize(
    ("module", "asked", "named"),
    [
        (gin, {"cards": "7H 7H"}, "7H"),
        (gin, {"cards": "7H", "upcard": "7H"}, "7H is given twice"),
        (gin, {"cards": "7H", "turn": 5}, "--turn tells of play"),
        (gin, {"turn": 5}, "--turn tells of play"),
        (gin, {"sheet": "me:100 me:100 me:100"}, "finished"),
        (gin, {"shet": "me:5"}, "did you mean 'sheet'"),
        (rinjonas, {"cards": "2H"}, "2H is not in"),
        (rinjonas, {"cards": "9H", "turned": "9H", "dealer": "left"}, "only the dealer holds"),
        (rinjonas, {"cards": f"{NINE} KS QS KD", "turned": "9H"}, "takes the turned card, 9H"),
        (rinjonas, {"totals": "70,50,31"}, "each finished deal holds 150"),
    ],
)
def test_an_impossible_start_is_refused_by_name(module, asked, named):
    with pytest.raises(InputError, match=named):
        module.position(**asked)


def test_a_start_of_the_other_game_is_refused():
    with pytest.raises(InputError, match="a position of Rinjonas"):
        gin.simulate(*TWO, start=rinjonas.position())


@pytest.mark.verify
def test_a_cluster_gives_the_same_moves_and_positions():
    start = gin.position(f"{TEN} 4S", turn=4, sheet="them:80")
    asked = {"where": "trick > 4", "start": "JH", "rollouts": "simple", "worlds": 2}
    calls = (
        partial(gin.simulate, *TWO, moves=3_000, start=start, seed=1),
        partial(rinjonas.decisions, "follow", positions=4, seed=1, **asked),
    )
    with Loopback(workers=1) as cluster:
        for call in calls:
            pd.testing.assert_frame_equal(call(scheduler=cluster.client), call())
