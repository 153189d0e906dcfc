"""A real scheduler and real workers, on loopback, give the results of one thread."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

from analysis import gin, rinjonas
from analysis.cli import run as cardlab
from analysis.errors import CardlabError, InputError, StrategyError
from analysis.kept_runs import load, resume
from analysis.output.progress import Progress
from analysis.running import cluster as clustering
from benchmarks.loopback import ROOT, Loopback
from tests.analysis.running.kept_runs import RULES, assert_same, every_case, play

HELPERS = """
import numba
import numpy as np

LIMITS = np.array([3, 5])

@numba.njit
def limit(seat):
    return LIMITS[seat]
"""
MINE = """
import my_helpers
from analysis import gin

@gin.replaces("knock", base="simple")
def patient(view, extra=0):
    return gin.count(view.hand) > 0 and view.deadwood <= my_helpers.limit(view.seat) + extra
"""


@pytest.fixture(scope="module")
def cluster():
    with Loopback(workers=2) as started:
        yield started


@contextmanager
def midway(act):
    """Act once, when the first chunks are in."""
    chunks = []

    def advance(progress, amount):
        chunks.append(amount)
        if len(chunks) == 3:
            act()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Progress, "advance", advance)
        yield
    assert len(chunks) >= 3


@pytest.fixture
def other_version(tmp_path):
    source = tmp_path / "other"
    shutil.copytree(ROOT / "analysis", source / "analysis", ignore=lambda *_: ["__pycache__"])
    (source / "analysis" / "sizes.py").write_text("# Another version.\n")
    return source


@every_case
def test_a_cluster_gives_the_result_of_one_thread(case, cluster):
    assert_same(play(case, scheduler=cluster.client), play(case))


@pytest.mark.parametrize("case", ["gin-sweep", "gin-simulate"])
def test_a_run_can_move_between_threads_and_a_cluster(case, cluster, tmp_path):
    play(case, run=tmp_path / "moved")
    play(case, run=tmp_path / "stayed")
    moved = play(case, times=2, run=tmp_path / "moved", scheduler=cluster.address)
    stayed = play(case, times=2, run=tmp_path / "stayed")
    assert_same(moved, stayed.frame if case == "gin-simulate" else stayed)


def test_a_file_of_strategies_travels_with_its_helpers(cluster, tmp_path, monkeypatch, capsys):
    (tmp_path / "my_helpers.py").write_text(HELPERS)
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    line = f"gin sweep mine.py:patient extra=0..2 --matches 300 --rules {RULES} --seed 1 --json"
    assert cardlab([*line.split(), "--scheduler", cluster.address]) == 0
    plain = gin.sweep("mine.py:patient", "extra=0..2", matches=300, rules=RULES, seed=1)
    assert json.loads(capsys.readouterr().out) == plain.to_dict()


def test_a_notebooks_strategy_travels_as_it_stands(cluster):
    habits = {"limit": 4, "fails in": None}

    @gin.replaces("knock", base="simple", python=True)
    def patient(view):
        if habits["fails in"] == threading.current_thread().name.split("-")[0]:
            raise ValueError("far from home")
        return view.deadwood <= habits["limit"]

    def compare(**options):
        return gin.compare(patient, "simple", matches=100, rules=RULES, seed=1, **options)

    assert_same(compare(scheduler=cluster.client), compare())
    habits["fails in"] = "Dask"
    with pytest.raises(StrategyError, match=r"patient.*far from home.*seed"):
        compare(scheduler=cluster.client)
    habits["fails in"], habits["lock"] = None, threading.Lock()
    with pytest.raises(InputError, match="cannot be sent"):
        compare(scheduler=cluster.client)


@pytest.mark.verify
def test_a_worker_on_which_a_strategy_plays_otherwise_is_refused(cluster):
    @gin.replaces("knock", base="simple", python=True)
    def homesick(view):
        return not threading.current_thread().name.startswith("Dask")

    with pytest.raises(CardlabError, match=r"on the worker .*'homesick' plays differently"):
        gin.compare(homesick, "simple", matches=100, scheduler=cluster.client)


@pytest.mark.verify
def test_a_strategy_travels_with_the_base_that_it_asks(cluster):
    inner = gin.replaces("knock", base="master")(lambda view: view.turn > 3 and gin.base_move(view))
    outer = gin.replaces("knock", base=inner)(lambda view: gin.base_move(view))
    asked = {"matches": 40, "seed": 1}
    there = gin.compare(outer, "simple", scheduler=cluster, **asked)
    assert there.metrics == gin.compare(inner, "simple", **asked).metrics


@pytest.mark.verify
def test_search_plays_on_a_cluster(cluster):
    players = "search:budget=20,rollouts=simple", "simple", "simple"
    spread = rinjonas.simulate(*players, matches=6, seed=1, scheduler=cluster.client)
    assert_same(spread, rinjonas.simulate(*players, matches=6, seed=1))


def test_a_worker_with_another_version_is_refused(cluster, other_version, tmp_path):
    worker = cluster.add_worker(other_version)
    try:
        with pytest.raises(InputError, match=r"worker tcp://127\S+ has another version"):
            play("gin-compare", scheduler=cluster.address, run=tmp_path / "night")
    finally:
        worker.kill()
        worker.wait()
    assert not (tmp_path / "night").exists()


def test_a_run_that_loses_a_worker_gives_the_same_result(cluster, tmp_path):
    with midway(cluster.workers.pop().kill):
        result = play("gin-compare", times=10, scheduler=cluster.address, run=tmp_path / "night")
    assert_same(result, play("gin-compare", times=10))


@pytest.mark.verify
def test_a_worker_with_another_version_is_refused_when_it_joins_late(other_version, tmp_path):
    with Loopback(workers=1) as own:

        def swap_workers():
            own.workers[0].kill()
            own.add_worker(other_version)

        with midway(swap_workers), pytest.raises(InputError, match="another version"):
            play("gin-compare", times=100, scheduler=own.address, run=tmp_path / "night")
    assert_same(resume(tmp_path / "night"), play("gin-compare", times=100))


@pytest.mark.verify
def test_a_run_waits_for_a_worker_and_outlives_its_scheduler(tmp_path):
    night = tmp_path / "night"
    with Loopback(workers=0) as own:
        threading.Timer(1, own.add_worker).start()
        with midway(own.scheduler.kill), pytest.raises(CardlabError, match=r"was lost.*resume"):
            play("gin-compare", times=100, scheduler=own.address, run=night)
    assert load(night).partial
    assert_same(resume(night), play("gin-compare", times=100))


def test_a_scheduler_that_dies_gets_one_line(tmp_path):
    line = "-m analysis gin simulate simple simple --hands 1B --out rows.csv --scheduler"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "CARDLAB_QUIET": "1"}
    with Loopback(workers=1) as own:
        command = [sys.executable, *line.split(), own.address]
        process = subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE)
        try:
            while process.poll() is None and not any(map(os.path.getsize, tmp_path.iterdir())):
                time.sleep(0.05)
            own.scheduler.kill()
            said = process.communicate(timeout=120)[1].decode()
        finally:
            process.kill()
    assert (process.returncode, said) == (1, "cardlab: the connection to the scheduler was lost\n")
    assert not list(tmp_path.iterdir())


def test_an_unreachable_scheduler_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(clustering, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        line = f"gin compare simple simple --run {tmp_path / 'night'} --scheduler {address}"
        assert cardlab(line.split()) == 2
    assert capsys.readouterr().err.startswith(f"cardlab: cannot reach a scheduler at '{address}'")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("address", ["", "127.0.0.1", "smoke://127.0.0.1:1", 8786])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(InputError, match="must be an address"):
        play("gin-compare", scheduler=address)
