"""Gin's worlds against the hidden truth. `pytest -m verify -s` prints the tables."""

import pandas as pd
import pytest

from tests.analysis.advice.strangers import QUICK_FAMILIES, strangers
from tests.analysis.gin.advice.forecasts import (
    brier_scores,
    compared,
    forgetful,
    knocks,
    moves,
    seated,
)
from tests.stated_figures import stated

SEED = 7_001  # neither the fit nor the choice of its terms used this one
PAGE = "hidden-cards.md"
FULL, BRIEF = 12_000, 5_000
DEADWOOD, UNDERCUT, ERRORS = 2, 0.03, 3.5
"""For the opponents and rules that the model has seen most of."""
NEEDED = {
    "deadwood": 2,  # less than one low card in the hand that advice describes
    "undercut": 0.05,  # so that "one in four" is neither one in three nor one in six
    "discards": 2,  # points: a tenth of a hand's usual swing
    "knocks": 2,  # about what those 5% of undercuts cost
}
"""What a user who names the right opponent can put up with, in any group of positions."""


def report(title, real, assumed, positions, telling=None):
    made = moves(real, assumed, "discard", SEED, positions, 4, telling)
    offered = knocks(real, assumed, SEED, positions, 16, telling)
    tables = {
        "deadwood": compared(made, "deadwood", "stage"),
        "undercut": compared(offered, "undercut"),
        "discards": compared(made, "hand_points"),
        "knocks": compared(offered, "hand_points"),
    }
    brier = brier_scores(offered)
    print(f"\n== {title}: Brier score {brier[0]:.4f}, of a table {brier[1]:.4f}")
    for name, table in tables.items():
        print(f"-- {name}\n{table.round(3)}")
    return tables, brier


def assert_calibrated(tables, brier, slack=0):
    """`slack` is in standard errors, for samples too small to hold to the plain bounds."""
    for name, bound in (("deadwood", DEADWOOD), ("undercut", UNDERCUT)):
        assert (tables[name].miss.abs() < bound + slack * tables[name].error).all(), name
    for name in ("discards", "knocks"):
        assert (tables[name].miss.abs() < ERRORS * tables[name].error).all(), name
    assert brier[0] < brier[1]


@pytest.mark.verify
@pytest.mark.parametrize(("name", "positions"), [("expert", 1_500), ("master", BRIEF)])
def test_a_small_sample_is_calibrated(name, positions):
    """`master` is seldom undercut, and a table made from fewer outcomes would just learn them."""
    assert_calibrated(*report(name, *[seated(name, name)] * 2, positions), slack=2)


def worst(table, scale=1):
    return scale * table.miss.loc[table.miss.abs().idxmax()]


@pytest.mark.verify
def test_worlds_are_calibrated_against_expert():
    tables, brier = report("expert, hollywood", seated(), seated(), FULL)
    assert_calibrated(tables, brier)


@pytest.mark.verify
@pytest.mark.parametrize(
    ("row", "real", "assumed", "rules", "telling"),
    [
        ("`expert`, `hollywood`", "expert", "expert", None, None),
        *(
            (f"`expert`, `{rules}`", "expert", "expert", rules, None)
            for rules in ("standard", "modern", "classic", "oklahoma")
        ),
        ("`expert`, `eaai`", "expert", "expert", "eaai", None),
        ("`expert`, the pile forgotten", "expert", "expert", None, forgetful),
        ("`simple`, `hollywood`", "simple", "simple", None, None),
        ("`simple`, `eaai`", "simple", "simple", "eaai", None),
        ("`master`, `hollywood`", "master", "master", None, None),
        ("`master`, `eaai`", "master", "master", "eaai", None),
        ("`heuristic`", "heuristic", "heuristic", None, None),
        ("`lookahead`", "lookahead", "lookahead", None, None),
        ("`simple`, taken for `expert`", "simple", "expert", None, None),
    ],
)
def test_worlds_serve_against_each_named_opponent(row, real, assumed, rules, telling):
    asker = "master" if real == "master" else "expert"
    seatings = (seated(asker, each, rules) for each in (real, assumed))
    tables, brier = report(row, *seatings, FULL if real == "simple" else BRIEF, telling)
    misses = [worst(table, 100 if name == "undercut" else 1) for name, table in tables.items()]
    print(row, *misses, *brier)
    if real == assumed:
        for name, table in tables.items():
            assert (table.miss.abs() < NEEDED[name] + 2 * table.error).all(), name
        assert brier[0] < brier[1], "a table on paper would do better"
    assert [*misses, *brier] == stated(PAGE, row)


@pytest.mark.verify
def test_a_small_field_of_unnamed_strangers_is_calibrated():
    field = [strangers("gin", QUICK_FAMILIES, number)[0] for number in range(10)]
    offers = [
        knocks(seated("expert", each), None, SEED + at, 100, 20) for at, each in enumerate(field)
    ]
    table = compared(pd.concat(offers, ignore_index=True), "undercut")
    assert (table.miss.abs() < UNDERCUT + 2 * table.error).all()
