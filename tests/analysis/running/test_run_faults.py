"""What can go wrong with a kept run gives a clear message or a repair, and loses no work."""

import errno
import json
import os
import shutil
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from analysis import gin
from analysis.cli import run as cardlab
from analysis.errors import CardlabError, InputError, StrategyError
from analysis.experiments import evolution, match_rows
from analysis.kept_runs import load, resume
from analysis.rows import rows_job
from analysis.running.kept import fingerprint
from analysis.running.kept.folder import claimed
from tests.analysis.running.kept_runs import (
    RULES,
    assert_same,
    contents,
    ctrl_c_after,
    parts,
    play,
    watching,
)

MINE = """
from analysis import gin

LIMIT = 4
LATE = {"after": [0]}

def rarely(view):
    return view.turns > 90 + LATE["after"][0]

@gin.replaces("knock", base="simple", python=True)
def patient(view, extra=0):
    return view.deadwood <= LIMIT + extra or rarely(view)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Every chunk becomes a part."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CARDLAB_QUIET", raising=False)
    monkeypatch.setattr(match_rows, "_ROWS_PER_PART", 1)
    monkeypatch.setattr(rows_job, "_ROWS_PER_PART", 1)
    return Path("night")


def refused(folder, message, call):
    before = contents(folder)
    with pytest.raises(InputError, match=message):
        call()
    assert contents(folder) == before


def truncate(path):
    path.write_bytes(path.read_bytes()[:-9])


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("case", ["gin-compare", "gin-sweep", "gin-tune", "gin-simulate"])
@pytest.mark.parametrize(("harm", "place"), [(truncate, 1), (flip_a_bit, 0), (Path.unlink, -1)])
def test_a_damaged_or_missing_part_is_played_again(case, harm, place, folder, capsys):
    whole = play(case, run=folder)
    whole, rows = whole.frame if case == "gin-simulate" else whole, pd.read_parquet(folder)
    victim = parts(folder)[place]
    lost = len(pd.read_parquet(victim))
    harm(victim)
    others = {path: path.read_bytes() for path in parts(folder) if path != victim}
    assert load(folder).partial
    with watching() as played:
        assert_same(resume(folder), whole)
    assert "playing them again" in capsys.readouterr().err
    assert case == "gin-simulate" or len(played) == lost
    assert all(path.read_bytes() == data for path, data in others.items())
    pd.testing.assert_frame_equal(pd.read_parquet(folder), rows)


@pytest.mark.parametrize("room", [0, 1, 3])
def test_a_full_disk_stops_the_run_and_keeps_its_parts(room, folder, monkeypatch):
    files = []

    def fill_up(descriptor):
        files.append(descriptor)
        if len(files) > room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(CardlabError, match="no space") as error:  # noqa: PT012
        patch.setattr(os, "fsync", fill_up)
        play("gin-compare", run=folder)
    assert ("cardlab resume night" in str(error.value)) == folder.exists() == bool(room)
    assert not room or len(contents(folder)) == room
    assert_same(play("gin-compare", run=folder), play("gin-compare"))


def test_a_folder_in_use_is_refused_but_can_be_read(folder):
    first = play("gin-compare", run=folder)
    with claimed(folder):
        refused(folder, "another process", lambda: resume(folder, matches=800))
        assert_same(load(folder), first)


def test_a_folder_of_other_files_is_left_alone(folder):
    folder.mkdir()
    (folder / "thesis.txt").write_text("precious")
    refused(
        folder, "holds other files, such as 'thesis.txt'", lambda: play("gin-compare", run=folder)
    )
    refused(folder, "is a file", lambda: play("gin-compare", run=folder / "thesis.txt"))
    refused(folder, "holds no run", lambda: resume(folder))
    refused(folder, "no folder", lambda: load(folder / "absent"))
    refused(folder, "name of a folder", lambda: play("gin-compare", run=""))
    assert os.listdir(folder) == ["thesis.txt"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2.*upgrade"),
        (lambda text: text.replace('"target": 30', '"target": 31'), "damaged or was edited"),
        (lambda text: text[:-20], "damaged"),
        (lambda text: "[]", "damaged"),
    ],
)
def test_a_newer_or_damaged_manifest_is_refused(edit, message, folder):
    play("gin-compare", run=folder)
    manifest = folder / "_manifest.json"
    manifest.write_text(edit(manifest.read_text()))
    for call in (load, resume, lambda run: play("gin-compare", run=run)):
        refused(folder, message, lambda call=call: call(folder))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 12}, "seed '11', not '12'"),
        ({"rules": "eaai"}, "rules 'eaai:target=30', not 'eaai'"),
        ({"until": "decided"}, "until"),
        ({"matches": 10}, "cannot shrink"),
    ],
)
def test_other_settings_are_refused(options, message, folder):
    play("gin-compare", run=folder)
    refused(folder, message, lambda: play("gin-compare", run=folder, **options))
    refused(folder, "verb 'compare', not 'sweep'", lambda: play("gin-sweep", run=folder))


def test_a_part_of_another_run_is_refused(folder):
    play("gin-compare", run=folder)
    play("gin-compare", seed=12, run="other")
    own, foreign = parts(folder)[0], parts(Path("other"))[0]
    shutil.copy(foreign, folder)
    refused(folder, "overlap", lambda: resume(folder))
    own.unlink()
    for call in (load, resume):
        refused(folder, "not played with the settings", lambda call=call: call(folder))


def test_a_changed_engine_or_search_is_refused(folder, monkeypatch):
    first = play("gin-tune", run=folder)
    with monkeypatch.context() as patch:
        patch.setattr(fingerprint, "SEED", 1)
        refused(folder, "the engine plays differently", lambda: resume(folder, matches=2_000))
    monkeypatch.setattr(evolution, "_SMALLEST_STEP", 0.29)
    began = f"other steps.*began with cma {metadata.version('cma')} and numpy"
    refused(folder, began, lambda: resume(folder, matches=2_000))
    assert_same(load(folder), first)


def test_a_file_of_strategies_may_move_or_gain_comments_but_not_change(folder):
    mine = Path("mine.py")
    mine.write_text(MINE)
    first = gin.compare("mine.py:patient:extra=1", "simple", matches=20, rules=RULES, run=folder)
    mine.write_text(MINE.replace("> 90", "> 91"))
    refused(folder, "code of the strategy .* has changed", lambda: resume(folder, matches=40))
    mine.write_text("raise SystemExit")
    assert_same(load(folder), first)
    mine.unlink()
    refused(folder, "is gone.*--strategy FILE.py:patient", lambda: resume(folder, matches=40))
    Path("moved.py").write_text(MINE.replace("LIMIT = 4", "# Patience.\nLIMIT = 4"))
    assert cardlab(["resume", "night", "--matches", "40", "--strategy", "moved.py:patient"]) == 0
    plain = gin.compare(
        "moved.py:patient:extra=1", "simple", matches=40, rules=RULES, seed=first.seed
    )
    assert load(folder).metrics == plain.metrics


def test_a_notebooks_strategy_is_given_again_and_must_play_alike(folder):
    limits = SimpleNamespace(knock=4)

    @gin.replaces("knock", base="simple", python=True)
    def patient(view):
        return view.deadwood <= limits.knock

    with ctrl_c_after(1):
        gin.compare(patient, "simple", matches=60, seed=1, run=folder)
    refused(folder, r"notebook.*strategies=\[patient\]", lambda: resume(folder))
    refused(folder, "no strategy called 'random'", lambda: resume(folder, strategies="random"))
    assert_same(
        resume(folder, strategies=[patient]), gin.compare(patient, "simple", matches=60, seed=1)
    )
    limits.knock = 0
    refused(folder, "plays differently", lambda: resume(folder, matches=80, strategies=patient))


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("    return view.d", '    """Waits."""\n    # Why not?\n    return  view.d', True),
        ("LIMIT = 4", "LIMIT = 4\nUNUSED = 1", True),
        ("LIMIT = 4", "LIMIT = 5", False),
        ("extra=0", "extra=1", False),
        ("<=", "<", False),
        ("[0]}", "[1]}", False),
        ("view.turns", "view.stock", False),
    ],
)
def test_the_digest_of_code_follows_helpers_and_constants(old, new, same, folder):
    def digest(source):
        Path("mine.py").write_text(source)
        return fingerprint.code_of(gin.strategy("mine.py:patient"))

    assert (digest(MINE) == digest(MINE.replace(old, new))) == same


def test_what_a_strategy_notes_in_play_is_no_change_of_its_code(folder):
    seen = []

    @gin.replaces("knock", base="simple", python=True)
    def diarist(view):
        seen.append(int(view.deadwood))
        return True

    gin.compare(diarist, "simple", matches=4, run=folder)
    assert seen
    assert resume(folder, matches=8, strategies=diarist).matches == 8


def test_a_strategy_that_fails_at_once_leaves_no_folder(folder):
    Path("mine.py").write_text(MINE.replace("view.turns > 90", "1 / 0"))
    with pytest.raises(StrategyError, match="ZeroDivisionError"):
        gin.compare("mine.py:patient", "simple", run=folder)
    assert not folder.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_that_an_editor_saved_unchanged_still_opens(encoding, folder):
    first, manifest = play("gin-compare", run=folder), folder / "_manifest.json"
    text = json.dumps(json.loads(manifest.read_text()), indent=4)
    manifest.write_text(text, encoding, newline="\r\n")
    assert_same(load(folder), first)


def test_the_manifest_holds_all_that_was_asked(folder):
    result = play("gin-compare", run=folder).to_dict()
    manifest = json.loads((folder / "_manifest.json").read_text())
    assert (manifest["format"], manifest["seed"], manifest["finished"]) == (1, result["seed"], True)
    assert manifest["rules"]["values"] | {"name": RULES} == result["rules"]
    values = [each["values"] for each in manifest["strategies"]]
    assert values == [each["parameters"] for each in result["strategies"]]
