"""`--report`, and how cards, sheets and users' text look in HTML and Markdown."""

import html
import json
import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from analysis import gin, rinjonas
from analysis.blocks import Grid, Heading, Lines
from analysis.cli import run
from analysis.errors import InputError
from analysis.output.markdown import as_markdown

HOSTILE = "<script>a|b</script> $x$ *y* [z](u) &amp;"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDLAB_QUIET", "1")


def text_of(page):
    return html.unescape(re.sub("<[^>]*>", "", page))


def rerun(capsys):
    page = Path("r.html").read_text(encoding="utf-8")
    assert page.count('src="data:image/png') == 1
    assert "http:" not in page
    capsys.readouterr()
    assert run([*shlex.split(text_of(re.search("<pre>(.*)</pre>", page)[1]))[1:], "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    "command",
    [
        "gin compare heuristic simple --matches 40 --rules eaai",
        "rinjonas tournament random simple heuristic --matches 60",
        "rinjonas sweep heuristic make_void=0,9 --against simple --against random --matches 90",
    ],
)
def test_a_page_gives_the_command_that_repeats_it_with_the_drawn_seed(command, capsys):
    assert run([*command.split(), "--report", "r.html", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == rerun(capsys)


def test_python_objects_become_a_command(capsys):
    player, rules = rinjonas.strategy("heuristic", bank_points=0.5), rinjonas.rules(ten_low=True)
    tuned = rinjonas.tune(
        player, parameters={"make_void": (0, 9)}, rules=rules, matches=3000, report="r.html"
    )
    assert rerun(capsys)["tuned"] == tuned.to_dict()["tuned"]
    axis, options = {"knock_at": range(2)}, {"rules": {"columns": 1}, "matches": 40}
    swept = gin.sweep("heuristic", axis, **options, report="r.html", overwrite=True)
    assert rerun(capsys) == swept.to_dict()


def test_a_position_given_as_lists_becomes_a_command(capsys):
    known = {"discards": ["2D", "3D"], "their_discards": ["?", "5S"], "turn": 4, "sheet": "me:9"}
    cards = ["7H", "8H", "9H", "KS", "KC", "QC", "4D", "4C", "9S", "2S", "AD"]
    advice = gin.advise(cards, **known, rollouts="simple", worlds=8, report="r.html")
    assert rerun(capsys) == advice.to_dict()


@pytest.mark.parametrize(
    ("path", "message"),
    [("old.html", "--overwrite"), ("r.txt", "end in .html"), ("none/r.html", "does not exist")],
)
def test_a_bad_path_is_refused_before_the_work(path, message):
    Path("old.html").write_text("kept")
    with pytest.raises(InputError, match=message):
        gin.compare("simple", "simple", matches="1000b", report=path)
    assert [each.read_text() for each in Path().iterdir()] == ["kept"]


def test_a_failed_verb_leaves_the_old_page():
    Path("old.html").write_text("kept")
    with pytest.raises(InputError, match="unknown strategy"):
        gin.compare("simple", "nobody", report="old.html", overwrite=True)
    assert [each.read_text() for each in Path().iterdir()] == ["kept"]


def test_a_name_stays_text_in_a_page():
    Path("s.toml").write_text(f"name = '{HOSTILE}'\nbase = 'simple'")
    gin.compare("s.toml", "simple", matches=20, report="r.html")
    page = Path("r.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert HOSTILE in text_of(re.search("<h1>.*</h1>", page)[0])


@pytest.mark.parametrize("text", [HOSTILE, "1. _a_ #", "- `b` \\", "+2 ~~c~~", "==="])
def test_text_stays_text_in_markdown(text):
    blocks = [Heading(text), text, Lines([text, text]), Grid([text], [[text]])]
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(as_markdown(blocks))
    assert text_of(page).split() == text.split() * 6


def test_cards_are_drawn_but_initials_are_not():
    hand = gin.hand("7H 8H 9H KS KC KD 2C 3C 4C TS")
    assert '<span class="cardlab-card red">7♥</span>' in hand._repr_html_()
    assert "`10♠`" in hand._repr_markdown_()
    assert "♥" not in str(hand)
    assert "♦" not in gin.sheet("JD:20", "AS:10")._repr_html_()


def test_a_gin_sheet_has_running_totals_under_each_column():
    sheet = gin.sheet("A:37", "A:21", "B:16", "A:12")._repr_markdown_()
    assert "| column 1<br>A | column 1<br>B | column 2<br>A |" in sheet
    assert "|  | 37 | 16 | 21 |  | 12 |  |\n|  | 58 |  | 33 |  |  |  |\n|  | 70 |" in sheet
