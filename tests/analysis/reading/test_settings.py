"""Rules, strategies and sizes, as typed and as stored."""

import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.reading.sizes import read_size
from analysis.studies.seed_file import read_seed_file


@pytest.mark.parametrize(
    "size", [10**6, 1e6, "1000000", "1_000_000", "1,000,000", "1e6", "1M", "1000k"]
)
def test_sizes(size):
    assert read_size("matches", size) == 10**6


@pytest.mark.parametrize(
    "size", [0, -5, "1.5", "1,5", "1.000", "", "many", True, float("nan"), "1e30"]
)
def test_bad_sizes(size):
    with pytest.raises(InputError, match="matches"):
        read_size("matches", size)


def test_every_way_to_give_rules_agrees(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('base = "classic"\ncolumns = 5\nstrict_count = true\n')
    expected = gin.rules("classic", columns=5, strict_count=True)
    assert (expected["undercut_bonus"], expected["columns"]) == (10, 5)
    mapping = {"base": "classic", "columns": 5, "strict_count": True}
    for given in (expected.name, "Classic: columns=5, strict_count=yes", file, mapping):
        assert gin.rules(given).values == expected.values
    assert gin.rules(expected.to_dict()).to_dict() == expected.to_dict()
    assert gin.rules(f"{file}:columns=2")["columns"] == 2
    assert rinjonas.rules("ten_low=true").name == "rinjonas:ten_low=true"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_from_notepad(tmp_path, encoding):
    file = tmp_path / "mine.toml"
    file.write_bytes('name = "Žilvinas"\r\nbase = "heuristic"\r\nknock_at = 3\r\n'.encode(encoding))
    strategy = gin.strategy(file)
    assert (strategy.name, strategy["knock_at"]) == ("Žilvinas", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colums = 5", "did you mean 'columns'"),
        ("columns = 2.5", "whole number"),
        ("columns = true", "must be a number"),
        ("", "is empty"),
        ("columns = ", "not valid TOML"),
        ("format = 2", "reads format 1"),
        ('game = "rinjonas"', "is for the game"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 1_000_001, "larger than the limit"),
    ],
    ids=lambda text: text[:16],
)
def test_bad_rules_files_are_refused_by_name(tmp_path, text, message):
    file = tmp_path / "house.toml"
    file.write_text(text)
    with pytest.raises(InputError, match=message) as raised:
        gin.rules(file)
    assert "house.toml" in str(raised.value)


def test_names_stay_text_in_pages_and_terminals(tmp_path):
    file = tmp_path / "odd.toml"
    file.write_text('name = "<script>[red]$x$\\u001b[2J"\nbase = "simple"\n')
    strategy = gin.strategy(file)
    assert "<script>[red]$x$\\x1b[2J" in repr(strategy)
    assert "&lt;script&gt;[red]" in strategy._repr_html_()


@pytest.mark.parametrize(
    ("rules", "variant"),
    [
        ("ace_high=true", "a high ace"),
        ("standard:aces-high=1", "a high ace"),
        ("round-the-corner", "a high ace"),
        ({"hand_size": 11}, "a deal of another size"),
        ("jokers=2", "play with jokers or wild cards"),
        ("decks=2", "play with another pack"),
        ("players=3", "play with another number of players"),
    ],
)
def test_rules_of_another_variant_are_told_so(rules, variant):
    with pytest.raises(InputError, match=f"{variant} is a variant that cardlab does not play"):
        gin.rules(rules)


def test_a_quoted_format_and_a_game_in_capitals(tmp_path):
    (tmp_path / "house.toml").write_text('format = "1"\ngame = "Gin"\ncolumns = 5')
    assert gin.rules(tmp_path / "house.toml")["columns"] == 5


def test_a_notebook_whose_name_no_file_could_have(tmp_path):
    (tmp_path / "seed.toml").write_text(f'notebook = "{"я" * 200}"', "utf-8")
    with pytest.raises(InputError, match="unknown notebook"):
        read_seed_file(tmp_path / "seed.toml")
