"""The manual's examples run, and it names all that users can reach."""

import re
import shlex
from inspect import signature
from pathlib import Path

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.gin.game import GIN
from analysis.gin.rows import columns as gin_rows
from analysis.reading.read_position import position_options
from analysis.rinjonas.game import RINJONAS
from analysis.rinjonas.rows import columns as rinjonas_rows
from simcore.records import layout

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SIZES = {"--matches": 200, "--hands": 200, "--moves": 200, "--positions": 20, "--minutes": 0.005}
SMALL = {
    **dict.fromkeys(("compare", "sweep", "tournament"), "--matches 200"),
    **dict.fromkeys(("advise", "review", "luck"), "--worlds 5"),
    "check": "--matches 2",
}
GAMES = pytest.mark.parametrize(("game", "module"), [(GIN, gin), (RINJONAS, rinjonas)], ids=str)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def code_words(text):
    return {word for code in re.findall(r"`([^`\n]+)`", text) for word in re.findall(r"\w+", code)}


def examples(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "path", [path for path in PAGES if examples(path, "python")], ids=lambda path: path.name
)
def test_python_examples_run(path, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in examples(path, "python"):
        if "import pyspiel" in example:
            pytest.importorskip("pyspiel")
        exec(example, {"__name__": "__main__"})
    assert capsys.readouterr().out


def commands(path):
    """A page's `cardlab` commands, but for those that need a cluster."""
    lines = "".join(examples(path, "(?:sh|console)")).splitlines()
    words = [shlex.split(line.removeprefix("$ "), comments=True) for line in lines]
    return [each[1:] for each in words if each[:1] == ["cardlab"] and "--scheduler" not in each]


def shrunk(words):
    """The same command at a size that a quick test can afford."""
    verb = words[1] if words[0] in ("gin", "rinjonas") else words[0]
    sized = [at for at, word in enumerate(words) if word in SIZES]
    if not sized:
        return [*words, *SMALL.get(verb, "").split()]
    (at,) = sized
    size = SIZES[words[at]]
    return [*words[: at + 1], str(2 * size if verb == "resume" else size), *words[at + 2 :]]


@pytest.mark.parametrize("path", list(filter(commands, PAGES)), ids=lambda path: path.name)
def test_commands_run(path, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gambler = examples(ROOT / "docs" / "own-strategies.md", "python")[0].partition("print(")[0]
    Path("mine.py").write_text(gambler, encoding="utf-8")
    Path("evening.csv").write_text("winner,points\nAna,37\nBo,16\n", encoding="utf-8")
    for words in commands(path):
        assert run(shrunk(words)) == 0, words
        assert capsys.readouterr().out


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\(([^):#]+)[#)]", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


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
