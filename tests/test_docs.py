"""The manual's examples run and print what it shows, and it names all that users can reach."""

import re
from collections import Counter
from inspect import signature

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.gin.game import GIN
from analysis.gin.rows import columns as gin_rows
from analysis.reading.read_position import position_options
from analysis.rinjonas.game import RINJONAS
from analysis.rinjonas.rows import columns as rinjonas_rows
from simcore.records import layout
from tests import ROOT
from tests.manual.excerpts import GAP, is_excerpt, refreshed
from tests.manual.pages import PAGES, examples, verb_of
from tests.manual.running import run_commands, run_python

GAMES = pytest.mark.parametrize(("game", "module"), [(GIN, gin), (RINJONAS, rinjonas)], ids=str)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def code_words(text):
    return {word for code in re.findall(r"`([^`\n]+)`", text) for word in re.findall(r"\w+", code)}


def pages_with(wanted):
    having = [path for path in PAGES if any(map(wanted, examples(path)))]
    return pytest.mark.parametrize("path", having, ids=lambda path: path.name)


def assert_shown_truly(outputs):
    for example, output in outputs:
        if example.shown is not None and not is_excerpt(example.shown, output):
            now = refreshed(example.shown, output)
            pytest.fail(f"{example.code}prints this, which `make manual` would show:\n{now}")


def shown_examples():
    return [each for path in PAGES for each in examples(path) if each.shown is not None]


@pages_with(lambda example: example.language == "python")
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
    assert [each.code for each in shown if not (each.commands or each.language == "python")] == []
    commands = Counter(" ".join(words) for each in shown for words in each.commands)
    assert [command for command, times in commands.items() if times > 1] == []


def test_a_text_block_that_follows_no_example_is_no_output():
    """One that drifted away from its command would go unchecked."""
    loose = [each.code for path in PAGES for each in examples(path) if each.language == "text"]
    records_and_layers = ("game ", "cli/ ")
    assert [code for code in loose if not code.startswith(records_and_layers)] == []


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\(([^):#]*)#?([^):]*)\)", path.read_text(encoding="utf-8"))
    targets = [(path.parent / file if file else path, heading) for file, heading in links]
    assert [file for file, _ in targets if not file.exists()] == []
    assert [(file, at) for file, at in targets if at and at not in anchors(file)] == []


def test_no_word_is_in_a_glossary_twice():
    of_the_code = page("architecture.md").partition("## Words of the code")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| \*\*(.*?)\*\* \|", page("glossary.md") + of_the_code, re.MULTILINE)
    words = Counter(word for row in rows for word in row.split(", "))
    assert {"deadwood", "bower", "kernel"} <= set(words)
    assert [word for word, times in words.items() if times > 1] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [path.name for path in PAGES[1:] if f"docs/{path.name}" not in readme] == []


@GAMES
def test_public_names_rules_and_views_are_documented(game, module):
    authors = code_words(page("own-strategies.md") + page("moves.md"))
    assert set(module.__all__) <= authors | code_words(page("python.md"))
    assert set(layout(game.engine.view).names) - authors <= {"rng", "settings"}
    assert set(game.rule_fields) <= code_words(page(f"{game.name}-rules.md"))


@pytest.mark.parametrize(
    "kind", [gin_rows.HANDS, gin_rows.MATCHES, rinjonas_rows.DEALS, rinjonas_rows.MATCHES]
)
def test_columns_are_documented(kind):
    documented = re.findall(r"\| `(\w+?)(?:_N)?` \| \w+ \| (.*) \|", page("simulate.md"))
    assert {(column.name, column.meaning) for column in kind.columns} <= set(documented)


@GAMES
def test_the_terms_of_moves_are_documented(game, module):
    for row in module.columns().frame.query("column != 'rules' and column != 'seed'").itertuples():
        helper = row.in_a_strategy.replace(f"{game.name}.", "")
        line = rf"\| `{row.column}` \|.*\| {re.escape(row.meaning)} \|.*{re.escape(helper)}"
        assert row.column.startswith("strategy_") or re.search(line, page("moves.md")), row.column


@GAMES
def test_the_keys_of_decide_are_documented(game, module):
    record = module.replay(*["simple"] * game.seats, seed=1).to_dict()
    answer = module.decide("simple", record=record, move="0:3").to_dict()
    asked = {*position_options(game), *signature(module.decide).parameters} - {"strategy", "known"}
    assert asked | answer.keys() <= code_words(page("decide.md"))
