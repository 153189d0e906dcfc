"""`decisions` with `where`, `player` and `start`, and what `decide` says of a discard."""

import pandas as pd
import pytest

import analysis
from analysis import gin, rinjonas
from analysis.advice import position_sampler
from analysis.errors import InputError
from analysis.studies import difference, estimate

QUICK = {"rollouts": "simple", "against": "simple", "worlds": 2, "seed": 1}


@pytest.mark.parametrize(
    ("module", "kind", "where"),
    [
        (gin, "draw", "turn == 5 and melds"),
        (gin, "discard", "shape == 'pair' and hand.str.contains('[', regex=False)"),
        (rinjonas, "lead", "left_bower_held and trick > 2 and deal == 1"),
    ],
)
def test_so_many_positions_pass_however_the_work_is_cut(module, kind, where):
    rows = module.decisions(kind, where=where, positions=12, workers=1, **QUICK)
    assert list(rows[rows.played].query(where).position) == list(range(12))
    fewer = module.decisions(kind, where=where, positions=5, workers=2, **QUICK)
    pd.testing.assert_frame_equal(fewer, rows[rows.position < 5])
    assert rows.attrs["where"] == where


def test_each_passing_decision_is_as_likely_as_in_play():
    rows = gin.decisions("draw", where="deadwood < 30", positions=500, **QUICK).query("played")
    moves = gin.simulate("simple", "simple", moves=100_000, seed=2)
    moves = moves.query("kind == 'draw' and not forced and deadwood < 30")
    for column in ("turn", "deadwood", "to_close"):
        plain = estimate(moves[column], over=moves.match)
        assert difference(estimate(rows[column], comparisons=3), plain).side_of(0) == 0


def test_the_player_moves_and_the_rollouts_judge():
    rows = gin.decisions(
        "knock", player="heuristic:knock_at=0", where="deadwood > 0", positions=20, **QUICK
    )
    assert set(rows[rows.played].move) <= {"play on", "let the hand die"}
    assert (set(rows.player), set(rows.rollouts)) == ({"heuristic:knock_at=0"}, {"simple"})


def test_positions_from_a_start_are_of_its_deal():
    start = rinjonas.position("JH JD", turned="9H", dealer="right", totals="70,50,30", fines=5)
    rows = rinjonas.decisions("opening_lead", start=start, positions=8, **QUICK)
    assert rows.hand.str.startswith("JH JD").all()
    assert set(rows.total) == {70}
    assert rows.attrs["start"] == start.to_dict()


def test_a_kept_run_goes_on_with_its_query_and_player(tmp_path):
    asked = {"where": "trick > 4", "player": "random", "start": "JH"} | QUICK
    rinjonas.decisions("follow", positions=3, run=tmp_path, **asked)
    whole = rinjonas.decisions("follow", positions=7, **asked)
    pd.testing.assert_frame_equal(analysis.resume(tmp_path, positions=7).frame, whole)
    with pytest.raises(InputError, match="other settings: where"):
        rinjonas.decisions("follow", positions=9, run=tmp_path, **asked | {"where": "trick > 5"})


@pytest.mark.parametrize(
    ("where", "named"),
    [
        ("trun == 5", "'trun'; did you mean 'turn'"),
        ("knock", "unknown column for this kind of decision 'knock'"),
        ("gap < 0", "cannot use 'gap'"),
        ("turn", "true or false"),
        ("turn = 5", "true or false"),
        ("True", "true or false"),
        ("turn >", "pandas cannot read"),
        ("turn > @late", "in place of the @"),
        ("turn > 90", r"met [\d,]+ draw decisions in \d+ matches, and only 0 passed .*loosen"),
    ],
)
def test_a_query_that_cannot_serve_is_refused(where, named, monkeypatch):
    monkeypatch.setattr(position_sampler, "_TRIAL_MOVES", 30_000)
    with pytest.raises(InputError, match=named):
        gin.decisions("draw", where=where, **QUICK)


def test_an_eleven_card_gin_names_a_discard_that_leaves_gin():
    hand = "7H 8H 9H TH KS KC KD 2C 3C 4C 5C"
    move = gin.decide("simple", hand, seed=1).to_dict()
    assert (move["move"], move["cards"], move["knock"]) == ("meld all eleven", [], True)
    assert gin.deadwood(gin.card_set(hand) ^ gin.card_set(move["discard"])) == 0
    assert gin.decide("simple", hand[:-3], upcard="QD").to_dict()["discard"] is None
