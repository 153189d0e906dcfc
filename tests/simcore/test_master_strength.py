"""The figures of `master` in docs/method/players.md, which `pytest -m verify -s` prints."""

import pytest

from analysis import gin, rinjonas
from analysis.experiments.opponents import field_plan
from analysis.running.runner import Runner
from tests import ROOT
from tests.analysis.advice.strangers import FAMILIES, NETWORKS, stranger
from tests.stated_figures import stated

pytestmark = pytest.mark.verify

TUNED = ROOT / "seeds/strategies/gin-tuned.toml"
EARLIER = {
    gin: ROOT / "tests/released/format-2/gin-master.toml",
    rinjonas: ROOT / "tests/released/format-2/rinjonas-master.toml",
}
SEEDS = {gin: 9001, rinjonas: 7001}


@gin.replaces("knock", base="master")
def always_knocks(view):
    return True


@gin.replaces("knock", base="master")
def waits_with_four(view):
    return view.deadwood == 0 or gin.gin_cards(view) < 4


def measured(game, players, opponents, matches, rules=None):
    """Each one's stake on the same cards, and the first's lead over each of the others."""
    rules = game.rules(rules)
    contenders = [(rules, game.strategy(each)) for each in players]
    plan = field_plan(rules.game, contenders, [*map(game.strategy, opponents)])
    plan.compile()
    with Runner(2, "", 1) as runner:
        tally = plan.run(runner, SEEDS[game], 0, matches // rules.game.seats // len(opponents))
    stake = rules.game.metric(rules.game.stake)
    stakes = [tally.estimate(stake, each) for each in range(len(players))]
    leads = [tally.gap(stake, 0, each) for each in range(1, len(players))]
    print("\n", rules.name, *map(stake.write, stakes), "|", *map(stake.write, leads))
    return stakes, leads


@pytest.mark.parametrize(
    ("game", "first", "second", "rules", "matches", "least_won", "least_stake"),
    [
        (gin, "heuristic", "simple", "hollywood", "20k", 0.5, 0),
        (gin, "expert", "heuristic", "hollywood", "20k", 0.5, 0),
        (gin, "master", "expert", "hollywood", "100k", 0.56, 120),
        (gin, "master", "simple", "hollywood", "20k", 0.5, 0),
        (gin, "lookahead", "simple", "eaai", "100k", 0.5, 0),
        (gin, "expert", "simple", "eaai", "100k", 0.78, 0),
        (gin, "master", "simple", "eaai", "100k", 0.803, 0),
        (rinjonas, "heuristic", "simple", "rinjonas", "120k", 1 / 3, 0),
        (rinjonas, "expert", "heuristic", "rinjonas", "120k", 1 / 3, 0),
        (rinjonas, "master", "expert", "rinjonas", "240k", 1 / 3, 0.3),
        (rinjonas, "master", "simple", "rinjonas", "120k", 1 / 3, 0),
    ],
)
def test_each_beats_the_one_before(game, first, second, rules, matches, least_won, least_stake):
    result = game.compare(first, second, rules=rules, matches=matches, seed=SEEDS[game])
    won, stake, *_ = result.metrics.values()
    figures = [100 * won.mean, 100 * won.half_width, stake.mean, stake.half_width]
    print("\n", row := f"`{rules}` | `{first}` | `{second}`", figures)
    assert won.mean >= least_won
    assert stake.mean >= least_stake
    assert figures == stated("players.md", row)


def test_gins_beats_the_tuned_heuristic():
    assert gin.compare("master", TUNED, matches="20k", seed=9001).metrics["points"].mean >= 150


@pytest.mark.parametrize(("game", "matches"), [(gin, 100_000), (rinjonas, 600_000)])
def test_it_beats_the_master_before_it(game, matches):
    assert measured(game, ["master"], [EARLIER[game]], matches)[0][0].low > 0


@pytest.mark.parametrize(("game", "matches"), [(gin, 24_000), (rinjonas, 180_000)])
@pytest.mark.parametrize("family", FAMILIES)
def test_it_takes_no_less_from_strangers_than_the_master_before_it(game, matches, family):
    count = NETWORKS if family == "networks" else 12
    field = [stranger(game.rules().game.name, family, 200 + each) for each in range(count)]
    assert measured(game, ["master", EARLIER[game]], field, matches)[1][0].high > 0


@pytest.mark.parametrize("rules", ["standard", "modern", "classic", "eaai", "oklahoma"])
def test_gins_is_ahead_of_expert_under_other_presets(rules):
    assert measured(gin, ["master"], ["expert"], 10_000, rules)[0][0].low > 0


@pytest.mark.parametrize("rules", ["reunion", "ten_low=true"])
def test_rinjonass_is_ahead_of_expert_under_other_rules(rules):
    assert measured(rinjonas, ["master"], ["expert"], 30_000, rules)[0][0].low > 0


@pytest.mark.parametrize(
    ("game", "opponent", "matches"),
    [pytest.param(gin, "random", 10_000, marks=pytest.mark.xfail(reason="it seldom met random"))]
    + [(gin, name, 10_000) for name in ("simple", "heuristic", "lookahead")]
    + [(rinjonas, name, 30_000) for name in ("random", "simple", "heuristic")],
)
def test_it_takes_no_less_than_expert_from_any_built_in_strategy(game, opponent, matches):
    assert measured(game, ["master", "expert"], [opponent], matches)[1][0].mean > 0


@pytest.mark.parametrize("opponent", ["expert", TUNED])
def test_no_rule_of_thumb_improves_its_knocks(opponent):
    _, leads = measured(gin, ["master", always_knocks, waits_with_four], [opponent], 10_000)
    assert min(each.mean for each in leads) > 0
