"""Every shipped study runs in a real kernel, at its least size, and reads as a report."""

import json
import re

import pytest

from analysis import studies
from analysis.studies.seed_file import read_seed_file
from tests import ROOT

QUICK = "gin-club", "rinjonas-card"
SEED_FILES = sorted((ROOT / "seeds").glob("*.toml"))
NOTEBOOKS = pytest.mark.parametrize(
    "notebook", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem
)


@NOTEBOOKS
def test_a_notebook_is_kept_without_outputs(notebook):
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    assert [cell for cell in cells if cell.get("outputs") or cell.get("execution_count")] == []


def test_each_own_question_takes_at_most_ten_lines():
    notebook = json.loads((ROOT / "notebooks/your-own-question.ipynb").read_text(encoding="utf-8"))
    _, *answers, _ = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    assert len(answers) == 6
    assert max(map(len, answers)) <= 10


def test_each_notebook_has_a_seed_file():
    used = {read_seed_file(each).notebook.path for each in SEED_FILES}
    assert used == {each.resolve() for each in (ROOT / "notebooks").glob("*.ipynb")}


@pytest.mark.parametrize(
    "seed_file",
    [
        pytest.param(each, id=each.stem, marks=[pytest.mark.verify] * (each.stem not in QUICK))
        for each in SEED_FILES
    ],
)
def test_a_notebook_runs_and_its_report_opens_with_findings(seed_file, tmp_path):
    notebook = read_seed_file(seed_file).notebook
    path = studies.report(seed_file, out=tmp_path / "r.md", size=notebook.least_size)
    if notebook.makes_card:
        assert "### 1. " in path.read_text(encoding="utf-8")
        assert "Finally, " in path.with_suffix(".html").read_text(encoding="utf-8")
        path = tmp_path / "r-evidence.md"
    report = path.read_text(encoding="utf-8")
    sections = re.findall(r"^## (.*)", report, re.MULTILINE)
    assert sections[:2] == ["Findings", "At the card table"]
    assert sections[-2:] == ["Method and limits", "Settings"]
    assert not re.search(r"\bnan\b|Estimate\(|import ", report)
    pictures = re.findall(r"^!\[.*\]\((.*)\)", report, re.MULTILINE)
    assert pictures
    assert all((tmp_path / each).is_file() for each in pictures)
