"""The manual's examples run and print what it shows, and it names all that users can reach."""

import re
from collections import Counter

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.gin.game import GIN
from analysis.rinjonas.game import RINJONAS
from simcore.records import layout
from tests.manual.excerpts import GAP, is_excerpt, refreshed
from tests.manual.pages import DOCS, PAGES, examples, page, verb_of
from tests.manual.reference import MAKERS, MARK, commented_fields, made
from tests.manual.running import run_commands, run_python

GAMES = pytest.mark.parametrize(("game", "module"), [(GIN, gin), (RINJONAS, rinjonas)], ids=str)


def code_words(text):
    return {word for code in re.findall(r"`([^`\n]+)`", text) for word in re.findall(r"\w+", code)}


def pages_with(wanted):
    having = [path for path in PAGES if any(map(wanted, examples(path)))]
    return pytest.mark.parametrize("path", having, ids=lambda path: path.stem)


def assert_shown_truly(outputs):
    for example, output in outputs:
        if example.shown is not None and not is_excerpt(example.shown, output):
            now = refreshed(example.shown, output)
            pytest.fail(f"{example.code}prints this, which `make manual` would show:\n{now}")


def shown_examples():
    return [each for path in PAGES for each in examples(path) if each.shown is not None]


@pages_with(lambda example: example.is_program)
def test_python_examples_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "import pyspiel" in path.read_text("utf-8"):
        pytest.importorskip("pyspiel")
    outputs = list(run_python(examples(path)))
    assert any(output for _, output in outputs)
    assert_shown_truly(outputs)


@pages_with(lambda example: example.commands)
def test_commands_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_shown_truly(run_commands(examples(path)))


@pytest.mark.parametrize("group", [[], ["gin"], ["rinjonas"]], ids=str)
def test_every_verb_has_its_output_shown(group, capsys):
    assert run([*group, "--help"]) == 0
    listed = capsys.readouterr().out.partition("Commands:")[2]
    verbs = set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - {"gin", "rinjonas"}
    assert verbs
    assert verbs - {verb_of(e.commands[-1]) for e in shown_examples() if e.commands} == set()


def test_every_output_says_something_and_is_checked_once():
    shown = shown_examples()
    assert [each.code for each in shown if not each.shown.replace(GAP, "").strip()] == []
    assert [each.code for each in shown if not (each.commands or each.is_program)] == []
    commands = Counter(" ".join(words) for each in shown for words in each.commands)
    assert [command for command, times in commands.items() if times > 1] == []


def test_a_text_block_that_follows_no_example_is_no_output():
    """One that drifted away from its command would go unchecked."""
    texts = [each for path in PAGES for each in examples(path) if each.language == "text"]
    assert [each.code for each in texts if not (each.file or each.code.startswith("cli/ "))] == []


@pytest.mark.parametrize("maker", MAKERS)
def test_the_reference_is_that_of_todays_code(maker):
    if maker.__name__ == "observations":
        pytest.importorskip("pettingzoo")
    path, text = made(maker)
    assert path.read_text("utf-8") == text, "run `make manual`"


def test_the_manual_stays_short():
    written = [text for path in PAGES if MARK not in (text := path.read_text("utf-8"))]
    assert sum(len(text.split()) for text in written) < 22_000


def test_the_contents_list_every_page():
    names = {path.relative_to(DOCS).as_posix() for path in PAGES[1:]} - {"README.md"}
    assert names - set(re.findall(r"\((\S+)\)", page("README.md"))) == set()


@GAMES
def test_every_public_name_and_field_of_a_view_can_be_found(game, module):
    pages = "reference/python.md", "reference/helpers.md", "tasks/own-strategy.md"
    assert set(module.__all__) <= code_words("".join(map(page, pages)))
    told = commented_fields(game, "view", "View")
    assert set(layout(game.engine.view).names) - told.keys() == {"rng", "settings"}


@GAMES
def test_the_keys_of_decide_are_documented(game, module):
    record = module.replay(*["simple"] * game.seats, seed=1).to_dict()
    answer = module.decide("simple", record=record, move="0:3").to_dict()
    assert answer.keys() <= code_words(page("tasks/decide.md"))
