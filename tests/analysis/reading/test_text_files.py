"""Records and settings are decoded as sheets are."""

from pathlib import Path

import pytest

from analysis import gin
from analysis.cli import run

RECORD = """players Žydrūnė, Šarūnas
Šarūnas deals
Žydrūnė holds 7H 8H 9H KS KC 2C 3C 4C 6S QD
upcard 5D
Žydrūnė takes 5D
"""


@pytest.fixture(autouse=True)
def _loud(monkeypatch, tmp_path):
    monkeypatch.delenv("CARDLAB_QUIET", raising=False)
    monkeypatch.chdir(tmp_path)


def test_a_record_in_a_code_page_is_read_and_the_guess_is_named(capsys):
    Path("friday.txt").write_text(RECORD, "cp1257")
    assert gin.replay(record="friday.txt").to_dict()["players"] == ["Žydrūnė", "Šarūnas"]
    assert "'friday.txt' is not UTF-8, and was read as cp1257" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command",
    [
        "replay --record friday.txt",
        "review friday.txt --worlds 2 --player Žydrūnė",
        "advise --record friday.txt --worlds 2",
        "decide simple --record friday.txt",
    ],
)
def test_a_records_encoding_can_be_named(command, capsys):
    Path("friday.txt").write_text(RECORD, "iso8859_13")
    assert run(["gin", *command.split(), "--encoding", "iso8859_13"]) == 0
    assert "was read as" not in capsys.readouterr().err
    assert run(["gin", *command.split(), "--encoding", "utf-8"]) == 2
    assert "is not utf-8 text" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_in_any_usual_encoding(encoding, capsys):
    Path("house.toml").write_text('name = "Skatrunde München"\ncolumns = 5\n', encoding)
    assert gin.rules("house.toml").name == "Skatrunde München"
    assert ("save it as UTF-8" in capsys.readouterr().err) == (encoding == "cp1252")


def test_plain_ascii_is_no_guess(capsys):
    Path("house.toml").write_text("columns = 5\n")
    assert gin.rules("house.toml")["columns"] == 5
    assert not capsys.readouterr().err
