"""`columns=` gives those columns of the whole frame, wherever the rows go."""

import io
import json

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import analysis
from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError

SEATS = {gin: ["simple", "heuristic"], rinjonas: ["simple", "heuristic", "simple"]}
KINDS = pytest.mark.parametrize(
    ("game", "unit"),
    [
        *((gin, unit) for unit in ("hands", "matches", "moves")),
        *((rinjonas, unit) for unit in ("deals", "matches", "moves")),
    ],
    ids=lambda each: getattr(each, "__name__", each),
)


def rows(game, unit, size=100, **options):
    return game.simulate(*SEATS[game], seed=3, **{unit: size}, **options)


@KINDS
def test_each_column_alone_is_as_in_the_whole_frame(game, unit):
    whole = rows(game, unit)
    for chosen in (*([name] for name in whole), list(whole)[::-3]):
        frame = rows(game, unit, columns=chosen)
        assert_frame_equal(frame, whole[chosen])
        assert frame.attrs == whole.attrs


@KINDS
def test_a_frame_is_that_of_its_file_and_can_be_changed(game, unit, tmp_path):
    frame = rows(game, unit, 3000)
    rows(game, unit, 3000, out=tmp_path / "all.parquet")
    assert_frame_equal(frame, pd.read_parquet(tmp_path / "all.parquet"), check_categorical=False)
    frame.iloc[0] = frame.iloc[1]
    assert frame.iloc[0].equals(frame.iloc[1].rename(0))


@KINDS
def test_files_and_kept_runs_have_only_those_columns(game, unit, tmp_path):
    whole, folder = rows(game, unit, 250), tmp_path / "run"
    chosen = list(whole)[:3:-4]
    written = rows(game, unit, 250, columns=chosen, out=tmp_path / "a.parquet")
    assert written.to_dict()["columns"] == chosen == list(pd.read_parquet(written.path))
    begun = rows(game, unit, 101, columns=chosen, run=folder)
    assert f"101 rows of {len(chosen)} columns" in " ".join(str(begun).split())
    analysis.resume(folder, **{unit: 250}, out=tmp_path / "b.csv")
    assert list(pd.read_csv(tmp_path / "b.csv")) == chosen
    assert_frame_equal(analysis.load(folder).frame, whole[chosen], check_categorical=False)


@pytest.mark.parametrize(("then", "now"), [(None, "turns"), ("turns", None), ("turns", "stock")])
def test_a_run_refuses_other_columns(then, now, tmp_path):
    rows(gin, "hands", columns=then, run=tmp_path)
    with pytest.raises(InputError, match="other settings: columns"):
        rows(gin, "hands", 200, columns=now, run=tmp_path)


def test_the_memory_that_is_needed_goes_by_the_columns():
    for columns, size in (("turns", "12,000"), ("turns,melded", "112,000"), (None, "800,000")):
        with pytest.raises(InputError, match=f"need about {size} GB"):
            rows(gin, "hands", 10**12, columns=columns)


def test_they_hold_from_a_start():
    start = gin.position("7H 8H 9H")
    frame = rows(gin, "hands", start=start, columns=["points", "turns"])
    assert_frame_equal(frame, rows(gin, "hands", start=start)[["points", "turns"]])


@pytest.mark.parametrize(
    "given",
    [
        "points,deadwood",
        " Points; deadwood_0 DEADWOOD_1, points",
        ("points", "deadwood"),
        pd.Index(["points", "deadwood_0", "deadwood_1"]),
    ],
)
def test_names_are_read_as_people_give_them(given):
    assert list(rows(gin, "hands", columns=given)) == ["points", "deadwood_0", "deadwood_1"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["pints"], "unknown column of hands 'pints'; did you mean 'points'"),
        ("deadwood_2", "unknown column"),
        ([], "names none"),
        (3, "must be names"),
        (["points", None], "must be names"),
    ],
)
def test_wrong_names_are_refused(given, message):
    with pytest.raises(InputError, match=message):
        rows(gin, "hands", columns=given)


def test_the_command_line_takes_them(capfd):
    words = ["gin", "simulate", *SEATS[gin], "--hands=5", "--seed=3", "--columns=points,turns"]
    expected = rows(gin, "hands", 5)[["points", "turns", "stock"]]
    assert run([*words, "--columns", "stock"]) == 0
    printed = pd.read_csv(io.StringIO(capfd.readouterr().out))
    assert_frame_equal(printed, expected, check_dtype=False)
    assert run([*words, "--json"]) == 0
    assert json.loads(capfd.readouterr().out) == expected[["points", "turns"]].to_dict("records")
