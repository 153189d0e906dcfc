"""Gin's strategies: their strength, and the habits that their parameters name."""

from itertools import pairwise

import numba
import numpy as np
import pytest

from analysis import gin
from analysis.gin.game import GIN
from simcore.gin.strategies.expert_weights import WEIGHTS
from simcore.gin.strategies.features import FEATURES, choice, situation, spare_cards
from simcore.gin.strategies.network import HIDDEN, OUTPUTS, as_inputs, begin, finish
from simcore.records import blank

LADDER = list(pairwise(["random", "simple", "heuristic", "expert"]))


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


def test_the_compiled_network_is_the_plain_product_of_its_weights():
    view = blank(GIN.engine.view, 1)[0]
    view["hand"] = hand = gin.card_set("7C 8C 9C 7D 7H 6D 8D KS QS 2H")
    parts = situation(view, 5), choice(view, hand, gin.unmelded(hand), gin.card_set("AC"))
    features = sum(parts, ())
    assert len(features) == FEATURES
    values, rest = np.array(features, float), WEIGHTS
    for depth, width in enumerate((*HIDDEN, OUTPUTS)):
        layer, rest = np.split(rest, [(len(values) + 1) * width])
        values = np.append(values, 1) @ layer.reshape(-1, width)
        values = np.maximum(values, 0) if depth < len(HIDDEN) else values
    assert len(rest) == 0
    forward = numba.njit(lambda at, facts, own: finish(at, begin(at, facts), as_inputs(own), 0))
    assert forward(WEIGHTS.ctypes.data, *parts) == pytest.approx(values, abs=1e-4)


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
