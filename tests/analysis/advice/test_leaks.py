"""`leaks` finds what was planted, says what to do instead, and writes that as a strategy."""

import shlex
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from analysis import gin, rinjonas
from analysis.advice.better_habits import HABITS, Habit, merged
from analysis.advice.habit_file import with_habits
from analysis.advice.habit_search import Evidence
from analysis.advice.position_sampler import PositionSampler
from analysis.advice.query import frame_of
from analysis.advice.situations import Condition, cuts
from analysis.advice.tried_remedies import Tried, answers_of
from analysis.cli import run
from analysis.errors import InputError
from analysis.rows.moves import moves_of
from analysis.running.seating import Seating
from analysis.running.view_text import printable
from simcore.bits import NO_CARD
from simcore.decisions import address
from simcore.parameters import BASE_DECISION
from simcore.records import alone
from tests.stated_figures import stated


@gin.replaces("take", base="heuristic")
def shy_opener(view):
    return view.turns > 0 and gin.base_move(view)


@gin.replaces("take", base="heuristic")
def shy_drawer(view):
    return view.turn < 5 and gin.base_move(view)


@gin.replaces("discard", base="heuristic")
def meld_breaker(view):
    melded = view.legal & ~gin.unmelded(view.hand)
    return gin.first(melded) if view.turn == 4 and melded else gin.base_move(view)


@gin.replaces("knock", base="heuristic")
def late_knocker(view):
    return view.turn > 8 and gin.base_move(view)


@rinjonas.replaces("lay_aside", base="heuristic")
def trump_burier(view):
    trumps = view.legal & rinjonas.TRUMPS
    if rinjonas.count(trumps) < 2:
        return rinjonas.base_move(view)
    return rinjonas.bit(rinjonas.first(trumps)) | rinjonas.bit(rinjonas.last(trumps))


@rinjonas.replaces("lead", base="heuristic")
def bower_opener(view):
    rash = view.trick == 0 and rinjonas.holds(view.hand, rinjonas.LEFT_BOWER)
    return rinjonas.LEFT_BOWER if rash else rinjonas.base_move(view)


@rinjonas.replaces("lead", base="heuristic")
def bower_leader(view):
    rash = view.trick > 0 and rinjonas.holds(view.hand, rinjonas.LEFT_BOWER)
    return rinjonas.LEFT_BOWER if rash else rinjonas.base_move(view)


@rinjonas.replaces("follow", base="heuristic")
def ducker(view):
    return rinjonas.first(view.legal) if view.position == 2 else rinjonas.base_move(view)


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
MINE = """from analysis import rinjonas

@rinjonas.replaces("lead", base="simple")
def rash(view, until=1):
    is_held = rinjonas.holds(view.hand, rinjonas.LEFT_BOWER)
    return rinjonas.LEFT_BOWER if is_held and view.trick < until else rinjonas.base_move(view)
"""
QUICK = ("draw", "opening_lead")
SIZES = {"positions": 150, "worlds": 20}


def stake_of(module):
    return module.rules().game.stake


def assert_found(kind, **more):
    module, faulty = PLANTED[kind]
    asked = {"rollouts": "heuristic", "against": "heuristic", "seed": 1, **SIZES, **more}
    result = module.leaks(faulty, **asked)
    lost = (
        -module.compare(faulty, "heuristic", matches=12_000, seed=2).metrics[stake_of(module)].mean
    )
    (decision,) = (each for each in faulty.game[HABITS].decisions if kind in each.kinds)
    found = result.frame[result.frame.kind.isin(decision.kinds)]
    (whole,) = (each for each in result.to_dict()["kinds"] if each["kind"] == kind)
    print(kind, lost, whole["cost"], result.frame[["situation", "habit", "gain"]].to_string())
    assert found.gain.sum() > lost / 2
    assert whole["cost"]["low"] < 2 * lost
    assert whole["cost"]["high"] > lost / 2
    return result


@pytest.mark.verify
@pytest.mark.parametrize("kind", [kind for kind in PLANTED if kind not in QUICK])
def test_a_planted_fault_is_found_and_mostly_mended(kind):
    assert_found(kind)


@pytest.mark.parametrize("kind", QUICK)
def test_the_worst_leak_has_a_query_and_an_example_for_advise(kind, capsys):
    module, faulty = PLANTED[kind]
    result = assert_found(kind, positions=60)
    worst = result.to_dict()["situations"][0]
    assert worst["kind"] in kind
    assert list(result.frame.gain) == sorted(result.frame.gain, reverse=True)
    module.decisions(
        worst["kind"], where=worst["where"], player=faulty, positions=1, worlds=2, seed=1
    )
    shown = [e for e in str(result).replace("\\\n", "").splitlines() if e.startswith("cardlab")]
    examples = [each["example"] for each in result.to_dict()["situations"] if each["example"]]
    assert worst["example"]
    for line, example in zip(shown, examples, strict=True):
        assert shlex.split(line) == shlex.split(example["command"])
        capsys.readouterr()
        assert run(shlex.split(line)[1:]) == 0
        text = " ".join(capsys.readouterr().out.partition("--detail")[0].split())
        advised, gain = text.lower().partition(" why: ")[0].split(" gains ")
        assert advised.startswith(example["advised"].lower())
        assert set(example["played"].lower().split()) <= set(gain.rstrip(".").split())


@pytest.mark.verify
def test_the_file_plays_the_habits_on_top_of_a_strategy_and_moves_with_it(tmp_path, monkeypatch):
    (tmp_path / "club" / "new").mkdir(parents=True)
    (tmp_path / "club" / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    asked = {"against": "simple", "rollouts": "simple", "positions": 60, "worlds": 4, "seed": 1}
    result = rinjonas.leaks("club/mine.py:rash:until=3", out="club/new/better.py", **asked)
    (tmp_path / "club").rename(tmp_path / "moved")
    fresh = {"against": "simple", "matches": 12_000, "seed": 2}
    written = rinjonas.compare("moved/new/better.py:better", "moved/mine.py:rash:until=3", **fresh)
    assert written.metrics == rinjonas.compare(result.strategy, result._player, **fresh).metrics
    told, found = result.to_dict()["gain"], written.metrics["cents"]
    assert found.low > 0
    assert told["low"] < found.high
    assert found.low < told["high"]
    assert result.frame.gain.sum() == pytest.approx(told["mean"])
    text = " ".join(Path("moved/new/better.py").read_text().replace("#", "").split())
    assert all(habit in text for habit in result.frame.habit)


@pytest.mark.parametrize(
    ("strategy", "out", "cause"),
    [
        ("simple", "better.toml", "must end in .py"),
        ("simple", "mine.py", "exists"),
        ("mine.py:rash", "mine.py", "holds the strategy"),
        (ducker, "better.py", "in no file"),
    ],
)
def test_a_file_that_cannot_be_written_is_refused_first(
    strategy, out, cause, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE)
    with pytest.raises(InputError, match=cause):
        rinjonas.leaks(strategy, out=out, overwrite=cause != "exists", positions="1M")
    assert Path("mine.py").read_text() == MINE


@pytest.mark.verify
@pytest.mark.parametrize("module", [gin, rinjonas])
@pytest.mark.parametrize("player", ["simple", "heuristic"])
def test_the_habits_close_a_third_of_the_gap_to_master(module, player, tmp_path):
    result = module.leaks(player, seed=11, out=tmp_path / "better.py")
    fresh = {"against": "master", "matches": "100k" if module is gin else "600k", "seed": 12}
    gain, gap = (
        module.compare(each, player, **fresh).metrics[stake_of(module)]
        for each in (f"{tmp_path}/better.py:better", "master")
    )
    print(len(result.frame), gain, gap, result.verdict)
    assert len(result.frame) <= 8
    assert gain.mean > gap.mean / 3
    figures = [gain.mean, gain.half_width, gap.mean, gap.half_width, 100 * gain.mean / gap.mean]
    assert figures == stated("records.md", f"{module.rules().game.name.title()} `{player}`")


@pytest.mark.verify
@pytest.mark.parametrize("module", [gin, rinjonas])
def test_what_is_claimed_for_master_is_little_and_true(module):
    result = module.leaks("master", seed=1, **SIZES)
    fresh = module.compare(result.strategy, "master", against="master", matches="40k", seed=2)
    told, found = result.to_dict()["gain"], fresh.metrics[stake_of(module)]
    assert told is None or (told["low"] < found.high and found.low < told["high"])


@pytest.mark.parametrize("module", [gin, rinjonas])
def test_every_term_and_remedy_is_played_as_it_was_searched(module):
    """A strategy is made with each of them, and must then make the move that the search counted."""
    game, rules, player = module.rules().game, module.rules(), module.strategy("heuristic")
    seating, moves = Seating(rules, (player,) * game.seats), moves_of(game)
    sampler = PositionSampler(seating, 1, moves.kinds[0])
    for decision in game[HABITS].decisions:
        places = islice(replace(sampler, kind=decision.kinds[0]).places(), 40)
        met = [sampler.met(place) for place in places]
        moves.describe(
            rows := np.concatenate([each[-1:] for _, each in met], dtype=met[0][1].dtype)
        )
        frame = frame_of(rows, moves.terms_of(decision.kinds[0]).values())
        parted = cuts({term: frame.eval(term) for term in decision.phrases})
        conditions = {each.term: (each, inside) for each, inside in parted}.values()
        pairs = zip(
            cycle(conditions),
            cycle(decision.remedies),
            range(max(map(len, (conditions, decision.remedies)))),
        )
        for (condition, inside), remedy, _ in pairs:
            habit, at = (
                Habit(decision, remedy, ((condition,),)),
                game.engine.decisions.index(decision.name),
            )
            assert "{" not in habit.words
            decider = with_habits(player, [habit]).deciders[at]
            searched = answers_of(seating, remedy, rows)
            for (made, _), holds, answer in zip(met, inside, searched, strict=True):
                view = alone(made.position.view)
                view["settings"] = player.numbers()
                view["settings"][0, BASE_DECISION] = address(decider.base.compiled())
                wanted = answer if holds and answer != NO_CARD else made.move[0]
                assert decider.function(printable(game, view[0])) == wanted


def test_the_search_finds_where_a_remedy_gains_and_nothing_in_noise():
    chance = np.random.default_rng(1)
    frame = pd.DataFrame({"turn": chance.integers(1, 10, 6000), "melds": chance.random(6000) < 0.5})
    decision, parted = gin.rules().game[HABITS].decisions[0], dict(cuts(frame))

    def found(gains):
        tried = Tried(None, gains, np.ones(gains.shape, bool), 1, 1)
        evidence = Evidence(decision, tried, [*parted], np.array([*parted.values()]))
        return evidence.best().gain > 0 and evidence.adopt(evidence.best())

    noise = chance.normal(size=(2, 6000)) - 0.05
    assert not found(noise)
    noise[1] += np.where(frame.eval("4 <= turn <= 6 and not melds"), 1, -1)
    habit = found(noise)
    assert habit.where == "4 <= turn <= 6 and not melds and take"
    assert habit.situation == "your turn number is 4 to 6 and the upcard does not meld"
    assert habit.words.endswith(", leave the upcard")


def test_one_remedy_in_two_situations_is_one_habit():
    decision = gin.rules().game[HABITS].decisions[0]
    early, melds = Condition("turn", high=2), Condition("melds", word=True)
    take, leave = decision.remedies

    def of(remedy, *situations):
        return Habit(decision, remedy, situations)

    habits = [
        of(take, (early,)),
        of(leave, (early, melds)),
        of(take, (melds,)),
        of(leave, (early,)),
    ]
    gains = merged(dict(zip(habits, (1, 2, 4, 8), strict=True)))
    assert [*gains.items()] == [(of(take, (early,), (melds,)), 5), (of(leave, (early,)), 10)]


def test_endless_matches_are_sampled_a_few_at_a_time():
    rules, aimless = gin.rules("knock_limit=0"), gin.strategy("random")
    block = PositionSampler(Seating(rules, (aimless, aimless)), 1, "discard").block(0)
    assert 0 < block.met < block.moves < 300_000
