"""Runs that earlier versions kept must open for good. Add to tests/runs; never make them anew."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from analysis import rinjonas
from analysis.playing.seating import Seating
from analysis.runs.verbs import load, resume
from tests.kept_runs import assert_same, has_rows
from tests.results import check_result

FORMAT_1 = Path(__file__).parent / "runs" / "format-1"
RESULTS = json.loads((FORMAT_1 / "results.json").read_text())


def assert_holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == pytest.approx(then)


@pytest.mark.parametrize("verb", RESULTS)
def test_a_run_of_format_1_gives_the_figures_that_it_gave(verb, monkeypatch):
    monkeypatch.setattr(Seating, "decisions", None)
    result = load(FORMAT_1 / verb)
    assert_holds(result.to_dict(), RESULTS[verb])
    if has_rows(verb):
        pd.testing.assert_frame_equal(result.frame, pd.read_parquet(FORMAT_1 / verb))
    else:
        check_result(result)


def test_an_unfinished_run_of_format_1_can_be_finished(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "compare", tmp_path / "compare")
    assert_same(resume(folder), rinjonas.compare("simple", "random", matches=600, seed=1))
    assert len(pd.read_parquet(folder)) == 600
