"""`leaks` finds what was planted, at about its cost, and little where nothing was."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest

from analysis import gin, rinjonas
from analysis.advice.position_sampler import PositionSampler
from analysis.advice.situations import situations
from analysis.cli import run
from analysis.running.seating import Seating
from analysis.studies import estimate
from simcore.gin.strategies import heuristic as gin_heuristic
from simcore.rinjonas.strategies.heuristic import HEURISTIC

_LAY_ASIDE, _LEAD, _FOLLOW = HEURISTIC.decisions
_TAKE, _DISCARD, _KNOCK = gin_heuristic.HEURISTIC.decisions


@pytest.fixture(autouse=True)
def _compiled_for_the_engine_first():
    """Called from a strategy first, a decision would be compiled with another type of answer."""
    gin.simulate("heuristic", "heuristic", matches=1)
    rinjonas.simulate(*["heuristic"] * 3, matches=1)


@gin.replaces("take", base="heuristic")
def shy_opener(view):
    return view.turns > 0 and _TAKE(view)


@gin.replaces("take", base="heuristic")
def shy_drawer(view):
    return view.turn < 5 and _TAKE(view)


@gin.replaces("discard", base="heuristic")
def meld_breaker(view):
    melded = view.legal & ~gin.unmelded(view.hand)
    return gin.first(melded) if view.turn == 4 and melded else _DISCARD(view)


@gin.replaces("knock", base="heuristic")
def late_knocker(view):
    return view.turn > 8 and _KNOCK(view)


@rinjonas.replaces("lay_aside", base="heuristic")
def trump_burier(view):
    trumps = view.legal & rinjonas.TRUMPS
    if rinjonas.count(trumps) < 2:
        return _LAY_ASIDE(view)
    return rinjonas.bit(rinjonas.first(trumps)) | rinjonas.bit(rinjonas.last(trumps))


@rinjonas.replaces("lead", base="heuristic")
def bower_opener(view):
    rash = view.trick == 0 and rinjonas.holds(view.hand, rinjonas.LEFT_BOWER)
    return rinjonas.LEFT_BOWER if rash else _LEAD(view)


@rinjonas.replaces("lead", base="heuristic")
def bower_leader(view):
    rash = view.trick > 0 and rinjonas.holds(view.hand, rinjonas.LEFT_BOWER)
    return rinjonas.LEFT_BOWER if rash else _LEAD(view)


@rinjonas.replaces("follow", base="heuristic")
def ducker(view):
    return rinjonas.first(view.legal) if view.position == 2 else _FOLLOW(view)


PLANTED = {
    "upcard": (gin, shy_opener),
    "draw": (gin, shy_drawer),
    "discard": (gin, meld_breaker),
    "knock": (gin, late_knocker),
    "discards": (rinjonas, trump_burier),
    "opening_lead": (rinjonas, bower_opener),
    "lead": (rinjonas, bower_leader),
    "follow": (rinjonas, ducker),
}
QUICK = ("draw", "opening_lead")
SIZES = {"positions": 150, "worlds": 20}


def assert_found(kind):
    module, faulty = PLANTED[kind]
    # Following comes most often in a match, so each loss is small beside its noise.
    sizes = SIZES | {"positions": 400} if kind == "follow" else SIZES
    result = module.leaks(faulty, rollouts="heuristic", against="heuristic", seed=1, **sizes)
    stake = "points" if module is gin else "cents"
    lost = -module.compare(faulty, "heuristic", matches=12_000, seed=2).metrics[stake].mean
    found = result.frame.query("kind == @kind")
    print(kind, lost, found.cost.sum(), result.frame.iloc[:, :5].to_string())
    assert lost / 2 < found.cost.sum() < 2 * lost
    return result


@pytest.mark.verify
@pytest.mark.parametrize("kind", [kind for kind in PLANTED if kind not in QUICK])
def test_a_planted_fault_is_found_at_about_its_cost(kind):
    assert_found(kind)


@pytest.mark.parametrize("kind", QUICK)
def test_the_worst_leak_has_a_query_and_an_example_for_advise(kind, capsys):
    module, faulty = PLANTED[kind]
    result = assert_found(kind)
    worst = result.to_dict()["situations"][0]
    assert worst["kind"] == kind
    assert list(result.frame.cost) == sorted(result.frame.cost, reverse=True)
    module.decisions(kind, where=worst["where"], player=faulty, positions=1, worlds=2, seed=1)
    example, shown = worst["example"], str(result).replace("\\\n", "")
    pasted = shlex.split(next(line for line in shown.splitlines() if line.startswith("cardlab")))
    assert pasted == shlex.split(example["command"])
    capsys.readouterr()
    assert run([*pasted[1:], "--json"]) == 0
    values = {each["move"]: each["mean"] for each in json.loads(capsys.readouterr().out)["moves"]}
    assert values[example["better"]] > values[example["played"]]


@pytest.mark.verify
@pytest.mark.parametrize(("module", "seats", "matches"), [(gin, 2, 6), (rinjonas, 3, 60)])
def test_a_copy_of_the_judge_leaks_no_more_than_review_finds(module, seats, matches):
    result, losses = (
        module.leaks("heuristic", rollouts="heuristic", against="heuristic", seed=1, **SIZES),
        [],
    )
    for match in range(matches):
        record = module.replay(*["heuristic"] * seats, seed=2, match=match).to_dict()
        review = module.review(
            record,
            player=0,
            rollouts="heuristic",
            against="heuristic",
            worlds=SIZES["worlds"],
            seed=match,
        )
        losses.append(review.frame.loss.sum())
    print(result.frame.cost.sum(), estimate(losses))
    assert result.frame.cost.sum() <= estimate(losses).high


def test_situations_part_the_positions_where_the_loss_differs_and_not_in_noise():
    chance = np.random.default_rng(1)
    frame = pd.DataFrame({"turn": chance.integers(1, 10, 600), "take": chance.random(600) < 0.5})
    noise = chance.normal(size=600)
    assert [each.query() for each in situations(frame, noise)] == [None]
    losses = noise + 5 * frame.eval("4 <= turn <= 6 and not take").to_numpy()
    found = situations(frame, losses)
    assert (sum(each.inside for each in found) == 1).all()
    assert all((frame.eval(each.query()) == each.inside).all() for each in found)
    worst = max(found, key=lambda each: losses[each.inside].mean())
    words = worst.words({"turn": "its turn is {}", "take": ("it takes", "it leaves")})
    assert set(words.split(", and ")) == {"its turn is 4 to 6", "it leaves"}


def test_endless_matches_are_sampled_a_few_at_a_time():
    rules, aimless = gin.rules("knock_limit=0"), gin.strategy("random")
    block = PositionSampler(Seating(rules, (aimless, aimless)), 1, "discard").block(0)
    assert 0 < block.met < block.moves < 300_000
