"""Given the same position, opponents, effort and seed, every verb gives the same figures."""

import json
import shlex

import pytest

from analysis import gin, rinjonas
from analysis.advice.advise import advice_on
from analysis.advice.appraisal import Effort
from analysis.advice.judge import read_judge
from analysis.advice.position_sampler import PositionSampler
from analysis.cli import run
from analysis.running.runner import Runner
from simcore.rng import derive

MATCHES = {gin: (["simple", "heuristic"], "max_hands=2"), rinjonas: (["simple"] * 3, None)}
GAMES = pytest.mark.parametrize("game", MATCHES, ids=("gin", "rinjonas"))


@GAMES
@pytest.mark.parametrize("against", [None, "simple"])
def test_a_review_costs_each_move_as_advice_does(game, against):
    players, rules = MATCHES[game]
    record, asked = game.replay(*players, rules=rules, seed=1), {"against": against, "worlds": 30}
    rows = game.review(record, player=0, seed=2, **asked).frame.rename(columns={"hand": "deal"})
    costly = rows[rows.better.notna() & ~rows.kind.isin(["draw", "upcard", "showdown"])]
    assert len(costly) > 2
    for row in costly.tail(4).itertuples():
        moves = game.advise(record=record, move=f"{row.deal}:{row.move}", seed=2, **asked).moves
        (played,) = (each for each in moves if each.move == row.played)
        assert (moves[0].choice, -played.gap.mean) == (row.better, row.loss)


@GAMES
def test_rows_of_decisions_are_those_of_advice(game):
    kind = "discard" if game is gin else "follow"
    rows = game.decisions(kind, rollouts="simple", against="simple", positions=3, worlds=30, seed=2)
    judge = read_judge(game.rules(), "simple", "simple", seed=2)
    sampler = PositionSampler(judge.seating(0), derive(2, 0), kind)
    with Runner(1, "", 0) as runner:
        places, _ = sampler.sample(runner, 3)
    for number, place in enumerate(places):
        advice = advice_on(sampler.met(place)[0].position, judge, Effort(30), 1)
        own = rows[rows.position == number].set_index("move")
        assert own.best[advice.moves[0].move]
        assert {each.move: each.gap.mean for each in advice.moves} == own.gap.to_dict()


@pytest.mark.verify
@GAMES
def test_a_leaks_command_advises_the_move_that_it_calls_better(game, capsys):
    found = game.leaks(
        "random", rollouts="simple", against="simple", positions=60, worlds=40, seed=1
    )
    examples = [each["example"] for each in found.to_dict()["situations"] if each["example"]]
    assert examples
    for example in examples:
        assert run([*shlex.split(example["command"])[1:], "--json"]) == 0
        best, *others = json.loads(capsys.readouterr().out)["moves"]
        (played,) = (each for each in others if each["move"] == example["played"])
        assert (best["move"], played["too_close"]) == (example["better"], False)


def test_a_precision_that_is_too_fine_for_the_stake_gets_a_hint(capsys):
    assert run(["gin", "advise", "7H 8H 9H KS KC KD 2C 3C 4C 6S QD", "--precision", "0.005"]) == 2
    assert "in per cent" in capsys.readouterr().err
