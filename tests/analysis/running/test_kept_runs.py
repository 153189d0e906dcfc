"""Kept runs give the results of plain ones, however they are stopped, resumed and extended."""

import json

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest

from analysis import gin, rinjonas
from analysis.cli import run as cardlab
from analysis.errors import InputError
from analysis.experiments import match_rows
from analysis.experiments.evolution import Evolution
from analysis.kept_runs import load, resume
from analysis.running.seating import Seating
from analysis.running.status import Interrupted
from tests.analysis.experiments.results import check_result
from tests.analysis.running.kept_runs import (
    CASES,
    RULES,
    SEED,
    assert_same,
    contents,
    ctrl_c_after,
    every_case,
    has_rows,
    parts,
    play,
    watching,
)

EXPERIMENTS = [case for case in CASES if not has_rows(case)]
CONCLUSIONS = ("repeated_looks", "verdict", "better")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "night"


def figures(result):
    return {key: value for key, value in result.to_dict().items() if key not in CONCLUSIONS}


@every_case
def test_a_kept_run_is_the_plain_one_and_loads_without_play(case, folder, monkeypatch):
    plain = play(case)
    assert_same(play(case, run=folder, workers=3), plain)
    monkeypatch.setattr(Seating, "_play", None)
    monkeypatch.setattr(Seating, "decisions", None)
    monkeypatch.setattr(Evolution, "__init__", None)
    assert_same(load(folder), plain)
    assert {path.name for path in folder.iterdir()} - {path.name for path in parts(folder)} <= {
        ".lock",
        "_manifest.json",
    }


@every_case
def test_pandas_and_duckdb_read_the_folder(case, folder):
    result = play(case, run=folder)
    rows = pd.read_parquet(folder)
    # An evening's size leaves out the trials of its handicaps.
    trials = len(rows) - len(pd.read_parquet([*folder.glob("seated*")])) if "evening" in case else 0
    assert len(rows) - trials == (result.rows if has_rows(case) else result.matches)
    assert duckdb.sql(f"select count(*) from '{folder}/*.parquet'").fetchall() == [(len(rows),)]
    if has_rows(case):
        assert_same(rows, play(case))


def test_rows_do_not_depend_on_how_a_part_is_cut_into_row_groups(folder, monkeypatch):
    whole = play("gin-compare", run=folder)
    monkeypatch.setattr(match_rows, "_ROWS_PER_TABLE", 5)
    cut = folder.with_name("cut")
    play("gin-compare", run=cut)
    assert max(pq.ParquetFile(part).num_row_groups for part in parts(cut)) > 1
    pd.testing.assert_frame_equal(pd.read_parquet(cut), pd.read_parquet(folder))
    assert_same(load(cut), whole)


def test_an_experiments_rows_are_its_matches(folder):
    metrics = play("gin-compare", run=folder).metrics
    rows = pd.read_parquet(folder)
    first = rows.strategy_0 == "heuristic"
    assert rows.win_0.where(first, rows.win_1).mean() == pytest.approx(metrics["win_rate"].mean)
    alone = gin.simulate("heuristic", "simple", matches=200, rules=RULES, seed=SEED)
    for kept, own in {"match": "match", "points_0": "margin", "hands": "hands"}.items():
        assert rows[first][kept].tolist() == alone[own].tolist()


@every_case
def test_a_stopped_run_resumes_to_the_plain_result(case, folder):
    with ctrl_c_after(CASES[case][2] // 20) as stop:
        play(case, run="night")
    assert stop.value.result.partial
    assert "To finish it: cardlab resume night" in str(stop.value.result)
    assert load(folder).to_dict()["partial"]
    before = {path: path.read_bytes() for path in parts(folder)}
    assert_same(resume(folder, workers=2), play(case))
    assert before
    assert all(path.read_bytes() == data for path, data in before.items())


@pytest.mark.parametrize("case", ["gin-compare", "rinjonas-compare", "rinjonas-tournament"])
def test_ctrl_c_gives_the_first_groups_with_wider_intervals(case):
    with ctrl_c_after(150) as stop:
        play(case, times=100)
    so_far = stop.value.result
    whole = figures(play(case, matches=so_far.matches))
    assert figures(so_far) == whole | {"partial": True} | (
        {"stopped": "interrupted"} if "stopped" in whole else {}
    )
    assert so_far.verdict.startswith("Partial result.")
    assert "repeated looks" in str(stop.value)
    assert "partial" in check_result(so_far).get_title("left")


@pytest.mark.parametrize("case", ["gin-sweep", "gin-tune"])
def test_a_search_can_be_stopped_at_any_stage(case):
    with ctrl_c_after(40) as stop:
        play(case)
    early = stop.value.result
    assert early.to_dict()["confirmation" if case == "gin-sweep" else "gain"] is None
    check_result(early)
    with ctrl_c_after(CASES[case][2] * 0.95) as stop:
        play(case)
    assert stop.value.result.to_dict()["confirmation" if case == "gin-sweep" else "gain"]
    check_result(stop.value.result)


def test_ctrl_c_gives_the_rows_so_far_or_nothing():
    with ctrl_c_after(1) as stop:
        play("gin-simulate", times=100)
    rows = stop.value.result
    assert rows.attrs.pop("partial")
    assert_same(rows, play("gin-simulate", hands=len(rows)))
    with ctrl_c_after(0) as stop:
        play("gin-compare")
    assert not isinstance(stop.value, Interrupted)


@pytest.mark.parametrize("case", [case for case in CASES if case != "gin-tune"])
def test_an_extended_run_has_the_figures_of_one_of_its_size(case, folder):
    _, unit, size = CASES[case]
    play(case, run=folder)
    before = {path: path.read_bytes() for path in parts(folder)}
    extended, plain = resume(folder, **{unit: 3 * size}), play(case, times=3)
    assert all(path.read_bytes() == data for path, data in before.items())
    if has_rows(case):
        assert_same(extended, plain)
        assert_same(pd.read_parquet(folder), plain)
    else:
        assert figures(extended) == figures(plain)
        assert "repeated_looks" in extended.to_dict().keys() - plain.to_dict().keys()
        assert_same(load(folder), extended)
        check_result(extended)


@pytest.mark.parametrize("case", EXPERIMENTS)
def test_extending_plays_nothing_twice(case, folder):
    with watching() as first:
        play(case, run=folder)
    with watching() as second:
        resume(folder, matches=2 * CASES[case][2])
    with watching() as third:
        resume(folder)
    assert second
    assert not set(first) & set(second)
    assert not third


def test_a_sweep_whose_finalists_change_replays_none_of_them(folder):
    def sweep(**options):
        return gin.sweep(
            "heuristic", "knock_at=3..8", against="simple", rules=RULES, seed=SEED, **options
        )

    def finalists(result):
        return {each["values"]["knock_at"] for each in result.to_dict()["confirmation"]["settings"]}

    with watching() as played:
        results = [sweep(matches=matches, run=folder) for matches in (60, 200, 900)]
    assert len({frozenset(finalists(each)) for each in results}) > 1
    assert len(played) == len(set(played))
    assert figures(results[-1]) == figures(sweep(matches=900))


def test_an_extended_search_goes_on_and_is_checked_on_new_cards(folder):
    first = play("gin-tune", run=folder).to_dict()
    with pytest.raises(InputError, match="at least"):
        resume(folder, matches=610)
    more = resume(folder, matches=1_800, out="tuned.toml")
    assert more.to_dict()["history"][: first["generations"]] == first["history"]
    assert more.matches == pytest.approx(1_800, abs=40)
    checks = pd.read_parquet(folder).query("seed == @SEED").groupby("series", observed=True).match
    assert checks.max()["check_0"] < checks.min()["check_1"]
    loaded = load(folder, out="again.toml")
    assert (folder.parent / "again.toml").read_text() == (folder.parent / "tuned.toml").read_text()
    assert gin.compare(loaded.strategy, "tuned.toml", matches=2).better is None


def test_a_kept_budget_of_minutes_becomes_matches(folder):
    options = {"parameters": "knock_at", "rules": RULES, "seed": SEED, "workers": 1}
    first = gin.tune("heuristic", minutes=0.001, run=folder, **options)
    (size,) = json.loads((folder / "_manifest.json").read_text())["sizes"]
    assert_same(first, gin.tune("heuristic", matches=size, **options))
    assert_same(gin.tune("heuristic", minutes=0.001, run=folder, **options), first)


def test_conclusions_after_a_look_rest_on_the_wider_interval(folder):
    def compare(**options):
        return rinjonas.compare("simple", "random", seed=SEED, **options)

    size = next(size for size in range(60, 6_000, 30) if compare(matches=size).better)
    compare(matches=size // 2, run=folder)
    extended = resume(folder, matches=size)
    data = extended.to_dict()
    usual, wider = data["metrics"]["cents"], data["repeated_looks"]["metrics"]["cents"]
    assert wider["low"] < 0 < usual["low"] < usual["high"] < wider["high"]
    assert extended.better is None
    assert "too close" in extended.verdict


def test_a_run_that_stops_itself_is_kept_resumed_and_extended(folder):
    plain = play("gin-compare", matches="1M", precision="4%")
    with ctrl_c_after(230):
        play("gin-compare", matches="1M", precision="4%", run=folder)
    assert_same(resume(folder), plain)
    assert_same(load(folder), plain)
    assert len(pd.read_parquet(folder)) == plain.matches
    with pytest.raises(InputError, match="already"):
        resume(folder, matches=plain.matches)
    more = resume(folder, matches=plain.matches + 100)
    unbroken = play("gin-compare", matches=plain.matches + 100, metric="win_rate")
    assert figures(more) == figures(unbroken)


def test_the_same_call_again_goes_on_with_the_seed_that_was_drawn(folder):
    first = play("gin-compare", seed=None, run=folder)
    more = play("gin-compare", times=2, seed=None, run=folder)
    assert figures(more) == figures(play("gin-compare", times=2, seed=first.seed))


def test_the_commands_keep_resume_and_show(folder, capsys):
    def printed(line):
        assert cardlab(line.split()) == 0
        return capsys.readouterr().out

    first = printed("rinjonas compare simple random --matches 600 --seed 1 --run night")
    assert printed("show night") == printed("resume night") == first
    more = printed("resume night --matches 1200 --json")
    assert json.loads(more)["matches"] == 1200
    before = contents(folder)
    assert printed("show night --json --plot p.svg --report p.html") == more
    assert "repeated looks" in (folder.parent / "p.html").read_text()
    assert (folder.parent / "p.svg").stat().st_size
    assert contents(folder) == before


def test_kept_rows_can_be_exported(folder, capsys):
    (folder.parent / "odd.toml").write_text('name = "=1+1"\nbase = "simple"\n')
    line = "gin simulate odd.toml simple --seed 1 --hands"
    assert cardlab(f"{line} 70 --run night".split()) == 0
    assert "night holds 70 rows" in capsys.readouterr().out
    assert cardlab(["resume", "night", "--hands", "200", "--out", "rows.parquet"]) == 0
    assert_same(
        pd.read_parquet("rows.parquet"), gin.simulate("odd.toml", "simple", hands=200, seed=1)
    )
    capsys.readouterr()
    assert cardlab(f"{line} 200".split()) == 0
    plain = capsys.readouterr().out
    assert cardlab(["show", "night", "--out", "-"]) == 0
    assert capsys.readouterr().out == plain
    assert (
        cardlab(["show", "night", "--plot", "p.png"])
        == cardlab(["resume", "night", "--matches=9"])
        == 2
    )


@pytest.mark.parametrize(
    ("case", "options"),
    [
        ("gin-compare", {"precision": 0.005}),
        ("gin-sweep", {}),
        ("gin-tune", {}),
        ("rinjonas-tournament", {}),
    ],
)
def test_a_repeated_command_keeps_the_metric_that_the_run_began_with(case, options, tmp_path):
    begun = play(case, metric="win_rate", run=tmp_path, **options)
    assert_same(play(case, run=tmp_path, **options), begun)
    assert play(case, 2, run=tmp_path, **options).to_dict()["metric"] == "win_rate"
    page = tmp_path / "page.html"
    play(case, 2, run=tmp_path, report=page, **options)
    assert "--metric win_rate" in page.read_text("utf-8")
