"""The `cardlab` command: its output, its refusals, and its care for files."""

import io
import json
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest

from analysis import gin, rinjonas
from analysis.cli import app, run
from analysis.errors import InputError, StrategyError
from analysis.model.games import HELP_FILES

KNOCKER, DEFENDER = "7H 8H 9H KS KC KD 2C 3C 4C 6S", "5H 6H QS QC QD 9C TC JC AD 3D"
DEALERS_TWELVE = "JH JD AH 9H AS TS 7S KC QC TD 8D 7D"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDLAB_QUIET", "1")


@pytest.mark.parametrize(
    ("command", "in_python"),
    [
        (
            "gin compare heuristic simple --matches 50 --rules eaai --seed 1 --workers 2",
            lambda: gin.compare("heuristic", "simple", matches=50, rules="eaai", seed=1),
        ),
        (
            "gin replay simple simple --seed 1 --match 7",
            lambda: gin.replay("simple", "simple", seed=1, match=7),
        ),
        (
            "rinjonas replay random simple simple --seed 1 --match 7",
            lambda: rinjonas.replay("random", "simple", "simple", seed=1, match=7),
        ),
        (
            f"gin hand {KNOCKER} --against {DEFENDER.replace(' ', ',')}",
            lambda: gin.hand(KNOCKER, against=DEFENDER),
        ),
        (
            f"rinjonas hand {DEALERS_TWELVE} --turned 9H",
            lambda: rinjonas.hand(DEALERS_TWELVE, turned="9H"),
        ),
        ("gin rules oklahoma", lambda: gin.rules("oklahoma")),
        ("rinjonas rules --rules reunion", lambda: rinjonas.rules("reunion")),
        ("gin strategies", gin.strategies),
        ("rinjonas strategies", rinjonas.strategies),
    ],
)
def test_commands_print_what_python_returns(capsys, command, in_python):
    result = in_python()
    assert run([*command.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == result.to_dict()
    assert run(command.split()) == 0
    printed = capsys.readouterr().out
    assert printed == f"{result}\n"
    assert max(map(len, printed.splitlines())) <= 80
    assert len(result.frame) > 0
    assert result._repr_html_().startswith("<h4>")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("gin compare heuristc simple", "did you mean 'heuristic'"),
        ("gin compare heuristic:knockat=3 simple", "did you mean 'knock_at'"),
        ("gin compare heuristic:knock_at=11 simple", "the nearest is 10"),
        ("gin compare simple simple --rules eai", "did you mean 'eaai'"),
        ("gin compare simple simple --rules hollywood:columns=0", "columns must be from 1"),
        ("gin compare simple simple --rules hollywood:next_dealer=looser", "'loser'"),
        ("gin compare simple simple --rules absent.toml", "no such file"),
        ("gin compare simple simple --matches -5", "at least 1"),
        ("gin compare simple simple --workers 0", "workers must be at least 1"),
        ("gin compare simple simple --seed x", "seed must be a whole number"),
        ("gin compare simple simple --matchs 5", "--matches"),
        ("gin compare simple", "Missing argument"),
        ("gin compair", "compare"),
        ("gin resume night", "write `cardlab resume`"),
        ("compare simple simple", "`cardlab gin compare` or `cardlab rinjonas compare`"),
        ("rinjonas replay simple simple", "needs 3 strategies"),
        ("gin simulate simple simple --hands 5 --matches 5", "not both"),
        ("gin simulate simple simple --out absent/rows.csv", "folder does not exist"),
        ("gin simulate simple simple --out rows.txt", ".parquet or .csv"),
        ("gin hand 7H 7H 9H KS KC KD 2C 3C 4C 6S", "7H"),
        ("gin hand 7H 8H", "not 2"),
        (f"gin hand {KNOCKER} --against {KNOCKER.replace(' ', ',')}", "given twice"),
        (f"gin hand {KNOCKER} --rules oklahoma", "--upcard"),
        (
            f"gin hand {KNOCKER} --rules knock_limit=5 --against {DEFENDER.replace(' ', ',')}",
            "cannot",
        ),
        (f"rinjonas hand {DEALERS_TWELVE}", "--turned"),
        (f"rinjonas hand {DEALERS_TWELVE} --turned 8H", "not among the twelve"),
        ("rinjonas hand 2H 7S --trumps H", "2H is not in the Rinjonas pack"),
    ],
)
def test_bad_input_is_refused_in_one_line(capsys, tmp_path, command, message):
    assert run(command.split()) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert not list(tmp_path.iterdir())


def test_files_and_stdout_hold_the_rows_that_python_returns(capsys):
    rows = gin.simulate("simple", "simple", hands=300, seed=4)
    command = ["gin", "simulate", "simple", "simple", "--hands", "300", "--seed", "4"]
    assert run(command) == 0
    piped = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert run([*command, "--out", "rows.parquet"]) == run([*command, "--out", "rows.csv"]) == 0
    stored = pd.read_parquet("rows.parquet")
    pd.testing.assert_frame_equal(stored, rows)
    assert stored.attrs == rows.attrs
    assert pd.read_csv("rows.csv").equals(piped)
    assert piped.dealt_0.tolist() == rows.dealt_0.tolist()


def test_a_name_is_no_formula_in_a_csv_file(tmp_path):
    (tmp_path / "odd.toml").write_text('name = "=1+1"\nbase = "simple"\n')
    gin.simulate("odd.toml", "simple", matches=2, seed=1, out="rows.csv")
    assert set(pd.read_csv("rows.csv").strategy_0) == {"'=1+1"}


def test_a_frame_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="--out"):
        gin.simulate("simple", "simple", hands="100B")


def test_an_existing_file_is_replaced_only_on_request_and_on_success(tmp_path):
    @gin.replaces("discard", base="simple")
    def illegal(view):
        return gin.NO_CARD

    file = tmp_path / "rows.csv"
    file.write_text("precious")
    with pytest.raises(InputError, match="--overwrite"):
        gin.simulate("simple", "simple", out=file)
    with pytest.raises(StrategyError):
        gin.simulate(illegal, "simple", out=file, overwrite=True)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]
    assert gin.simulate("simple", "simple", hands=5, out=file, overwrite=True).rows == 5
    assert len(pd.read_csv(file)) == 5


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_run_and_keeps_the_old_file(tmp_path, pytestconfig):
    file = tmp_path / "rows.csv"
    file.write_text("precious")
    command = ["gin", "simulate", "simple", "simple", "--hands", "1B", "--overwrite", "--out", file]
    with subprocess.Popen(
        [sys.executable, "-m", "analysis", *command],
        cwd=pytestconfig.rootpath,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            while process.poll() is None and not any(
                draft.stat().st_size for draft in tmp_path.glob(".*.part")
            ):
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[1] == "cardlab: stopped\n"
        finally:
            process.kill()
    assert process.returncode == 130
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]


def test_a_game_has_the_commands_that_it_lists_and_needs_no_words_for_others(tmp_path, monkeypatch):
    monkeypatch.setitem(HELP_FILES, "snap", tmp_path / "help.toml")
    words = [f'{key} = "words"' for key in ("about", "deal", "match_metrics", "move_metrics")]
    words += ['verbs = ["compare", "advise"]', "[position_options]"]
    HELP_FILES["snap"].write_text("\n".join(words))
    assert app._game("snap").names == ["compare", "advise"]
