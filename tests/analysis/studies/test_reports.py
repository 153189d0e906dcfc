"""Seed files, `cardlab report` and `cardlab notebooks`."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from analysis.cli import run
from analysis.studies import write_report
from analysis.studies.report_document import compose
from analysis.studies.run_notebook import execute
from analysis.studies.seed_file import read_seed_file
from tests.analysis.output.test_pages import HOSTILE, text_of

CODE = """
import numpy as np, pandas as pd
from analysis.studies import *
study = Study("hollywood", size=5)
name, limit = study.gin.strategies[0].name, study.gin.rules["knock_limit"]
drawn = pd.Series({name: estimate(np.random.default_rng(study.seed).random(study.size))})
dots(drawn).set_title(name)
"""
CELLS = [
    new_markdown_cell("# Own title\n\nThe introduction."),
    new_markdown_cell("Left out.", metadata={"tags": ["notebook-only"]}),
    new_markdown_cell("## The evidence"),
    new_code_cell(CODE),
    new_code_cell("conclude({name: f'Limit {limit}, size {study.size}.'}, {'Table': drawn})"),
]
KEYS = {
    "notebook": '"own.ipynb"',
    "game": '"gin"',
    "seed": "3",
    "size": '"1k"',
    "rules": '"house.toml"',
    "strategies": '["named.toml", "simple"]',
}


def write_study(folder, cells=CELLS, **changes):
    """As Notepad would save it."""
    (folder / "seeds").mkdir(exist_ok=True)
    needs = {"cardlab": {"least_size": 10, "strategies": {"gin": 2}}}
    nbformat.write(new_notebook(cells=cells, metadata=needs), folder / "own.ipynb")
    (folder / "house.toml").write_text("knock_limit = 7")
    (folder / "named.toml").write_text(f"name = '{HOSTILE}'\nbase = 'simple'")
    lines = [f"{key} = {value}" for key, value in (KEYS | changes).items() if value]
    text = re.sub(r'"(?=\w+\.(toml|ipynb))', '"../', "\r\n".join(lines))
    (folder / "seeds/s.toml").write_bytes(text.encode("utf-8-sig"))
    return folder / "seeds/s.toml"


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDLAB_QUIET", "1")


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    return execute(read_seed_file(write_study(tmp_path_factory.mktemp("study"))))


@pytest.fixture
def without_a_kernel(executed, monkeypatch):
    monkeypatch.setattr(write_report, "execute", lambda study: executed)


def test_the_same_seed_file_gives_the_same_report(executed, tmp_path):
    study = read_seed_file(write_study(tmp_path))
    assert compose(study, execute(study), "") == compose(study, executed, "")


@pytest.mark.parametrize("out", ["r.md", "r.html"])
def test_a_report_has_findings_first_no_code_and_names_as_text(out, tmp_path, without_a_kernel):
    write_study(tmp_path, title=f"'{HOSTILE}'")
    assert run(["report", "seeds/s.toml", "--out", out]) == 0
    page = Path(out).read_text(encoding="utf-8")
    if out == "r.md":
        page = MarkdownIt("commonmark").enable("table").render(page)
    assert "<script" not in page
    assert page.count("<img") == 1
    words = " ".join(text_of(page[page.index("<h1") :]).split())
    assert words.startswith(f"{HOSTILE} The introduction. Findings {HOSTILE} Limit 7, size 1000.")
    assert words.endswith("cardlab report seeds/s.toml")
    assert not re.search(r"Left out|pandas|Text\(", words)


def test_a_folder_gets_an_index_and_loses_only_stale_pictures(tmp_path, without_a_kernel, capsys):
    write_study(tmp_path)
    assert run(["report", "seeds"]) == 0
    assert re.search(
        r"\[Own title\]\(s.md\)\s+\*\*.*Limit 7", files()["reports/README.md"].decode()
    )
    Path("reports/s/figure-2.png").touch()
    Path("reports/s/mine.png").touch()
    assert run(["report", "seeds/s.toml"]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert run(["report", "seeds/s.toml", "--overwrite"]) == 0
    assert sorted(each.name for each in Path("reports/s").iterdir()) == ["figure-1.png", "mine.png"]


def test_a_failed_run_leaves_the_previous_report_whole(tmp_path, capsys):
    write_study(tmp_path, [new_code_cell("1"), new_code_cell("1 / 0")])
    Path("r").mkdir()
    Path("r.md").write_text("old")
    Path("r/figure-1.png").write_text("old")
    before = files()
    assert run(["report", "seeds/s.toml", "--out", "r.md", "--overwrite"]) == 1
    assert "own.ipynb failed in code cell 2: ZeroDivisionError" in capsys.readouterr().err
    assert files() == before


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sede": "1"}, "unknown key 'sede'; did you mean 'seed'"),
        ({"seed": None}, "seed is missing"),
        ({"seed": "true"}, "seed must be a whole number"),
        ({"size": "9"}, "size must be at least 10"),
        ({"title": "3"}, "title must be text"),
        ({"format": "2"}, "format must be 1"),
        ({"game": '"rinjonas"'}, "unknown game for this notebook"),
        ({"notebook": '"comparing"'}, "did you mean 'comparing-heuristics'"),
        ({"notebook": '"gone.ipynb"'}, "notebook: cannot read"),
        ({"notebook": '"comparing-heuristics"'}, "put rules and strategies under [gin]"),
        ({"rules": "{ knock_limt = 3 }"}, "rules: unknown rule 'knock_limt'"),
        ({"strategies": '["simple"]'}, "strategies must be a list of 2 or more"),
        ({"strategies": '["simple", "expart"]'}, "strategies: unknown strategy 'expart'"),
        ({"strategies": '["simple", "simple"]'}, "strategies: 'simple' is listed twice"),
    ],
)
def test_a_wrong_seed_file_is_refused_before_any_work(changes, message, tmp_path, capsys):
    write_study(tmp_path, [new_code_cell("open('worked', 'w')")], **changes)
    before = files()
    assert run(["report", "seeds/s.toml"]) == 2
    assert message in capsys.readouterr().err
    assert files() == before


def test_copies_of_the_notebooks_are_used_and_never_lost(capsys):
    assert run(["notebooks", "lab"]) == run(["notebooks", "lab"]) == 0
    mine = Path("lab/notebooks/comparing-heuristics.ipynb")
    assert read_seed_file("lab/seeds/comparing-heuristics.toml").notebook.path == mine.resolve()
    mine.write_text(json.dumps("edited"))
    Path("lab/seeds/comparing-heuristics.toml").unlink()
    before = files()
    assert run(["notebooks", "lab"]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert files() == before
    assert run(["notebooks", "lab", "--overwrite"]) == 0
    assert "cells" in json.loads(mine.read_text(encoding="utf-8"))
