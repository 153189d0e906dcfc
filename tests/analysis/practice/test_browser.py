"""The page in a real browser: the Chromium on the PATH, driven by Playwright."""

import hashlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from analysis.model.games import verbs_of
from tests.analysis.practice.player import EVENING
from tests.analysis.practice.served import ROOT, Served
from tests.analysis.practice.tab import AT_GIN, PHONE, saved, table
from tests.referee import gin as gin_referee
from tests.referee import rinjonas as rinjonas_referee


@pytest.mark.parametrize(
    ("game", "rules", "device", "referee"),
    [
        ("gin", "target=30,columns=2", {}, gin_referee),
        ("rinjonas", "rinjonas", PHONE, rinjonas_referee),
    ],
    ids=["gin by mouse", "rinjonas by touch on a phone"],
)
def test_a_whole_match(new_tab, tmp_path, game, rules, device, referee):
    tab = new_tab(**device)
    with table(game, tmp_path, "simple", "--seed", "14", "--rules", rules) as served:
        tab.open(served.address)
        promise = tab.page.locator(".proof").inner_text()
        assert "came from" not in tab.page.inner_text("body")
        while tab.state() != "over" or not tab.page.get_by_text("Replay match").count():
            tab.move(touch=bool(device))
        tab.sees("Your luck")
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        record = saved(tmp_path)
        referee.check(record)
        assert verbs_of(game).replay(record=record).to_dict() == record
        result = record["totals"][0] - record["totals"][1] if game == "gin" else record["cents"][0]
        assert re.search(rf" {abs(result):g}\b", tab.page.locator(".ending h2").last.inner_text())

        tab.sees(f"The cards came from seed {record['seed']}")
        assert hashlib.sha256(b"14").hexdigest() in promise
        tab.sees(re.compile(rf"This sitting, 1 match: .*{abs(result):g} .*{abs(result) / 100:.2f}"))
        for width, height in ((844, 390), (800, 600), (1024, 640), (1280, 800), (360, 740)):
            tab.page.set_viewport_size({"width": width, "height": height})
            assert tab.cut_off(".ending p, .felt button, .plate") == []
            if width > 760:
                assert tab.cut_off(".standing, .sitting", ".beside") == []

        tab.press("Step through")
        tab.sees("Step 0 of")
        assert tab.page.locator(".hand .card.back").count() == 0
        tab.press("To the end")
        tab.press("Play it again")
        assert tab.state() == "asking"
        tab.sees("A replay")
        tab.press("Back to the match")
        tab.sees("Replay match")
        assert tab.page.locator(".felt.replay").count() == 0
        tab.press("Progress")
        tab.page.wait_for_selector(".chart .unaided")
        assert tab.cut_off(".matches td", ".matches") == []


def test_the_tutor_holds_a_bad_move_which_then_becomes_a_drill(new_tab, tmp_path):
    tab = new_tab()
    with table("gin", tmp_path, *AT_GIN) as served:
        tab.open(served.address)
        with tab.page.expect_response("**/message"):
            tab.page.get_by_role("switch").check()
        tab.press("8 of hearts")
        tab.press("Discard 8")
        assert tab.state() == "held"
        note = tab.page.locator(".holding").inner_text()
        assert re.search(
            r"loses \d+ \(\d+ to \d+\) points.*Better: discard\s+Q.*gin for certain", note, re.S
        )
        tab.press("Take it back")
        assert tab.state() == "asking"
        tab.press("go gin")
        tab.sees("Gin! You score")
        tab.sees("Taken back")

        tab.press("Drills")
        tab.sees("Your own position")
        tab.press("go gin")
        tab.sees("0 still to put right, 1 done")


def test_a_reload_a_second_tab_and_a_killed_server_lose_nothing(new_tab, tmp_path):
    tab, other = new_tab(), new_tab()
    with table("gin", tmp_path, "expert", "--seed", "3") as served:
        tab.open(served.address)
        other.open(served.address)
        while "just drawn" not in str(tab.cards()) or len(saved(tmp_path)["hands"][0]["moves"]) < 4:
            tab.move(touch=False)
            tab.state()
        cards, record = tab.cards(), saved(tmp_path)
        tab.page.reload()
        assert (tab.state(), tab.cards()) == ("asking", cards)

        other.move(touch=False)
        other.sees("nothing was changed")
        assert (other.state(), other.cards(), saved(tmp_path)) == ("asking", cards, record)

        served.kill()
        tab.move(touch=False)
        tab.sees("The table has been closed")
        served.start()
        assert (tab.open(served.address), tab.cards()) == ("asking", cards)

        tab.page.locator("button.card.legal").last.dblclick()
        tab.state()
        moves = saved(tmp_path)["hands"][0]["moves"]
        assert len(moves) == len(record["hands"][0]["moves"]) + 1


def test_the_keyboard_alone_plays_a_deal_and_the_table_says_why_not(new_tab, tmp_path):
    tab, start = new_tab(), "JH AH 9H 7H AS TS 8S TC 7C KD QD 8D"
    options = "--start", start, "--turned", "9H", "--seed", "1"
    with table("rinjonas", tmp_path, *options) as served:
        tab.open(served.address)
        keys = tab.page.keyboard
        for key in ("Home", "Enter"):
            keys.press(key)
        tab.sees("The dealer must keep aces and bowers.")
        for key in ("End", "Enter", "ArrowLeft", "Space", "Enter"):
            keys.press(key)
        assert tab.state() == "asking"
        assert saved(tmp_path)["deals"][0]["discards"] == ["TC", "7C"]
        keys.press("h")
        tab.page.wait_for_selector("button.card.best")
        while tab.state() == "asking":
            keys.press("Enter")
        keys.press("n")
        assert tab.state() == "asking"
        while tab.page.evaluate("document.activeElement.textContent") != "Rules":
            keys.press("Shift+Tab")
        keys.press("Enter")
        tab.sees("the second-best trump")
        keys.press("Escape")
        tab.page.wait_for_selector("dialog", state="detached")
        keys.press("Home")
        assert tab.page.locator("button.card:focus").count() == 1


def test_gin_marks_the_cards_that_can_knock_and_k_knocks_with_the_one_in_focus(new_tab, tmp_path):
    tab, start = new_tab(), "7H 8H 9H KS KC KD 2C 3C 4C 6S 5D"
    with table("gin", tmp_path, "--start", start, "--drawn", "4C", "--seed", "1") as served:
        tab.open(served.address)
        marked = [label for label in tab.cards() if "can knock" in label]
        assert marked == ["5 of diamonds, can knock", "6 of spades, can knock"]
        tab.page.keyboard.press("k")
        tab.sees("Choose the card to discard as you knock.")
        for key in ("End", "k"):
            tab.page.keyboard.press(key)
        tab.sees("You knock with 5")
        assert saved(tmp_path)["hands"][0]["moves"][-1]["discard"] == "6S"


def test_names_are_text_and_a_new_match_is_chosen_on_the_page(new_tab, tmp_path):
    name, rival = "<img src=x onerror=alert(1)>", tmp_path / "rival.toml"
    rival.write_text('name = "<b>Bo</b>"\nbase = "simple"\n', "utf-8")
    (folder := tmp_path / "games").mkdir()
    (folder / "friday.txt").write_text(EVENING.replace("Bo", "<i>Cy</i>"), "utf-8")
    tab = new_tab()
    with table("gin", folder, str(rival), "--name", name) as served:
        tab.open(served.address)
        assert tab.page.locator(".plate strong").all_inner_texts() == ["<b>Bo</b>", name]
        tab.press("Progress")
        tab.sees("which of 'Ana', '<i>Cy</i>' are you?")
        assert tab.page.locator("img, i, .matches b").count() == 0

        tab.press("New match")
        tab.page.get_by_role("combobox", name="Opponent").select_option("heuristic")
        tab.page.get_by_label("Seed").fill("many")
        tab.press("Deal")
        tab.sees("Seed must be a whole number")
        tab.page.get_by_label("Seed").fill("7")
        tab.page.get_by_text("Change the rules").click()
        tab.page.get_by_label("Columns of the score sheet").fill("5")
        tab.press("Deal")
        tab.sees("Game 5")
        record = saved(folder)
        assert (record["seed"], record["players"][1]) == (7, "heuristic")


# The page notes it, since a test that looks now and then can miss a move.
NOTE_WHAT_IS_SAID = """
window.allSaid = new Set();
new MutationObserver(() => allSaid.add(document.querySelector(".said")?.textContent ?? ""))
  .observe(document, { childList: true, subtree: true });
"""


def test_opponents_move_one_by_one_and_the_page_says_that_it_compiles(new_tab, tmp_path):
    """A user's strategy is compiled in every run; this one is until the test lets it finish."""
    go_on, own = tmp_path / "go on", tmp_path / "mine.py"
    own.write_text(
        f"""import os, time
from numba.extending import overload
from analysis import rinjonas

def slowly(): pass

@overload(slowly)
def _():
    while not os.path.exists({str(go_on)!r}):
        time.sleep(0.05)
    return lambda: None

@rinjonas.replaces("lead")
def slow(view):
    slowly()
    return rinjonas.first(view.legal)
""",
        "utf-8",
    )
    tab, options = new_tab(), ("--dealer", "left", "--pace", "1", "--seed", "1")
    with Served("rinjonas", tmp_path / "games", f"{own}:slow", *options) as served:
        tab.page.add_init_script(NOTE_WHAT_IS_SAID)
        tab.page.goto(served.address)
        tab.sees("Compiling")
        go_on.touch()
        tab.page.wait_for_selector('.felt[data-state="asking"]')
        seen = tab.page.evaluate("[...allSaid]")
        for words in ("deals.", "lays aside", "leads"):
            assert any(words in each for each in seen), words


# What anywidget does with a widget, with `toKernel` for the notebook's channel.
SHOW_WIDGET = """async ({ _esm, _css, ...traits }) => {
  document.head.append(Object.assign(document.createElement("style"), { textContent: _css }));
  const widget = await import(URL.createObjectURL(new Blob([_esm], { type: "text/javascript" })));
  let hear;
  const model = {
    get: (name) => traits[name],
    on: (_, listener) => (hear = listener),
    send: (message) => toKernel(message).then(hear),
  };
  await widget.default.render({ model, el: document.body });
}"""


@pytest.mark.parametrize("game", ["gin", "rinjonas"])
@pytest.mark.usefixtures("in_a_notebook")
def test_the_widget_loads_the_same_modules_with_no_server(new_tab, tmp_path, monkeypatch, game):
    widget, replies = verbs_of(game).play("simple", folder=tmp_path, seed=1, pace=0), []
    monkeypatch.setattr(widget, "send", replies.append)

    def to_kernel(message):
        widget._handle_custom_msg(message, [])
        return json.loads(json.dumps(replies.pop()))

    tab = new_tab(offline=True)
    tab.page.expose_function("toKernel", to_kernel)
    tab.page.evaluate(SHOW_WIDGET, widget.get_state(["_esm", "_css", "page"]))
    assert tab.state() == "asking"
    dealt = saved(tmp_path)
    while saved(tmp_path) == dealt:
        tab.move(touch=False)
        tab.state()
    assert tab.page.locator(f".felt.{game} button.card").count() > 0

    tab.page.evaluate("window.toKernel = () => new Promise(() => {}); 0")
    tab.press("Progress")
    tab.sees("The notebook's kernel does not answer")


@pytest.mark.verify
def test_the_same_table_in_jupyterlab(new_tab, tmp_path):
    pytest.importorskip("jupyterlab")
    code = 'from analysis import gin\n\ngin.play("expert", seed=4, pace=0, folder="games")'
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "table.ipynb")
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    own = dict.fromkeys(homes, str(tmp_path / ".jupyter")) | {"PYTHONPATH": str(ROOT)}
    own["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    tab, piped = new_tab(), {"stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | own, **piped) as lab:
        try:
            address = next(filter(None, (re.search(r"http://\S+token=\w+", e) for e in lab.stderr)))
            tab.page.goto(address[0].replace("/lab?", "/lab/tree/table.ipynb?"))
            tab.sees("| Idle")
            tab.page.click(".jp-Cell .cm-content")
            tab.page.keyboard.press("Control+Enter")
            tab.state()
            tab.press("Take")
            tab.state()
            tab.page.keyboard.press("h")
            tab.page.wait_for_selector("button.card.best")
            assert saved(tmp_path / "games")["hands"][0]["moves"][0]["draw"] == "pile"
            tab.page.get_by_role("menuitem", name="Kernel").click()
            tab.page.get_by_text("Shut Down Kernel").click()
            tab.press("Progress")
            tab.sees("The notebook's kernel does not answer")
            tab.errors.clear()  # JupyterLab's own
        finally:
            lab.terminate()
            lab.communicate()
