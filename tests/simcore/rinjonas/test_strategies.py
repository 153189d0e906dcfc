"""Rinjonas's strategies: their order of strength, and the habits that their parameters name."""

from itertools import pairwise

import pytest

from analysis import rinjonas
from analysis.rinjonas.game import RINJONAS
from simcore.cards import SUITS, as_set, members
from simcore.rinjonas import pack
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.strategies.learned.card_facts import worth_a_thought
from simcore.rinjonas.table import lay_aside, play_card, show_turn
from simcore.rinjonas.tricks import discardable, legal_cards
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD

LADDER = list(pairwise(["random", "simple", "heuristic", "expert"]))
COUNTERS = ["heuristic", "expert"]
RULES = [
    "reunion",
    "rinjonas:ten_low=true,at_most_one_ten=true",
    "rinjonas:trickless_forfeits=true,bower_fine_only_led=true,bower_fine=1000",
]
NUMBERS = pack.numbers(SUITS.index("H"), ten_low=False)
NAMES = pack.names(SUITS.index("H"), ten_low=False)


def cards(text):
    return as_set(NUMBERS[name] for name in text.split())


def position(strategy, hand, trick="", turned="8H", **facts):
    """The first turn of a seat that holds these cards, with hearts trumps. Twelve: the dealer's."""
    settings = [strategy.numbers()] * SEATS
    table, views = RINJONAS.engine.set_table(rinjonas.rules().numbers(), settings)
    views["deck"], views["turned"] = as_set(NAMES), NUMBERS[turned]
    views["seat"] = range(SEATS)
    table["led"] = table["best"] = -1
    dealing = len(hand.split()) == 12
    if not dealing:
        lay_aside(table, views[0], 0)
    for name in trick.split():
        play_card(table, views, NUMBERS[name])
    view = views[table["seat"]]
    table["hands"][table["seat"]] = held = cards(hand)
    show_turn(table, view, discardable(held) if dealing else legal_cards(held, table["led"]))
    for name, value in facts.items():
        view[name] = value
    return view


def plays(name, hand, trick="", **facts):
    strategy = rinjonas.strategy(name)
    view = position(strategy, hand, trick, **facts)
    return NAMES[strategy.deciders[FOLLOW if trick else LEAD].compiled()(view)]


def lays_aside(name, hand):
    strategy = rinjonas.strategy(name)
    return strategy.deciders[LAY_ASIDE].compiled()(position(strategy, hand))


def metrics(first, second, matches, seed, rules=None):
    result = rinjonas.compare(first, second, matches=matches, seed=seed, rules=rules, workers=1)
    return result.to_dict()["metrics"]


@pytest.mark.parametrize(("weaker", "stronger"), LADDER)
def test_each_step_of_the_ladder_nets_cents(weaker, stronger):
    found = metrics(stronger, weaker, 3000, seed=1)
    assert found["cents"]["low"] > 0
    assert found["cents_two"]["low"] > 0


@pytest.mark.verify
@pytest.mark.parametrize(("weaker", "stronger"), LADDER)
def test_each_step_of_the_ladder_at_full_size(weaker, stronger):
    found = metrics(stronger, weaker, 120_000, seed=7001)
    for line_up in ("", "_two"):
        assert found["cents" + line_up]["low"] > 0
        assert found["win_rate" + line_up]["low"] > 1 / SEATS


@pytest.mark.parametrize("rules", RULES)
def test_expert_stays_ahead_under_other_rules(rules):
    assert metrics("expert", "simple", 3000, seed=2, rules=rules)["cents"]["low"] > 0


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", COUNTERS)
def test_legal_at_the_ends_of_the_ranges(name, rules):
    def at(end):
        parameters = rinjonas.strategy(name).parameters.items()
        ends = (f"{key}={type(each.default)(getattr(each, end))}" for key, each in parameters)
        return f"{name}:{','.join(ends).lower()}"

    metrics(at("low"), at("high"), 300, seed=3, rules=rules)


@pytest.mark.parametrize("parameter", rinjonas.strategy("heuristic").habits)
def test_every_parameter_of_heuristic_changes_its_play(parameter):
    each = rinjonas.strategy("heuristic").parameters[parameter]
    low, high = (
        f"heuristic:{parameter}={type(each.default)(end)}".lower() for end in (each.low, each.high)
    )
    assert metrics(low, high, 600, seed=4)["cents"]["mean"] != 0


@pytest.mark.parametrize("name", COUNTERS)
class TestHabits:
    def test_lays_aside_two_bare_tens(self, name):
        assert lays_aside(name, "JH AH 9H 8H AS KS 9S 8S 7S 7H TC TD") == cards("TC TD")

    def test_catches_the_left_bower(self, name):
        assert plays(name, "JH 7H 9H AS 7S 8S 9C TC 7D 8D", trick="JD") == "JH"

    def test_keeps_the_left_bower_from_the_right(self, name):
        assert plays(name, "JD TH AS 7S 8S 9C TC 7D 8D 9D", trick="JH") == "TH"

    def test_brings_the_left_bower_home_when_last_to_play(self, name):
        assert plays(name, "JD 8H AS 7S 8S 9C TC 7D 8D 9D", trick="7H KH") == "JD"

    def test_gives_nothing_to_a_lost_trick(self, name):
        assert plays(name, "TS 7S 8H 9H 9C TC 7D 8D 9D AD", trick="AS KS") == "7S"

    def test_ducks_a_third_dash(self, name):
        hand = "9S 7S 8H AH 9C TC 7D 8D 9D AD"
        assert plays(name, hand, trick="8S 7C", dashes=(2, 2, 2), deal=2) == "7S"


def test_heuristic_can_prefer_a_void_to_points():
    hand = "JH AH 9H 8H AS TS KS 9S AD TD 7C 8C"
    assert lays_aside("heuristic:make_void=0", hand) == cards("TS TD")
    assert lays_aside("heuristic:make_void=30", hand) == cards("7C 8C")


def test_heuristic_draws_trumps_only_from_a_long_holding():
    hand = "AH KH QH 9H 7H 7S 8S 9C 7D 8D"
    assert plays("heuristic:draw_trumps=30,long_trumps=5", hand).endswith("H")
    assert not plays("heuristic:draw_trumps=30,long_trumps=6", hand).endswith("H")


def test_expert_weighs_the_ends_of_a_plain_suit_and_every_trump_that_counts():
    view = position(rinjonas.strategy("expert"), "AS KS 9S 7S QC JD AH KH 9H 7H")
    weighed = {NAMES[card] for card in members(worth_a_thought(view, True))}
    assert weighed == {"AS", "7S", "QC", "JD", "AH", "KH", "7H"}
