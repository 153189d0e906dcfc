"""The figures of `master` in the strategies' pages, which `pytest -m verify -s` prints."""

from pathlib import Path

import pytest

from analysis import gin, rinjonas
from analysis.experiments.opponents import field_plan
from analysis.running.runner import Runner

pytestmark = pytest.mark.verify

TUNED = Path(__file__).parents[2] / "seeds/strategies/gin-tuned.toml"
SEEDS = {gin: 9001, rinjonas: 7001}


@gin.replaces("knock", base="master")
def always_knocks(view):
    return True


@gin.replaces("knock", base="master")
def waits_with_four(view):
    return view.deadwood == 0 or gin.gin_cards(view) < 4


def measured(game, players, opponent, matches, rules=None):
    """Each one's stake on the same cards, and the first's lead over each of the others."""
    rules = game.rules(rules)
    contenders = [(rules, game.strategy(each)) for each in players]
    plan = field_plan(rules.game, contenders, [game.strategy(opponent)])
    plan.compile()
    with Runner(2, "", 1) as runner:
        tally = plan.run(runner, SEEDS[game], 0, matches // rules.game.seats)
    stake = rules.game.metric(rules.game.stake)
    stakes = [tally.estimate(stake, each) for each in range(len(players))]
    leads = [tally.gap(stake, 0, each) for each in range(1, len(players))]
    print("\n", rules.name, opponent, *map(stake.write, stakes), "|", *map(stake.write, leads))
    return stakes, leads


def test_gins_floors():
    def metrics(opponent, matches, rules=None):
        return gin.compare("master", opponent, matches=matches, rules=rules, seed=9001).metrics

    against_expert = metrics("expert", "100k")
    assert against_expert["points"].mean >= 120
    assert against_expert["win_rate"].mean >= 0.56
    assert metrics(TUNED, "20k")["points"].mean >= 150
    assert metrics("simple", "40k", "eaai")["win_rate"].mean >= 0.78


def test_rinjonass_floor():
    result = rinjonas.compare("master", "expert", matches="240k", seed=7001)
    assert result.metrics["cents"].mean >= 0.3


@pytest.mark.parametrize("rules", ["standard", "modern", "classic", "eaai", "oklahoma"])
def test_gins_is_ahead_of_expert_under_other_presets(rules):
    assert measured(gin, ["master"], "expert", 10_000, rules)[0][0].low > 0


@pytest.mark.parametrize("rules", ["reunion", "ten_low=true"])
def test_rinjonass_is_ahead_of_expert_under_other_rules(rules):
    assert measured(rinjonas, ["master"], "expert", 30_000, rules)[0][0].low > 0


@pytest.mark.parametrize(
    ("game", "opponent", "matches"),
    [(gin, name, 10_000) for name in ("random", "simple", "heuristic", "lookahead")]
    + [(rinjonas, name, 30_000) for name in ("random", "simple", "heuristic")],
)
def test_it_takes_no_less_than_expert_from_any_built_in_strategy(game, opponent, matches):
    assert measured(game, ["master", "expert"], opponent, matches)[1][0].mean > 0


@pytest.mark.parametrize("opponent", ["expert", TUNED])
def test_no_rule_of_thumb_improves_its_knocks(opponent):
    _, leads = measured(gin, ["master", always_knocks, waits_with_four], opponent, 10_000)
    assert min(each.mean for each in leads) > 0
