"""A user's strategy plays as it is written now, whatever it imports, reads or keeps."""

import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError, StrategyError
from simcore.gin.strategies import heuristic
from simcore.gin.strategies.learned import master

MINE = """from analysis import gin
{head}

@gin.replaces("knock", base="simple", python={python})
def patient(view):
    return view.deadwood <= {limit}
"""
LIMIT = 5


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


def highest_knock(strategy):
    hands = gin.simulate(strategy, "simple", hands=300, seed=3)
    return hands.query("knocker == 0").deadwood_0.max()


def counting(calls):
    def every_third(view):
        calls.append(threading.get_ident())
        return len(calls) % 3 == 0

    return gin.replaces("knock", base="simple", python=True)(every_third)


@pytest.mark.parametrize(
    "verb",
    [
        lambda own: gin.compare(own, "simple", matches=20, seed=1),
        lambda own: gin.tournament(own, "simple", "random", rules="max_hands=3", matches=6, seed=1),
        lambda own: gin.sheet("A:60 B:9", expect=True, strategy=own, matches=20, seed=1),
    ],
    ids=["compare", "tournament", "sheet"],
)
def test_plain_python_that_keeps_count_gives_the_same_figures_from_one_thread(verb):
    first, second = [], []
    assert verb(counting(first)).frame.equals(verb(counting(second)).frame)
    assert first == second
    assert set(first) == {threading.get_ident()}


def test_a_policy_is_called_from_one_thread():
    threads = set()

    def policy(seen):
        threads.add(threading.get_ident())
        return seen["action_mask"]

    rinjonas.compare(rinjonas.as_strategy(policy), "simple", matches=60, seed=1)
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize(
    ("head", "limit", "python", "file", "form"),
    [
        ("import near", "near.LIMIT", False, "near.py", "LIMIT = {}"),
        ("from relay import LIMIT", "LIMIT", False, "far.py", "LIMIT = {}"),
        ("LIMIT = int(open('limit.txt').read())", "LIMIT", False, "limit.txt", "{}"),
        (
            "import functools\nread = functools.cache(lambda: int(open('late.txt').read()))",
            "read()",
            True,
            "late.txt",
            "{}",
        ),
    ],
    ids=["module", "module's module", "data", "data read in mid-play"],
)
def test_an_edit_to_what_a_file_loads_is_seen(head, limit, python, file, form):
    Path("relay.py").write_text("from far import LIMIT")
    Path("mine.py").write_text(MINE.format(head=head, limit=limit, python=python))
    for value in (5, 2):
        Path(file).write_text(form.format(value))
        assert highest_knock("mine.py:patient") == value
    assert gin.strategy("mine.py:patient").plays_like(gin.strategy("mine.py:patient"))


def test_each_file_gets_the_module_that_lies_beside_it():
    for value in (5, 2):
        (folder := Path(f"v{value}")).mkdir()
        (folder / "twin.py").write_text(f"LIMIT = {value}")
        code = MINE.format(head="import twin", limit="twin.LIMIT", python=False)
        (folder / "mine.py").write_text(code)
    assert [highest_knock(f"v{value}/mine.py:patient") for value in (5, 2, 5)] == [5, 2, 5]


def test_a_changed_global_is_seen(monkeypatch):
    @gin.replaces("knock", base="simple")
    def patient(view):
        return view.deadwood <= LIMIT

    assert highest_knock(patient) == 5
    monkeypatch.setitem(globals(), "LIMIT", 2)
    assert highest_knock(patient) == 2


@pytest.mark.parametrize("python", [False, True])
def test_a_built_in_decision_is_refused_on_a_base_with_other_settings(python):
    knock = master.knock

    def by_name(view):
        return knock(view)

    def by_module(view):
        return master.knock(view)

    for function in (by_name, by_module):
        with pytest.raises(StrategyError, match=r"uses simcore.*master.knock"):
            gin.check(gin.replaces("knock", base="expert", python=python)(function))


def test_a_built_in_decision_on_its_own_base_plays_as_ever():
    own = gin.replaces("knock")(lambda view: heuristic.knock(view))
    played = [gin.simulate(each, "simple", hands=100, seed=1) for each in (own, "heuristic")]
    assert np.array_equal(*(each.points for each in played))


def test_keys_at_the_end_of_a_trained_file_count():
    network = gin.strategy("master").network.as_toml()
    Path("own.py").write_text(
        MINE.format(head="", limit="limit", python=False)
        .replace("view)", "view, limit=9)")
        .replace("simple", "master")
    )
    head = f'format = 2\nbase = "own.py:patient"\n{network}'
    Path("rival.toml").write_text(f'{head}limit = 3\nname = "Rival"\n')
    assert (gin.strategy("rival.toml")["limit"], gin.strategy("rival.toml").name) == (3, "Rival")
    Path("rival.toml").write_text(f"{head}limti = 3\n")
    with pytest.raises(InputError, match="did you mean 'limit'"):
        gin.strategy("rival.toml")


LEADS_HIGH = True


def test_advice_sees_a_changed_global_of_the_strategy_that_plays_on(monkeypatch):
    @rinjonas.replaces("lead", base="simple")
    def own(view):
        return rinjonas.last(view.legal) if LEADS_HIGH else rinjonas.first(view.legal)

    def values():
        asked = {"turned": "QH", "rollouts": own, "against": "simple", "worlds": 50, "seed": 1}
        return [
            each.value for each in rinjonas.advise("JH AH 9H 7H AS TS 8S TC 7C KD", **asked).moves
        ]

    before = values()
    assert values() == before
    monkeypatch.setitem(globals(), "LEADS_HIGH", False)
    assert values() != before
