"""What Windows and macOS do otherwise, and consoles that are no notebooks."""

import os
import sys
import urllib.request
from pathlib import Path
from types import SimpleNamespace

import pytest

from analysis import gin
from analysis.blocks import Lines
from analysis.cli.console import expanded
from analysis.output.files import drafting
from analysis.output.shell import command_line, wrapped
from analysis.output.text import as_text
from simcore import jit


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_star_names_files_where_no_shell_has_expanded_it():
    Path("friday").mkdir()
    for match in range(2):
        gin.replay("simple", "simple", rules="max_hands=1", match=match, out=f"friday/{match}.txt")
    files = [os.path.join("friday", name) for name in ("0.txt", "1.txt")]
    assert expanded(["luck", "friday/*.txt", "--where", "f*", "a*b", "?"]) == [
        *("luck", *files),
        *("--where", "f*", "a*b", "?"),
    ]
    starred, listed = (gin.luck(each, worlds=2, seed=1) for each in ("friday/*.txt", files))
    assert starred.to_dict() == listed.to_dict()


def test_a_command_is_quoted_for_the_shells_of_windows_and_kept_on_one_line(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = ["cardlab", "7H 8H " * 20, r"C:\my runs\a", r"runs\a", "columns=5,target=50", "a<3"]
    command = command_line(words)
    assert command.endswith(r''' "C:\my runs\a" runs\a "columns=5,target=50" "a<3"''')
    assert as_text([Lines(wrapped(command))]) == command


def test_a_file_that_is_open_elsewhere_is_replaced_once_it_is_closed(monkeypatch):
    refusals, replace = [PermissionError()] * 3, os.replace

    def busy(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", busy)
    with drafting("kept.txt", overwrite=True) as draft:
        draft.write_text("whole")
    assert (Path("kept.txt").read_text(), refusals) == ("whole", [])


def test_what_a_file_manager_leaves_forces_no_compiling(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_PACKAGE", tmp_path)
    Path("bits.py").write_text("")
    before = jit.source_digest.__wrapped__(tmp_path)
    for name in (".DS_Store", "._bits.py", "Thumbs.db", "bits.py~"):
        Path(name).write_text("left")
    assert jit.source_digest.__wrapped__(tmp_path) == before


@pytest.mark.parametrize("encoding", ["utf-32", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"])
def test_wide_encodings_need_no_mark(encoding):
    Path("evening.csv").write_text("winner,points\nŽydrūnė,37\nBo,5\n", encoding)
    assert gin.sheet("evening.csv").to_dict()["totals"] == {"Žydrūnė": 37, "Bo": 5}


@pytest.mark.parametrize("is_jupyter", [False, True])
def test_a_kernel_that_may_show_no_widget_gets_an_address(monkeypatch, capsys, is_jupyter):
    import IPython

    from analysis.practice import widget

    monkeypatch.setattr(widget, "table_widget", id)
    monkeypatch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr(os, "environ", {"JPY_SESSION_NAME": "a.ipynb"} if is_jupyter else {})
    gin.play("simple", folder="table", port=0, browser=False)
    address = capsys.readouterr().out.strip()
    assert bool(address) != is_jupyter
    if address:
        with urllib.request.urlopen(address) as page:
            assert b"Gin Rummy" in page.read()
