"""Installed into a fresh environment, away from the checkout, the main job and a report run."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
COMPARE = "rinjonas compare expert simple --matches 6k --seed 1 --json --report page.html"


def call(folder, *command):
    clean = {key: text for key, text in os.environ.items() if key != "PYTHONPATH"}
    clean.pop("CARDLAB_QUIET", None)
    done = subprocess.run(command, cwd=folder, env=clean, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def wheel(folder):
    """Built from a copy, so that nothing stale in the checkout can get in."""
    source = folder / "source"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info", "node_modules")
    shutil.copytree(ROOT, source, ignore=left_out)
    call(folder, sys.executable, *PIP, "wheel", "--no-deps", source)
    shutil.rmtree(source)
    (built,) = folder.glob("cardlab-*.whl")
    return built


@pytest.mark.parametrize(
    "package",
    [
        pytest.param(wheel, marks=pytest.mark.wheel),
        pytest.param(lambda _: f"git+{ROOT.as_uri()}", marks=pytest.mark.verify, id="git"),
    ],
)
def test_an_installed_cardlab_works(tmp_path, package):
    call(tmp_path, sys.executable, "-m", "venv", "fresh")
    python, cardlab = (tmp_path / "fresh" / "bin" / name for name in ("python", "cardlab"))
    call(tmp_path, python, *PIP, "install", package(tmp_path))

    first, second = (call(tmp_path, cardlab, *COMPARE.split(), "--overwrite") for _ in range(2))
    assert json.loads(first.stdout)["metrics"]["cents"]["low"] > 0
    assert first.stdout == second.stdout
    assert "Compiling" in first.stderr
    assert "Compiling" not in second.stderr
    assert "<html" in (tmp_path / "page.html").read_text(encoding="utf-8")

    eleven = "QS QH QD 9C 6S 6H 6D 4C 3D 2S AH"
    assert "discard 9C" in call(tmp_path, cardlab, "gin", "advise", eleven, "--worlds", "99").stdout

    call(tmp_path, cardlab, "notebooks", "lab")
    assert (tmp_path / "lab/seeds/strategies/gin_card.py").is_file()
    study = ("lab/seeds/hollywood.toml", "--size", "1k", "--out", "study.html")
    call(tmp_path, cardlab, "report", *study)
    assert "data:image/" in (tmp_path / "study.html").read_text(encoding="utf-8")
