"""`compare_rules` measures what plain matches show, and finds skill only where there is some."""

import numpy as np
import pytest

from analysis import gin, rinjonas
from tests.analysis.experiments.results import check_result

DOUBLED = {
    name: 2 * value
    for name, value in rinjonas.rules().values.items()
    if name.startswith("pay_") or name.endswith("_fine")
}
PLAIN = {"player": "simple", "against": "random"}


def test_its_figures_are_those_of_plain_matches():
    names, players = ["standard", "knock_limit=5"], {"player": "heuristic", "against": "simple"}
    result = gin.compare_rules(names, matches=1_000, seed=1, **players)
    for name, (_, row) in zip(names, result.frame.iterrows(), strict=True):
        rows = gin.simulate(*players.values(), matches=500, rules=name, seed=1)
        hands = gin.simulate(*players.values(), hands=rows.hands.sum(), rules=name, seed=1)
        dealers = np.where(rows.first_dealer == 0, rows.margin, -rows.margin)
        plain = [rows.hands.mean(), rows.turns.mean(), rows.margin.std(ddof=0), dealers.mean()]
        assert [row.hands, row.turns, row.swing, row.dealer_edge] == pytest.approx(plain)
        assert row.gin == pytest.approx((hands.outcome == "gin").mean())
        needed = (1.645 * row.swing / rows.margin.mean()) ** 2 * row.turns
        assert row.turns_to_lead == pytest.approx(needed, rel=0.001)
    assert "longer" in result.verdict
    check_result(result)


def test_doubling_every_payment_doubles_the_swing_and_leaves_skill_alone():
    result = rinjonas.compare_rules("rinjonas", DOUBLED, matches=4_000, seed=1, **PLAIN)
    usual, doubled = (row for _, row in result.frame.iterrows())
    assert doubled.swing == pytest.approx(2 * usual.swing)
    assert doubled.skill == pytest.approx(usual.skill)
    assert usual.skill_low > 0
    assert "swings 100% more and is not shown to reward skill" in result.verdict
    deals = rinjonas.simulate("simple", "random", "random", deals=6_000, seed=1)
    assert usual.bower_fine == pytest.approx(deals.filter(like="bower_fines").any(axis=1).mean())
    assert usual.trickless == pytest.approx((deals.filter(like="tricks_") == 0).any(axis=1).mean())


def test_equal_players_show_no_skill():
    equals = {"player": "simple", "against": "simple"}
    result = gin.compare_rules("hollywood", "columns=5", matches=2_000, seed=1, **equals)
    assert "No skill is found" in result.verdict
    assert [each["turns_to_lead"] for each in result.to_dict()["compared"]] == [None, None]


def test_its_intervals_hold():
    def first(matches, seed):
        compared = rinjonas.compare_rules(
            "rinjonas", "reunion", matches=matches, seed=seed, **PLAIN
        )
        return compared.to_dict()["compared"][0]

    truth, found = first("1M", 0), [first(2_000, seed) for seed in range(1, 61)]
    for name in ("swing", "skill", "dealer_edge", "bower_fine"):
        assert (
            sum(each[name]["low"] < truth[name]["mean"] < each[name]["high"] for each in found)
            >= 52
        )


def test_the_best_play_differs_where_a_rule_turns_it_round():
    @gin.replaces("knock", base="simple")
    def knocker(view, most=gin.Parameter(5, 0, 9)):
        return view.deadwood <= most

    bonuses = "standard:gin_bonus={0},big_gin_bonus={0},undercut_bonus={0}"
    rules = bonuses.format(0), bonuses.format(1000) + ",target=1000"
    result = gin.compare_rules(
        *rules, tune=knocker, matches=4_000, seed=1, player="simple", against="simple"
    )
    assert "The best play differs" in result.verdict
    assert all(each["loss"]["low"] > 0 for each in result.to_dict()["crossed"])
