"""A run's folder and its strategy's file, moved together."""

import json
import shutil

import pytest

from analysis import gin, load, resume
from analysis.errors import InputError
from benchmarks.loopback import ROOT
from tests.released.comparing import assert_holds

RELEASED = ROOT / "tests" / "released" / "format-1"
MINE = """
from analysis import gin

@gin.replaces("knock", base="simple")
def wary(view):
    return gin.deadwood(view.hand) <= 5
"""


def test_a_run_resumes_after_each_move_with_its_file_but_not_without(tmp_path, monkeypatch):
    (tmp_path / "first" / "code").mkdir(parents=True)
    (tmp_path / "first" / "code" / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path / "first")
    players, options = ("code/mine.py:wary", "simple"), {"rules": "eaai", "seed": 1}
    whole = gin.compare(*players, matches=60, **options)
    gin.compare(*players, matches=20, run="runs/of/many/a/night", **options)
    monkeypatch.chdir(tmp_path)
    for old, new, matches in (("first", "second", 40), ("second", "third", 60)):
        (tmp_path / old).rename(new)
        result = resume(f"{new}/runs/of/many/a/night", matches=matches)
    assert result.metrics == whole.metrics
    assert result.to_dict()["strategies"][0]["base"] == f"{tmp_path}/third/code/mine.py:wary"
    (tmp_path / "third" / "runs").rename("alone")
    with pytest.raises(InputError, match="is gone; name it as --strategy"):
        resume("alone/of/many/a/night", matches=80)
    assert load("alone/of/many/a/night").matches == 60


@pytest.mark.parametrize("run", ["night", "runs/night"])
def test_a_run_that_noted_no_way_to_its_file_finds_it_nearby(run, tmp_path):
    shutil.copytree(RELEASED / "stopped" / "gin-own", tmp_path / run)
    shutil.copy(RELEASED / "mine.py", tmp_path)
    whole = json.loads((RELEASED / "stopped" / "results.json").read_text())["gin-own"]
    assert_holds(resume(tmp_path / run).to_dict()["metrics"], whole["metrics"])
