"""A user's function can leave a decision to its base, whatever that is."""

import numba
import pandas as pd
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError, StrategyError
from analysis.kept_runs import resume
from analysis.running.seating import Seating

LIMIT = 5
CHAIN = """from analysis import gin

@gin.replaces("knock", base="simple")
def inner(view):
    return view.deadwood <= 9 and view.turn != {turn}

@gin.replaces("knock", base=inner)
def outer(view):
    return gin.base_move(view)
"""


def played(module, strategy):
    others = ["simple"] * (module.rules().game.seats - 1)
    return module.simulate(strategy, *others, matches=20, seed=1).select_dtypes("number")


@numba.njit
def by_way_of_a_helper(view):
    return rinjonas.base_move(view)


@pytest.mark.parametrize(
    ("module", "base", "python"),
    [
        (gin, "master", False),
        (gin, "heuristic:knock_at=4,slips=0.2", False),
        (gin, "random", True),
        (rinjonas, "master", False),
        (rinjonas, "random", True),
    ],
)
def test_leaving_every_decision_to_the_base_plays_as_the_base(module, base, python):
    def ask(view):
        return module.base_move(view)

    strategy = base
    for decision in module.rules().game.engine.decisions:
        function = by_way_of_a_helper if decision == "lead" else ask
        strategy = module.replaces(decision, base=strategy, python=python)(function)
    pd.testing.assert_frame_equal(played(module, strategy), played(module, base))


@pytest.mark.parametrize("python", [False, True])
def test_a_base_may_ask_its_own_base_and_be_asked_twice(python):
    @gin.replaces(
        "knock", base="heuristic:knock_at=7,late_knock_at=7,undercut_fear=0", python=python
    )
    def late(view, from_turn=6):
        return view.turn >= from_turn and gin.base_move(view)

    @gin.replaces("knock", base=late)
    def fussy(view):
        if view.deadwood == 3:
            return False
        return gin.base_move(view) and gin.base_move(view)

    moves = gin.simulate(gin.strategy(fussy, from_turn=8), "simple", moves=20_000, seed=1)
    offers = moves.query("seat == 0 and kind == 'knock'")
    assert (offers.knock == offers.eval("turn >= 8 and deadwood <= 7 and deadwood != 3")).all()
    assert 0 < offers.knock.mean() < 1
    assert fussy.is_plain == python


def test_a_base_that_has_changed_is_compiled_again(monkeypatch):
    @gin.replaces("knock", base="simple")
    def inner(view):
        return view.deadwood <= LIMIT

    outer = gin.replaces("knock", base=inner)(lambda view: gin.base_move(view))
    for limit in (5, 2):
        monkeypatch.setitem(globals(), "LIMIT", limit)
        hands = gin.simulate(outer, "simple", hands=300, seed=1)
        assert hands.query("knocker == 0").deadwood_0.max() == limit


def test_a_failure_in_the_base_is_told():
    broken = gin.replaces("knock", base="simple")(lambda view: gin.first(0) > 0)
    with pytest.raises(StrategyError, match="in first"):
        played(gin, gin.replaces("knock", base=broken)(lambda view: gin.base_move(view)))


def test_outside_a_decision_there_is_no_base():
    view = Seating(gin.rules(), (gin.strategy("simple"),) * 2).set_table()[1][0]
    with pytest.raises(StrategyError, match="a function marked with replaces"):
        gin.base_move(view)


def test_a_kept_run_notices_a_change_in_the_base(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(CHAIN.format(turn=90))
    gin.compare(f"{file}:outer", "simple", matches=20, seed=1, run=tmp_path / "run")
    file.write_text(CHAIN.format(turn=91))
    with pytest.raises(InputError, match="has changed"):
        resume(tmp_path / "run", matches=40)
