"""Real processes that are interrupted, killed, doubled and starved of disk."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pandas as pd
import pytest

from analysis import gin
from analysis.cli import run as cardlab
from analysis.kept_runs import load, resume
from benchmarks.loopback import ROOT
from tests.analysis.running.kept_runs import RULES, assert_same, parts

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

# It is slow only in a child process, which therefore cannot finish before it is stopped.
DAWDLER = """
import os, time
from analysis import gin

@gin.replaces("knock", base="simple", python=True)
def dawdler(view):
    time.sleep(0.005 * ("DAWDLE" in os.environ))
    return view.deadwood <= 5
"""
# The command, but quick to write parts, so that a short run is killed among many.
HASTY = (
    "from analysis.running.kept import store; store._SOONEST_SECONDS = 0.02;"
    "from analysis.cli import main; main()"
)
LONG_RUNS = [
    "gin compare heuristic simple --matches 120k",
    "rinjonas compare heuristic simple --matches 1M --precision 0.01",
    "gin sweep heuristic knock_at=2..8:2 --rules eaai --matches 100k",
    "rinjonas tournament simple heuristic random --matches 600k",
    "gin tune heuristic --rules eaai --matches 60k",
    "gin simulate heuristic simple --hands 600k",
    "rinjonas decisions lead --positions 300 --rollouts heuristic",
]


@pytest.fixture
def night(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "night"


@contextmanager
def started(line, **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "DAWDLE": "1"}
    command = [sys.executable, "-c", HASTY, *line.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def await_new_part(process, folder, known=0):
    while process.poll() is None and len(parts(folder)) <= known:
        time.sleep(0.02)


@pytest.mark.verify
def test_a_run_outlives_a_second_process_a_kill_and_ctrl_c(night, capsys):
    (night.parent / "mine.py").write_text(DAWDLER)

    def plain(matches):
        return gin.compare("mine.py:dawdler", "simple", matches=matches, rules=RULES, seed=1)

    line = f"gin compare mine.py:dawdler simple --matches 6k --rules {RULES} --seed 1 --workers 2"
    with started(f"{line} --run night") as process:
        await_new_part(process, night)
        assert cardlab(["resume", "night"]) == 2
        assert "another process" in capsys.readouterr().err
    assert process.returncode == -signal.SIGKILL
    with started("resume night --json --workers 2") as process:
        await_new_part(process, night, len(parts(night)))
        process.send_signal(signal.SIGINT)
        so_far = json.loads(process.communicate()[0])
    assert (process.returncode, so_far["partial"]) == (130, True)
    assert so_far["metrics"] == plain(so_far["matches"]).to_dict()["metrics"]
    assert load(night).matches >= so_far["matches"]
    assert_same(resume(night), plain(6_000))


@pytest.mark.verify
@pytest.mark.parametrize("line", LONG_RUNS, ids=lambda line: "-".join(line.split()[:2]))
def test_a_run_killed_at_random_moments_gives_the_same_result(line, night, capsys):
    chance, line = random.Random(line), f"{line} --seed 3"
    for attempt in range(3):
        again = "resume night" if attempt else f"{line} --run night"
        with started(f"{again} --workers {1 + attempt}") as process:
            await_new_part(process, night, len(parts(night)))
            time.sleep(chance.uniform(0, 0.3))
        assert process.returncode == -signal.SIGKILL or (attempt and not process.returncode)
    assert cardlab(f"{line} --run unbroken --workers 1".split()) == 0
    assert cardlab(["resume", "night"]) == 0
    assert pd.read_parquet(night).equals(pd.read_parquet("unbroken"))
    assert load(night).to_dict() | {"path": ""} == load("unbroken").to_dict() | {"path": ""}


@pytest.mark.verify
def test_a_write_that_the_system_refuses_loses_no_finished_part(night):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    gin.simulate("simple", "simple", hands=100, seed=1, run=night)
    with started("resume night --hands 50k", preexec_fn=limit_files) as process:
        message = process.communicate()[1]
    assert process.returncode == 1
    assert message.endswith("file too large; the work so far is kept for `cardlab resume night`\n")
    assert len(pd.read_parquet(night)) >= 100
    assert_same(resume(night), gin.simulate("simple", "simple", hands=50_000, seed=1))
