"""Gin's strategies: their strength, and the habits that their parameters name."""

from itertools import pairwise

import pytest

from analysis import gin
from simcore.gin.strategies.learned.features import spare_cards

LADDER = list(pairwise(["random", "simple", "heuristic", "expert", "master"]))


def hands(strategy, opponent="simple"):
    return gin.simulate(strategy, opponent, hands=3_000, seed=2, workers=1)


def plain_knocks(rows):
    return rows.query("knocker == 0 and deadwood_0 > 0")


@pytest.mark.parametrize(("weaker", "stronger"), LADDER)
def test_each_strategy_beats_the_one_before(weaker, stronger):
    result = gin.compare(stronger, weaker, matches=1_000, seed=2)
    assert result.metrics["win_rate"].low > 0.5
    assert result.metrics["points"].low > 0


@pytest.mark.parametrize("limit", [0, 3, 7])
def test_knock_at_is_the_most_deadwood_that_heuristic_knocks_with(limit):
    rows = hands(f"heuristic:knock_at={limit}")
    assert rows.query("knocker == 0").deadwood_0.max() == limit


def test_past_its_patience_heuristic_waits_for_less_deadwood():
    rows = hands("heuristic:patience=0,late_knock_at=2,close_within=0")
    assert plain_knocks(rows).query("stock > 2").deadwood_0.max() == 2


@pytest.mark.parametrize("change", ["get_on_board=true", "close_within=40", "low_stock=20"])
def test_the_sheet_and_the_stock_can_make_heuristic_knock(change):
    waiting = gin.strategy("heuristic:patience=0,late_knock_at=0,close_within=0")
    key, value = change.split("=")
    pressed = gin.strategy(waiting, **{key: value})
    assert len(plain_knocks(hands(pressed))) > len(plain_knocks(hands(waiting))) + 50


@pytest.mark.parametrize("change", ["take_low=5,take_gain=1", "speculate=5,speculate_draws=2"])
def test_heuristic_takes_more_upcards_when_told_to(change):
    taken = [hands(name).upcards_taken_0.mean() for name in ("heuristic", f"heuristic:{change}")]
    assert taken[1] > taken[0] * 1.1


def test_heuristic_feeds_the_opponent_less_when_it_minds_danger():
    careless = hands("heuristic:danger=0,danger_took=0,safe_threw=0,safe_passed=0")
    careful = hands("heuristic:danger=2,danger_took=5")
    assert careful.upcards_taken_1.mean() < careless.upcards_taken_1.mean() * 0.9


def test_lookahead_knocks_only_in_its_first_three_turns():
    assert plain_knocks(hands("lookahead")).turns.max() == 6


def test_spare_cards_are_those_that_a_meld_can_lose():
    melded = gin.card_set("2C 3C 4C 5C 6C 9C 9D 9H 9S JH QH KH")
    assert spare_cards(melded) == gin.card_set("2C 6C 9C 9D 9H 9S")


@pytest.mark.verify
@pytest.mark.parametrize(
    ("first", "second", "matches", "least", "most"),
    [
        ("expert", "simple", "100k", 0.78, 1),
        ("lookahead", "simple", "100k", 0.75, 0.79),
        ("expert", "lookahead", "20k", 0.55, 1),
    ],
)
def test_strength_under_the_contests_rules(first, second, matches, least, most):
    result = gin.compare(first, second, matches=matches, rules="eaai", seed=9001)
    assert least < result.metrics["win_rate"].low < result.metrics["win_rate"].high < most
