"""`evening` agrees with evenings that are played out, and its handicaps make a match even."""

from collections import Counter

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from tests.analysis.experiments.results import check_result

THREE = ("heuristic", "random", "simple")
SEASON = 10


def played_out(nets, length):
    """Each figure, from plain sums of matches."""
    evenings = np.asarray(nets, float).reshape(-1, length).sum(axis=1)
    seasons = evenings.reshape(-1, SEASON).cumsum(axis=1)
    return {
        "net": evenings.mean(),
        "loses": (evenings < 0).mean(),
        "bad": np.quantile(evenings, 0.05, method="inverted_cdf"),
        "good": np.quantile(evenings, 0.95, method="inverted_cdf"),
        "deepest_hole": (-seasons.min(axis=1)).clip(0).mean(),
    }


@pytest.mark.verify
@pytest.mark.parametrize("length", [1, 5])
def test_the_intervals_hold_what_sums_of_plain_matches_give(length):
    rows = rinjonas.simulate(*THREE, matches=600_000, seed=0, columns="cents_2")
    truth, held = played_out(rows.cents_2, length), Counter()
    for seed in range(1, 61):
        asked = {"length": length, "season": SEASON, "matches": 1_500, "seed": seed}
        player = rinjonas.evening(*THREE, **asked).players[2]
        for name, true in truth.items():
            held[name] += getattr(player, name).low <= true <= getattr(player, name).high
    assert min(held.values()) >= 52, held
    assert held["net"] + held["loses"] + held["deepest_hole"] < 180


def test_an_evening_of_gin_is_in_money_and_from_the_matches_of_simulate():
    asked = {"matches": 4_000, "rules": "standard", "seed": 1}
    result = gin.evening("heuristic", "simple", per_point="0.01", season=SEASON, **asked)
    margins = gin.simulate("heuristic", "simple", **asked).margin / 100
    shuffled = np.random.default_rng(1).choice(margins, 4 * SEASON * 20_000)
    first, second = result.players
    assert first.net.mean == pytest.approx(4 * margins.mean()) == -second.net.mean
    for name, true in played_out(shuffled, 4).items():
        assert getattr(first, name).mean == pytest.approx(true, rel=0.03)
    seasons = shuffled.reshape(-1, 4).sum(axis=1).reshape(-1, 50).cumsum(axis=1)
    needed = 1 + np.argmax((seasons > 0).mean(axis=0) >= 0.95)
    assert abs(first.evenings_to_lead.mean - needed) <= 1
    assert second.evenings_to_lead is None
    check_result(result)
    assert len(result.plot().figure.axes) == 2


@pytest.mark.parametrize("players", [("heuristic", "simple"), ("simple", "heuristic")])
def test_with_either_handicap_the_match_is_even_on_other_cards(players):
    result = gin.evening(*players, matches=12_000, rules="standard", seed=1)
    assert result.head_start.startswith("them" if players[0] == "heuristic" else "me")
    fresh = {"matches": 6_000, "rules": "standard", "seed": 2}
    even = gin.compare(*players, head_start=result.head_start, **fresh).metrics["points"]
    plain = gin.compare(*players, **fresh).metrics["points"]
    # Three standard errors. The handicaps are estimates too, about as sure as the payment.
    payment = result.players[0].payment
    assert abs(even.mean) < 1.5 * np.hypot(even.half_width, payment.half_width)
    assert abs(plain.mean - payment.mean) < 1.5 * np.hypot(plain.half_width, payment.half_width)
    assert abs(plain.mean) > 10 * plain.half_width


def test_it_says_so_where_no_head_start_is_needed_or_enough():
    equal = gin.evening("simple", "simple", matches=400, seed=1)
    assert equal.head_start is None
    assert "Nobody is clearly ahead" in equal.verdict
    hopeless = gin.evening("simple", "random", matches=400, rules="standard", seed=1)
    assert hopeless.head_start is None
    assert "No head start is enough" in str(hopeless)


def test_the_other_order_of_seats_is_that_of_an_evening_so_seated():
    asked = {"matches": 6_000, "seed": 1, "length": 2}
    result = rinjonas.evening("master", "simple", "expert", **asked)
    master, expert, _ = rinjonas.evening("master", "expert", "simple", **asked).players
    moved = [each["other_seating"]["mean"] for each in result.to_dict()["players"]]
    assert moved[0] == pytest.approx(master.net.mean - result.players[0].net.mean)
    assert moved[2] == pytest.approx(expert.net.mean - result.players[2].net.mean)
    assert moved[0] > 1
    assert "on your right" in " ".join(str(result).split())


def test_a_tournament_tells_what_a_neighbour_on_the_right_is_worth():
    asked = {"matches": 18_000, "seed": 1}
    seating = rinjonas.tournament("master", "simple", "expert", **asked).to_dict()["seating"]
    (gain,) = (
        e["gain"] for e in seating if (e["strategy"], e["neighbour"]) == ("master", "simple")
    )
    orders = ("expert", "simple"), ("simple", "expert")
    right, left = (rinjonas.simulate("master", *each, **asked).cents_0.mean() for each in orders)
    assert 0 < gain["low"] < right - left < gain["high"]
    assert "seating" not in gin.tournament("simple", "random", matches=20).to_dict()


def test_rows_have_each_seats_role_and_a_matchs_turns():
    deals = rinjonas.simulate(*THREE, deals=30, seed=1)
    for seat in range(3):
        assert ((deals[f"role_{seat}"] == "dealer") == (deals.dealer == seat)).all()
        assert ((deals[f"role_{seat}"] == "forehand") == ((deals.dealer + 1) % 3 == seat)).all()
    matches = rinjonas.simulate(*THREE, matches=10, seed=1)
    assert list(matches.role_1) == list(deals.query("deal == 0").role_1)
    assert set(matches.turns) == {90}
    hands = gin.simulate("simple", "simple", hands=200, seed=1).groupby("match").turns.sum()
    assert list(gin.simulate("simple", "simple", matches=5, seed=1).turns) == list(hands[:5])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("gin evening master expert --length 0", "length of an evening"),
        ("gin evening master", "needs 2 strategies"),
        ("gin evening master expert --per-point 0", "per_point"),
        ("gin evening master expert --matches 5", "matches must be at least"),
        ("gin evening master expert --head-start them:100", "closes at 100"),
        ("gin compare master expert --head-start them:1/2", "one for each of the 3 columns"),
        ("gin compare master expert --head-start Bo:20", "as them:20"),
        ("gin compare master expert --head-start 20 --sheet me:70/33/12", "as the hands won"),
        ("gin sweep master head_start=0..120:60", "closes at 100"),
        ("gin compare-rules hollywood", "needs 2 to 12 sets of rules"),
        ("gin compare-rules standard columns=1", "are the same rules"),
    ],
)
def test_bad_input_is_refused(words, cause, capsys):
    assert run(words.split()) == 2
    assert cause in capsys.readouterr().err


def test_rinjonas_has_no_head_start():
    with pytest.raises(InputError, match="head_start"):
        rinjonas.evening(*THREE, head_start=20)
