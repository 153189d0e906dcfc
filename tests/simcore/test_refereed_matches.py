"""The referee accepts the engines' records, move by move and cent by cent, under every rule."""

from itertools import cycle, islice
from random import Random

import pytest

from analysis import gin, rinjonas
from analysis.gin.game import GIN
from analysis.rinjonas.game import RINJONAS
from tests.referee import gin as gin_referee
from tests.referee import rinjonas as rinjonas_referee

VERBS = {GIN: gin, RINJONAS: rinjonas}
REFEREES = {GIN: gin_referee, RINJONAS: rinjonas_referee}

# Values other than the default, for every field of the rules.
SWITCHES = {
    GIN: {
        "knock_limit": [0, 10],
        "upcard_sets_limit": [True],
        "spade_doubles": [True],
        "gin_bonus": [0, 40],
        "big_gin_bonus": [10, 50],
        "undercut_bonus": [0],
        "equal_deadwood": ["tie"],
        "last_discard_knock": [True],
        "next_dealer": ["winner", "alternate"],
        "target": [1, 150],
        "columns": [1, 7],
        "strict_count": [True],
        "entry_bonus": [7],
        "closing_bonus": [13],
        "shutout_bonus": [17],
        "shutout_doubles": [True],
        "max_turns": [9, 250],
        "max_hands": [4],
    },
    RINJONAS: {
        "at_most_one_ten": [True],
        "trickless_forfeits": [True],
        "ten_low": [True],
        "bower_fine": [0, 11],
        "bower_fine_only_led": [True],
        "trickless_fine": [7],
        "dashes": ["deal"],
        "pay_150": [13],
        "pay_100": [17],
        "pay_50": [19],
        "pay_1": [23],
        "pay_dashes": [0, 1000],
    },
}
RULES = [
    pytest.param(game, rules, id=f"{game.name}-{rules}")
    for game, switches in SWITCHES.items()
    for rules in [
        *game.presets,
        *(f"{field}={value}" for field, values in switches.items() for value in values),
    ]
]
games = pytest.mark.parametrize("game", VERBS, ids=lambda game: game.name)


@gin.replaces("knock", base="simple")
def last_minute(view):
    return view.stock == 2 and gin.random_below(view, 2) == 0


@gin.replaces("take", base="random")
def grabber(view):
    return True


def refereed(game, players, rules, seed, match):
    record = VERBS[game].replay(*players, rules=rules, seed=seed, match=match).to_dict()
    REFEREES[game].check(record)
    return record


def line_ups(game):
    """Each strategy in each seat. Random Gin players never meet, as they would not finish."""
    names = list(game.strategies)
    return [[*names[at:], *names][: game.seats] for at in range(len(names))]


@games
def test_presets_are_the_referees(game):
    presets = {name: VERBS[game].rules(name).values for name in game.presets}
    assert presets == REFEREES[game].PRESETS


@games
def test_every_field_of_the_rules_is_switched_here(game):
    assert SWITCHES[game].keys() == game.rule_fields.keys()


@pytest.mark.parametrize(("game", "rules"), RULES)
def test_each_preset_and_switch(game, rules):
    seed, tables = sum(rules.encode()), line_ups(game)
    for match, players in enumerate(islice(cycle(tables), len(tables) if game is GIN else 8)):
        assert refereed(game, players, rules, seed, match)["players"] == players


@pytest.mark.parametrize(
    ("game", "matches"),
    [
        (GIN, 30),
        (RINJONAS, 100),
        pytest.param(GIN, 2_000, marks=pytest.mark.verify),
        pytest.param(RINJONAS, 2_000, marks=pytest.mark.verify),
    ],
    ids=str,
)
def test_switches_in_any_combination(game, matches):
    rng = Random(matches)
    for match in range(matches):
        changes = {
            field: rng.choice(values)
            for field, values in SWITCHES[game].items()
            if rng.random() < 1 / 3
        }
        rules = {"base": rng.choice(list(game.presets))}
        players = rng.choice(line_ups(game))
        assert refereed(game, players, rules | changes, 1, match)["match"] == match


@pytest.mark.parametrize("matches", [2, pytest.param(20, marks=pytest.mark.verify)])
@pytest.mark.parametrize("rules", ["eaai", "oklahoma:target=60,last_discard_knock=true"])
@pytest.mark.parametrize("players", [["simple", "heuristic"], ["random", "simple"]], ids="-".join)
def test_simple_is_the_baseline(players, rules, matches):
    for match in range(matches):
        gin_referee.check_simple(refereed(GIN, players, rules, 2, match), players.index("simple"))


def ends_with_the_last_discard(hand):
    draws = [move["draw"] for move in hand["moves"]]
    return draws.count("stock") == 29 and draws[-1] == "pile"


def declines_the_last_discard(hand):
    thrown, seat = hand["moves"][-1]["discard"], 1 - hand["moves"][-1]["seat"]
    options = gin_referee.discards([*hand["final"][seat], thrown], thrown) if thrown else {}
    return hand["outcome"] == "dead" and min(options.values()) <= hand["knock_limit"]


# players, rules, a query that finds such hands among simulated ones, what the record must show
RARE_IN_GIN = {
    "a knock with the last discard": (
        [last_minute, last_minute],
        "last_discard_knock=true,max_hands=3",
        "stock == 2 and knocker >= 0",
        ends_with_the_last_discard,
    ),
    "the last discard declined": (
        [last_minute, last_minute],
        "last_discard_knock=true,max_hands=3",
        "outcome == 'dead'",
        declines_the_last_discard,
    ),
    "eleven-card gin": (
        ["simple", "simple"],
        "modern",
        "last_discard.isna()",
        lambda hand: hand["moves"][-1]["discard"] is None,
    ),
    "a tie": (
        ["simple", "simple"],
        "eaai:equal_deadwood=tie",
        "outcome == 'tie'",
        lambda hand: hand["outcome"] == "tie",
    ),
    "a win worth nothing": (
        ["simple", "simple"],
        "undercut_bonus=0",
        "outcome == 'undercut' and points == 0",
        lambda hand: hand["outcome"] == "undercut" and hand["points"] == [0, 0],
    ),
    "a dead hand": (
        ["simple", "simple"],
        "eaai",
        "outcome == 'dead'",
        lambda hand: hand["outcome"] == "dead",
    ),
    "a stall at the highest cap": (
        [grabber, grabber],
        "max_turns=250,max_hands=2",
        "outcome == 'stalled'",
        lambda hand: hand["outcome"] == "stalled" and len(hand["moves"]) == 250,
    ),
    "a chain of layoffs": (
        ["simple", "simple"],
        "eaai",
        "layoffs.str.len() > 6",
        lambda hand: len(hand["moves"][-1].get("layoffs", [])) > 2,
    ),
    "a doubled gin on the ace of spades": (
        ["simple", "simple"],
        "oklahoma:spade_doubles=true",
        "upcard == 'AS' and outcome == 'gin'",
        lambda hand: (hand["upcard"], hand["knock_limit"], hand["outcome"]) == ("AS", 0, "gin"),
    ),
}


def found(rows, query, most):
    return rows.query(query, engine="python")["match"].unique()[:most].tolist()


@pytest.mark.parametrize(
    ("players", "rules", "query", "shows"), RARE_IN_GIN.values(), ids=RARE_IN_GIN
)
def test_rare_gin_hands(players, rules, query, shows):
    rows = gin.simulate(*players, hands=10_000, rules=rules, seed=1)
    records = [refereed(GIN, players, rules, 1, match) for match in found(rows, query, 8)]
    assert any(shows(hand) for record in records for hand in record["hands"])


def test_the_eleventh_card_is_discarded_where_ten_pay_better():
    players = ["simple", "simple"]
    rows = gin.simulate(*players, hands=20_000, rules="max_hands=1", seed=1)
    chosen = found(rows, "last_discard.isna()", 5)
    assert chosen
    for match in chosen:
        (hand,) = refereed(GIN, players, "max_hands=1,big_gin_bonus=10", 1, match)["hands"]
        assert hand["outcome"] == "gin"
        assert hand["moves"][-1]["discard"] is not None


@pytest.mark.parametrize(
    ("rules", "query"),
    [
        ("max_hands=12", "not finished and closed_0 > 0"),
        ("max_hands=12", "finished and hands == 12"),
        ("hollywood", "margin == 0"),
        ("hollywood", "closed_0 > closed_1 and margin < 0"),
        ("shutout_doubles=true", "shutouts_0 == 3"),
        ("strict_count=true,target=30", "shutouts_0 > 0 and shutouts_1 > 0"),
        ("columns=100", "finished"),
    ],
)
def test_rare_gin_matches(rules, query):
    players, matches = ["simple", "simple"], 1 if rules == "columns=100" else 10_000
    rows = gin.simulate(*players, matches=matches, rules=rules, seed=1)
    chosen = found(rows, query, 2)
    assert chosen
    for match in chosen:
        record, row = refereed(GIN, players, rules, 1, match), rows.iloc[match]
        assert record["totals"] == [row["total_0"], row["total_1"]]
        drawn = not record["finished"] or row["margin"] == 0
        assert row["win_0"] == (0.5 if drawn else row["margin"] > 0)


# rules, rows to search, a query on them, what the record must show
RARE_IN_RINJONAS = {
    "a forfeit": (
        "trickless_forfeits=true",
        "deals",
        "points_0 + points_1 + points_2 < 150",
        lambda record: sum(record["points"]) < 450,
    ),
    "two without a trick": (
        "rinjonas",
        "deals",
        "tricks_0 == 10",
        lambda record: any(deal["trickless_fines"] == [4, -2, -2] for deal in record["deals"]),
    ),
    "a led left bower is caught": (
        "bower_fine_only_led=true",
        "deals",
        "bower_fines_0 > 0",
        lambda record: any(deal["bower_fines"][0] == 5 for deal in record["deals"]),
    ),
    "half cents": (
        "rinjonas",
        "matches",
        "cents_0 % 1 != 0",
        lambda record: record["cents"][0] % 1 == 0.5,
    ),
    "a tie of three": (
        "rinjonas",
        "matches",
        "points_0 == points_1 == points_2",
        lambda record: record["points"] == [150, 150, 150],
    ),
    "a loser with three dashes": (
        "rinjonas",
        "matches",
        "dashes_0 >= 3 and win_0 == 0",
        lambda record: record["settlement"][0] == -5,
    ),
    "a loser on a step's edge": (
        "rinjonas",
        "matches",
        "points_0 in (49, 50, 99, 100, 149, 150) and win_0 == 0",
        lambda record: record["points"][0] % 50 in (0, 49),
    ),
    "a dash for a deal": (
        "reunion",
        "matches",
        "dashes_0 >= 2",
        lambda record: record["dashes"][0] >= 2,
    ),
}


@pytest.mark.parametrize(
    ("rules", "unit", "query", "shows"), RARE_IN_RINJONAS.values(), ids=RARE_IN_RINJONAS
)
def test_rare_rinjonas_matches(rules, unit, query, shows):
    players = ["random", "simple", "random"]
    rows = rinjonas.simulate(*players, **{unit: 60_000}, rules=rules, seed=1)
    records = [refereed(RINJONAS, players, rules, 1, match) for match in found(rows, query, 20)]
    assert records
    assert all(map(shows, records))
