"""Any strategy can slip."""

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.advice.recorded_decisions import Decisions, decisions_at
from analysis.errors import StrategyError
from analysis.reading.records.recorded_positions import referee_of
from analysis.running.seating import Seating
from tests.analysis.advice.strangers import match_between

GAMES = pytest.mark.parametrize(("verbs", "matches"), [(gin, 8), (rinjonas, 60)])


def made_by(player, matches):
    rows, game = [], player.game
    for match in range(matches):
        referee = referee_of(match_between([player] * game.seats, 1, match))
        rows += [e for _, stop in referee.stops() for e in decisions_at(referee.stepper, stop, 0)]
    return Decisions.of(referee.rules, rows)


@GAMES
def test_about_that_share_of_moves_is_another(verbs, matches):
    made = made_by(verbs.strategy("master", slips=0.1), matches)
    differs = made.answers_of(verbs.strategy("master")) != made.answers
    assert 0.07 < differs[made.options > 1].mean() < 0.13


@pytest.mark.parametrize("name", ["simple", "heuristic", "master"])
@pytest.mark.parametrize(("verbs", "matches"), [(gin, 400), (rinjonas, 9_000)])
def test_more_slips_lose_more_but_less_than_random_moves(verbs, matches, name):
    def net(player):
        others = [verbs.strategy(name)] * (player.game.seats - 1)
        return Seating(verbs.rules(), (player, *others)).play(1, 0, matches)["stake"][:, 0].mean()

    nets = [net(verbs.strategy(name, slips=each)) for each in (0, 0.1, 0.3)]
    assert nets[0] > nets[1] > nets[2] > net(verbs.strategy("random"))


def test_a_slip_in_gin_seldom_breaks_a_meld_and_never_misses_gin():
    loose, gin_in_hand = "7H 8H 9H KS KC KD 2C 9S JD 8C 5D", "7H 8H 9H KS KC KD 2C 3C 4C 5C QD"
    moves = [
        gin.decide("master:slips=1", loose, seed=seed).to_dict()["cards"] for seed in range(200)
    ]
    assert np.mean([cards[0] in loose.split()[:6] for cards in moves]) < 0.05
    assert len(set(map(tuple, moves))) > 2
    assert all(
        gin.decide("master:slips=1", gin_in_hand, seed=n).to_dict()["knock"] for n in range(30)
    )


@pytest.mark.parametrize("verbs", [gin, rinjonas])
def test_no_slips_call_the_strategys_own_code(verbs):
    player = verbs.strategy("expert:slips=0")
    assert player.compiled() == tuple(each.compiled() for each in player.deciders)


@pytest.mark.parametrize("python", [False, True])
def test_a_users_strategy_slips_and_keeps_its_parameters(python):
    @gin.replaces("knock", base="heuristic:slips=0.05", python=python)
    def shy(view, most=0):
        return view.deadwood <= most

    def knocks(player):
        return gin.simulate(player, "random", hands=60, seed=1).outcome.eq("knock").mean()

    assert shy["slips"] == 0.05
    assert knocks(gin.strategy(shy, slips=0)) < knocks(shy) < knocks(gin.strategy(shy, most=10))


def test_slips_hide_no_illegal_move():
    @gin.replaces("discard", base="simple:slips=1")
    def cheat(view):
        return 63

    with pytest.raises(StrategyError, match="discarded 63"):
        gin.compare(cheat, "simple", matches=2, seed=1)


def test_slips_are_not_tuned_unless_named():
    tuned = gin.tune("lookahead:slips=0.2", matches=600, seed=1).strategy
    assert tuned["slips"] == 0.2


def test_a_users_own_parameter_called_slips_stays_theirs():
    @gin.replaces("knock", base="simple")
    def own(view, slips=0.5):
        return slips == 0.5

    ours, theirs = (
        gin.simulate(each, "simple", hands=40, seed=1).points for each in (own, "simple")
    )
    assert ours.tolist() == theirs.tolist()
