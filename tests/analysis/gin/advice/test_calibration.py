"""Gin's worlds against the hidden truth. `pytest -m verify -s` prints the tables."""

import pytest

from tests.analysis.gin.advice.forecasts import (
    brier_scores,
    compared,
    forgetful,
    knocks,
    moves,
    seated,
)

SEED = 7_001  # neither the fit nor the choice of its terms used this one
FULL, BRIEF = 12_000, 5_000
DEADWOOD, UNDERCUT, ERRORS = 2, 0.03, 3.5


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


def test_a_small_sample_is_calibrated():
    assert_calibrated(*report("expert", seated(), seated(), 1_500), slack=2)


@pytest.mark.verify
def test_worlds_are_calibrated():
    assert_calibrated(*report("expert, hollywood", seated(), seated(), FULL))


@pytest.mark.verify
@pytest.mark.parametrize("rules", ["standard", "modern", "classic", "oklahoma"])
def test_worlds_are_calibrated_under_other_rules(rules):
    players = seated(rules=rules)
    assert_calibrated(*report(rules, players, players, BRIEF), slack=1)


@pytest.mark.verify
@pytest.mark.parametrize(
    ("opponent", "rules", "positions", "telling"),
    [
        ("expert", "eaai", FULL, None),
        ("expert", "hollywood", FULL, forgetful),
        ("simple", "hollywood", FULL, None),
        ("simple", "eaai", FULL, None),
        ("heuristic", "hollywood", BRIEF, None),
        ("lookahead", "hollywood", BRIEF, None),
    ],
)
def test_elsewhere_worlds_miss_by_no_more_than_the_manual_says(opponent, rules, positions, telling):
    """Most of these fall short of `assert_calibrated`."""
    players, title = seated("expert", opponent, rules), f"{opponent}, {rules}"
    tables, brier = report(
        title + ", forgetful" * bool(telling), players, players, positions, telling
    )
    for name, bound in {"deadwood": DEADWOOD, "undercut": 0.05, "discards": 2, "knocks": 2}.items():
        assert (tables[name].miss.abs() < bound).all(), name
    assert brier[0] < brier[1]


@pytest.mark.verify
def test_taking_simple_for_expert_overstates_the_risk_of_an_undercut():
    tables, _ = report("simple taken for expert", seated("expert", "simple"), seated(), FULL)
    assert tables["undercut"].miss.iloc[-1] > UNDERCUT
