"""`search`: whom it reckons with, what it recalls, and its endings."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from analysis import gin, rinjonas
from analysis.advice import search
from analysis.advice.judge import read_judge
from analysis.advice.opponents import Opponents
from analysis.reading.records.recorded_positions import played_moves
from analysis.running.seating import Seating
from tests.analysis.advice.strangers import FAMILIES, VERBS, match_between, strangers
from tests.stated_figures import stated

ENDING = {
    "turned": "KS",
    "played": "KD JD JC 8C 7C AC JS 8S QS 9S KS TS QH 8H 7H 9H KH AH JH TH 7S",
}


def decisions_of(monkeypatch, verbs, *others, matches, rules=None):
    """Each position with its judge. The moves are `master`'s, which is quick."""
    asked = []

    def choose(position, judge, budget, sureness):
        asked.append((position, judge))
        return judge.worlds(position).usual(judge.seating(position.seat), 0)

    monkeypatch.setattr(search, "_choose", choose)
    players = tuple(map(verbs.strategy, ("search", *others)))
    Seating(verbs.rules(rules), players).play(1, 0, matches)
    return asked


def test_it_learns_each_rinjonas_seat_in_a_match_and_begins_the_next_afresh(monkeypatch):
    asked = decisions_of(monkeypatch, rinjonas, "simple", "master", matches=2)
    game = asked[0][1].game
    for position, judge in asked:
        left, right = judge.opponents.shares(game, lambda each: each.source)
        if position.view["deal"] == 0:
            assert (judge.opponents.chances == Opponents.unknown(game).chances).all()
        elif position.view["deal"] == 2:
            assert left["simple"] > 0.4 > 0.1 > right["simple"]


def test_it_tells_a_gin_player_who_waits_from_one_who_knocks_at_once(monkeypatch):
    def share_of_simple(opponent):
        _, judge = decisions_of(monkeypatch, gin, opponent, matches=1)[-1]
        return judge.opponents.styles(judge.game)["simple"]

    assert share_of_simple("simple") > 0.5 > 0.1 > share_of_simple("heuristic:knock_at=0")


def test_the_next_sheet_shows_how_a_gin_hand_ended():
    seen = set()
    for number in range(6):
        record = match_between(("master", gin.strategy("expert")), 1, number)
        own = [each for each in played_moves(record) if each.position.seat == 0]
        judge = read_judge(record.rules, seed=1)
        for made, later in pairwise(own):
            ending = judge.worlds(made.position).ending(made.move, later.position)
            assert (ending is None) == (made.deal == later.deal)
            if ending and later.deal == made.deal + 1 and any(ending["points"]):
                hand = record.deals[made.deal]
                assert ending["points"] == list(hand["points"])
                assert ending["moves"][-1]["seat"] == hand["moves"][-1]["seat"]
                assert (ending["outcome"] == "gin") == (hand["outcome"] == "gin")
                seen.add(hand["outcome"])
    assert seen == {"knock", "gin", "undercut"}


@pytest.mark.parametrize("seed", range(3))
def test_an_ending_is_enumerated_so_no_budget_or_seed_changes_it(seed):
    made = rinjonas.decide("search:budget=20,sureness=6", "TC AD 8D", seed=seed, **ENDING)
    assert made.move == "lead TC"


def test_enumerated_values_are_those_of_very_many_rollouts():
    record = match_between(("master", "expert", rinjonas.strategy("heuristic")), 3, 0)
    judge = read_judge(record.rules, against=["expert:slips=0.1", "heuristic"], seed=1)
    endings = 0
    for position in (each.position for each in played_moves(record)):
        rollouts, moves = judge.roll_out(position), [*position.choices]
        if moves[1:] and (values := rollouts.enumerated(moves)) is not None:
            rollouts.extend(moves, 3_000)
            means = [rollouts.value(move).mean for move in moves]
            assert values - values[0] == pytest.approx([m - means[0] for m in means], abs=0.25)
            endings += 1
    assert endings > 5


def test_it_plays_the_same_with_any_workers():
    asked = {"matches": 2, "rules": "eaai:max_hands=2", "seed": 1}
    one, two = (gin.simulate("search:budget=40", "simple", **asked, workers=n) for n in (1, 2))
    pd.testing.assert_frame_equal(one, two)


def test_it_leaves_the_memory_to_a_function_that_builds_on_it():
    @rinjonas.replaces("lead", base="search:budget=20")
    def counting(view):
        if view.memory[0] > view.trick:
            return -1
        view.memory[0] += 1
        return rinjonas.base_move(view)

    assert len(rinjonas.simulate(counting, "simple", "simple", matches=1, seed=1)) == 1


@pytest.mark.verify
@pytest.mark.parametrize(("verbs", "rules"), [(gin, "eaai:max_hands=1"), (rinjonas, "rinjonas")])
def test_it_keeps_the_contract(verbs, rules):
    result = verbs.check("search:budget=100,rollouts=simple", rules=rules, matches=12, seed=1)
    assert result.passed, result
    assert result.to_dict()["redealt_decisions"] > 10


def test_one_that_is_never_sure_plays_as_its_rollouts_until_the_ending():
    rows = [
        rinjonas.simulate(first, "simple", "simple", moves=22, seed=1).card_points
        for first in ("heuristic", "search:rollouts=heuristic,budget=20,sureness=6")
    ]
    pd.testing.assert_series_equal(*rows)


@pytest.mark.verify
@pytest.mark.parametrize(("game", "matches"), [("gin", 45), ("rinjonas", 240)])
def test_it_gains_on_master_against_strangers(game, matches, monkeypatch):
    """The true gains of its departures add up to the gap between the two in whole matches."""
    verbs, choose, gains, stakes = VERBS[game], search._choose, np.zeros(matches), []
    knocks = []  # a Gin discard is valued with its knock, which must not count again

    def measuring(position, judge, budget, sureness):
        move = choose(position, judge, budget, sureness)
        usual = judge.worlds(position).usual(judge.seating(position.seat), 0)
        usual, is_counted = position.choice_of(usual), bool(knocks and knocks.pop())
        if move[0] != usual[0] and not is_counted:
            knocks.append(move[1:] and any(each == (move[0], 1) for each in position.moves))
            truth = replace(judge, opponents=Opponents(others), seed=~judge.seed).roll_out(position)
            truth.extend([move, usual], 500)
            gains[match] += truth.gap(move, usual).mean
        return move

    monkeypatch.setattr(search, "_choose", measuring)
    for match in range(matches):
        others = strangers(game, FAMILIES, match % 30)
        own, plain = (
            Seating(verbs.rules(), (verbs.strategy(each), *others)).play(9002, match, 1)["stake"]
            for each in ("search", "master")
        )
        stakes.append((own - plain)[0, 0] / verbs.rules().game.stake_units)
    figures = [x for e in (gains, stakes) for x in (np.mean(e), 2 * np.std(e) / matches**0.5)]
    print("\n", game, figures)
    assert figures[0] > figures[1]
    assert [matches, *figures] == stated("players.md", game.capitalize())
