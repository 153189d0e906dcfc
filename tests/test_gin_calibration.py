"""Gin's worlds against the hidden truth. `pytest -m verify -s` prints the tables."""

import pytest

from tests.gin_forecasts import brier_scores, compared, forgetful, knocks, moves, seated

SEED = 7_001  # neither the fit nor the choice of its terms used this one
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
    assert_calibrated(*report("expert", seated(), seated(), 2_500), slack=2)


@pytest.mark.verify
@pytest.mark.parametrize(
    ("opponent", "rules", "positions"),
    [
        *((opponent, "hollywood", 20_000) for opponent in ("expert", "simple")),
        *((opponent, "eaai", 20_000) for opponent in ("expert", "simple")),
        *(("expert", rules, 8_000) for rules in ("standard", "modern", "classic", "oklahoma")),
    ],
)
def test_worlds_are_calibrated(opponent, rules, positions):
    players = seated("expert", opponent, rules)
    assert_calibrated(*report(f"{opponent}, {rules}", players, players, positions))


@pytest.mark.verify
def test_worlds_are_calibrated_for_one_who_forgot_the_pile():
    assert_calibrated(*report("forgetful", seated(), seated(), 20_000, forgetful))


@pytest.mark.verify
@pytest.mark.parametrize("opponent", ["heuristic", "lookahead"])
def test_other_opponents_hold_about_what_their_style_does(opponent):
    players = seated("expert", opponent)
    tables, brier = report(opponent, players, players, 8_000)
    assert (tables["deadwood"].miss.abs() < 2 * DEADWOOD).all()
    assert brier[0] < brier[1]


@pytest.mark.verify
def test_taking_simple_for_expert_overstates_the_risk_of_an_undercut():
    tables, _ = report("simple taken for expert", seated("expert", "simple"), seated(), 20_000)
    assert tables["undercut"].miss.iloc[-1] > UNDERCUT
