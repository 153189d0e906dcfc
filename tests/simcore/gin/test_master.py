"""What `master` makes of the sheet, and that no rule of thumb improves it."""

import numpy as np
import pytest

from analysis import gin
from analysis.running.seating import Seating
from simcore.gin.sheet import enter, settled_total
from simcore.gin.strategies.learned.stakes import gain, outlook, stakes

MASTER = gin.strategy("master")


def view_after(*wins, rules=None):
    view = Seating(gin.rules(rules), (MASTER, MASTER)).set_table()[1][0]
    view["multiplier"] = 1
    for seat, points in wins:
        enter(view["sheet"], view["rules"], seat, points)
    return view


def test_a_win_that_ends_the_match_is_worth_what_the_sheet_pays():
    view = view_after((0, 90), (1, 30), rules="standard")
    assert outlook(view["sheet"], view["rules"], 100.0, 0, 12) == 102 + 2 * 25 + 100 - 30 - 25


def test_the_point_that_closes_a_column_is_worth_more_than_any_other():
    view = view_after((0, 85), (1, 85), rules="standard")
    steps = np.diff([gain(view, 0, points) for points in range(1, 40)])
    assert steps.argmax() + 2 == 15
    assert (steps > 0).all()


def test_getting_on_the_board_is_worth_more_under_the_threat_of_a_shutout():
    threatened, safe = (
        gain(view_after((1, 90), rules=f"standard:shutout_bonus={bonus}"), 0, 2)
        for bonus in (100, 0)
    )
    assert threatened > safe + 30


def test_the_stakes_follow_the_sheet_though_they_are_noted():
    view = view_after()
    before = stakes(view)
    enter(view["sheet"], view["rules"], 1, 70)
    assert before != stakes(view) == stakes(view_after((1, 70)))


@pytest.mark.parametrize(
    "rules", ["hollywood", "modern", "oklahoma", "columns=5,strict_count=true,target=60"]
)
def test_the_outlook_foretells_the_margin_between_equals(rules):
    """By fifths of the forecast, it comes true to within a fifth of its range."""
    seating, pairs = Seating(gin.rules(rules), (gin.strategy("expert"),) * 2), []
    for match in range(1_200):
        played = seating.play_logged(5, match)
        table = played.log[min(1 + match % 4, len(played.log) - 1)]
        sheet, own = table["sheet"], table["rules"]
        now = settled_total(sheet, own, 0) - settled_total(sheet, own, 1)
        is_open = sheet["totals"].max(axis=0) < own["target"]
        closed = now - int(np.subtract(*sheet["totals"])[is_open].sum())
        forecast = closed + outlook(sheet, own, float(own["closing_bonus"]), 0, 0)
        pairs.append((forecast, played.matches[0]["stake"][0]))
    forecast, truth = np.array(
        [each.mean(axis=0) for each in np.split(np.array(sorted(pairs)), 5)]
    ).T
    assert np.abs(forecast - truth).max() < np.ptp(truth) / 5
