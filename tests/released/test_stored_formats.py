"""What a release stored must open for good. Add to these files; never make them anew."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.gin.rows.columns import HANDS
from analysis.kept_runs import load, resume
from analysis.rinjonas.advice.worlds import RinjonasWorlds
from analysis.rows.columns import Column, whole
from analysis.running.seating import Seating
from analysis.studies.seed_file import read_seed_file
from tests.analysis.experiments.results import check_result
from tests.analysis.running.kept_runs import assert_same, has_rows
from tests.released.comparing import assert_holds, assert_rows_hold

FILES = Path(__file__).parent / "format-1"
TRAINED = FILES.with_name("format-2")
FORMAT_1, STOPPED = FILES / "runs", FILES / "stopped"
WHOLE = json.loads((STOPPED / "results.json").read_text())
OUTDATED = ["gin-decisions", "rinjonas-decisions"]
OWN = {"gin-own": f"{FILES}/mine.py:wary", "rinjonas-own": f"{FILES}/mine.py:thrifty"}
RESULTS = json.loads((FORMAT_1 / "results.json").read_text())


@pytest.mark.parametrize("verb", RESULTS)
def test_a_run_of_format_1_gives_the_figures_that_it_gave(verb, monkeypatch):
    monkeypatch.setattr(Seating, "decisions", None)
    # A partial result prints its folder unbroken, which must fit wherever the project lies.
    monkeypatch.chdir(FORMAT_1)
    result = load(verb)
    assert_holds(result.to_dict(), RESULTS[verb])
    if has_rows(verb):
        pd.testing.assert_frame_equal(result.frame, pd.read_parquet(FORMAT_1 / verb))
    else:
        check_result(result)


def test_an_unfinished_run_of_format_1_can_be_finished(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "compare", tmp_path / "compare")
    assert_same(resume(folder), rinjonas.compare("simple", "random", matches=600, seed=1))
    assert len(pd.read_parquet(folder)) == 600


@pytest.mark.parametrize("run", OUTDATED)
def test_a_stopped_run_that_would_get_other_rows_opens_and_says_why_it_cannot_go_on(run, tmp_path):
    folder = shutil.copytree(STOPPED / run, tmp_path / run)
    with pytest.raises(InputError, match="gives other rows since it began"):
        resume(folder)
    frame = load(folder).frame
    assert_rows_hold(frame, {**WHOLE[run], "data": WHOLE[run]["data"][: len(frame)]})
    assert len(frame) == len(pd.read_parquet(STOPPED / run)) > 0


@pytest.mark.parametrize("run", [run for run in WHOLE if run not in OUTDATED])
def test_a_stopped_run_of_format_1_resumes_to_the_figures_of_an_unbroken_one(run, tmp_path):
    folder = shutil.copytree(STOPPED / run, tmp_path / run)
    assert load(folder).partial
    result = resume(folder, strategies=OWN.get(run, ()))
    if "data" in WHOLE[run]:
        assert_rows_hold(result.frame, WHOLE[run])
        assert_rows_hold(pd.read_parquet(folder), WHOLE[run])
    else:
        assert_holds(result.to_dict(), WHOLE[run])


@pytest.mark.parametrize("game", [gin, rinjonas], ids=lambda game: game.__name__)
@pytest.mark.parametrize("ending", [".json", ".txt"])
def test_a_record_of_format_1_opens_whole(game, ending):
    stored = FILES / "records" / f"{game.__name__.rpartition('.')[2]}-1.json"
    opened = game.replay(record=stored.with_suffix(ending))
    assert_holds(opened.to_dict(), json.loads(stored.read_text("utf-8")))


def test_a_seed_file_of_format_1_opens_with_its_rules_and_strategy_files():
    study = read_seed_file(FILES / "study.toml")
    rules, (_, tuned, _) = study.tables["gin"]
    assert (study.seed, study.size) == (7, 30_000)
    assert (rules.name, rules["columns"], rules["next_dealer"]) == ("Friday", 1, "winner")
    assert tuned.values == gin.strategy(FILES / "tuned.toml").values
    assert study.tables["rinjonas"].rules["ten_low"]


@pytest.mark.parametrize("lost", [False, True], ids=["with its rows", "without any"])
def test_a_stopped_run_resumes_after_a_later_version_adds_a_column(lost, tmp_path, monkeypatch):
    added, run = Column("added", "A later version's.", whole, "turns"), "gin-hands"
    monkeypatch.setitem(vars(HANDS), "columns", (added, *HANDS.columns))
    folder = shutil.copytree(STOPPED / run, tmp_path / run)
    for part in folder.glob("*.parquet") if lost else ():
        part.unlink()
    for frame in (resume(folder).frame, resume(folder).frame, pd.read_parquet(folder)):
        assert ("added" in frame) == lost
        assert_rows_hold(frame, WHOLE[run])


def test_a_run_of_decisions_goes_on_without_a_column_that_was_added_since(tmp_path, monkeypatch):
    asked, columns = {"worlds": 2, "seed": 1}, RinjonasWorlds.columns
    rinjonas.decisions("follow", positions=2, run=tmp_path, **asked)
    unbroken = rinjonas.decisions("follow", positions=4, **asked)
    monkeypatch.setattr(RinjonasWorlds, "columns", lambda *given: {"added": 1} | columns(*given))
    pd.testing.assert_frame_equal(resume(tmp_path, positions=4).frame, unbroken)


@pytest.mark.parametrize("run", ["master", "search"])
def test_a_run_with_an_earlier_master_opens_whole_and_is_not_added_to(run, tmp_path):
    folder = shutil.copytree(TRAINED / "runs" / run, tmp_path / run)
    before = load(folder).to_dict()
    with pytest.raises(InputError, match=f"'{run}.*' plays differently"):
        resume(folder, matches=2 * before["matches"])
    assert load(folder).to_dict() == before
    assert len(pd.read_parquet(folder)) == before["matches"]


def test_a_run_with_a_trained_file_of_fewer_inputs_goes_on(tmp_path):
    folder, file = (
        shutil.copytree(TRAINED / "runs/trained", tmp_path / "run"),
        TRAINED / "rival.toml",
    )
    kept = load(folder).to_dict()["strategies"][0]
    assert gin.strategy(file).to_dict()["network"] == kept["network"]
    whole = gin.compare(file, "simple", matches=80, seed=1)
    assert resume(folder, matches=80).to_dict()["metrics"] == whole.to_dict()["metrics"]
