"""The server's guards, and the command and verb that start it."""

import json
import re
import shlex
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from zipfile import ZipFile

import pytest

from analysis import gin
from analysis.cli import run
from tests.analysis.practice.player import EVENING, PATIENCE
from tests.analysis.practice.served import ROOT, Served
from tests.test_installation import wheel

PACKAGE = ROOT / "analysis"


def call(served, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", served.port, timeout=PATIENCE)
    given = {"X-Token": served.token} | {k.replace("_", "-"): v for k, v in headers.items()}
    connection.request(method, path, body, {k: v for k, v in given.items() if v is not None})
    reply = connection.getresponse()
    return reply.status, reply.read().decode()


def send(served, message, **headers):
    body = message if isinstance(message, bytes) else json.dumps(message)
    status, text = call(served, "POST", "/message", body, **headers)
    return status, json.loads(text)


def look(served):
    deadline = time.monotonic() + PATIENCE
    while "busy" in (reply := send(served, {"do": "look"})[1]):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return reply["done"]


def any_move(state):
    return {"do": "move", "at": state["at"], "move": state["asking"]["moves"][0]["move"]}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served("rinjonas", tmp_path_factory.mktemp("games"), "simple", "--seed", "1") as served:
        yield served


@pytest.fixture
def unchanged(served):
    state = look(served)
    record = Path(state["file"]).read_bytes()
    yield state
    assert (look(served), Path(state["file"]).read_bytes()) == (state, record)


def test_it_listens_on_loopback_only(served):
    psutil = pytest.importorskip("psutil")
    sockets = psutil.Process(served.process.pid).net_connections()
    listening = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", served.port)]


@pytest.mark.parametrize(
    ("headers", "words"),
    [
        ({"Host": "cards.example"}, "its own address"),
        ({"Host": "127.0.0.1.cards.example:{port}"}, "its own address"),
        ({"Origin": "http://cards.example"}, "its own page"),
        ({"Origin": "http://127.0.0.1:1"}, "its own page"),
        ({"Origin": "null"}, "its own page"),
        ({"X_Token": None}, "token"),
        ({"X_Token": "gu\xe9ss"}, "token"),
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_and_a_move_without_the_token_are_turned_away(
    served, unchanged, headers, words
):
    headers = {key: value and value.format(port=served.port) for key, value in headers.items()}
    status, reply = send(served, any_move(unchanged), **headers)
    assert status == 403
    assert words in reply["error"]
    assert call(served, "GET", "/", **headers)[0] == (200 if words == "token" else 403)


def test_it_serves_its_own_files_and_no_other(served, unchanged):
    modules = [*PACKAGE.glob("practice/page/*.js"), *PACKAGE.glob("rinjonas/practice/*.js")]
    own = [call(served, "GET", f"/{path.relative_to(PACKAGE).as_posix()}") for path in modules]
    assert own == [(200, path.read_text("utf-8")) for path in modules]
    own += [call(served, "GET", path) for path in ("/", "/table.css")]
    assert {status for status, _ in own} == {200}
    assert not any(served.token in text for _, text in own)
    assert set(re.findall(r"https?://[\w.]+", str(own))) == {"http://www.w3.org"}  # SVG's name
    record = Path(unchanged["file"])
    others = "/practice/server.py", "/practice/page/page.d.ts", "/gin/practice/board.js"
    climbing = "/../server.py", "/%2e%2e/play.py", "/practice/page/../server.py"
    for path in (f"/{record.name}", str(record), "/practice/page/", *others, *climbing):
        assert call(served, "GET", path) == (404, '{"error": "this table has no such page"}')


@pytest.mark.parametrize(
    ("message", "status", "words"),
    [
        (b"", 400, "not valid JSON"),
        (b"\xff\xfe{", 400, "not valid JSON"),
        (b"[" * 5000, 400, "nested"),
        (b'{"do": "look", "pad": "' + b"x" * 3_000_000 + b'"}', 413, "limit of 16,000 bytes"),
        ([], 400, "do: expected some text"),
        ({"do": "dance"}, 400, "unknown action 'dance'"),
        ({"do": "move"}, 400, "'move' is missing"),
        ({"do": "move", "move": 7}, 400, "move: expected some text"),
        ({"do": "move", "move": "play ZZ"}, 400, "'play ZZ' is no legal move"),
        ({"do": "move", "move": "pass", "extra": 1}, 400, "unknown key 'extra'"),
        ({"do": "next"}, 400, "play has not ended"),
        ({"do": "keep"}, 400, "holding no move"),
        ({"do": "steps", "deal": -1}, 400, "a whole number"),
        ({"do": "open", "match": "../../other"}, 400, "unknown match"),
        ({"do": "new", "against": ["mine.py:f"] * 2, "rules": "reunion"}, 400, "unknown strategy"),
        ({"do": "new", "against": ["simple"] * 2, "rules": "mine.toml"}, 400, "unknown rules"),
        (b'{"do": "prefer", "changes": {"limit": -1}}', 400, "limit must be from 0"),
        (b'{"do": "prefer", "changes": {"name": ["Ana"]}}', 400, "a name is one line"),
        ({"do": "solve", "move": "pass"}, 409, "nothing was changed"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_bad_message_changes_nothing_and_gets_a_clear_answer(
    served, unchanged, message, status, words
):
    sent = {"at": unchanged["at"], **message} if isinstance(message, dict) else message
    answered, reply = send(served, sent)
    assert answered == status
    assert words in reply["error"]


def test_a_move_that_is_sent_twice_is_made_once(served):
    move = any_move(look(served))
    _, first = send(served, move)
    status, second = send(served, move)
    assert (status, second["is_stale"]) == (409, True)
    assert look(served) == first["done"]


def test_a_port_in_use_is_no_obstacle(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Served("gin", tmp_path, port=port) as served:
            assert served.port != port
            assert call(served, "GET", "/")[0] == 200


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("gin play expret", "did you mean 'expert'"),
        ("gin play simple --against expert", "needs one opponent, not 2"),
        ("gin play --tutor lots", "limit must be a number"),
        ("gin play --pace 60", "pace must be from 0 to 5"),
        ("gin play --port 70000", "port must be at most"),
        ("gin play --start ZZ", "ZZ"),
        ("gin play --evenings missing.txt", "missing.txt"),
        ("gin play --folder taken", "cannot make the folder"),
        ("gin play --sheet me:70/33 --rules max_hands=2 --port 0", "the match is over"),
    ],
)
def test_bad_options_are_refused_in_one_line(tmp_path, monkeypatch, capsys, options, words):
    monkeypatch.chdir(tmp_path)
    Path("taken").touch()
    folder = [] if "--folder" in options else ["--folder", "games"]
    assert run([*options.split(), "--no-browser", *folder]) == 2
    assert words in capsys.readouterr().err.splitlines()[-1]


def test_the_manuals_commands_open_a_table(tmp_path, monkeypatch):
    tables = []
    monkeypatch.setattr("analysis.practice.server.serve", lambda table, *_: tables.append(table))
    monkeypatch.setattr("platformdirs.user_data_path", lambda _: tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    Path("friday").mkdir()
    Path("friday/first.txt").write_text(EVENING, "utf-8")
    manual = (ROOT / "docs" / "tasks/play.md").read_text("utf-8")
    commands = re.findall(r"^cardlab (.*)", manual, re.MULTILINE)
    assert [run(shlex.split(each, comments=True)) for each in commands] == [0] * len(commands)
    for table in tables:
        while "busy" in (reply := table.answer('{"do": "look"}')):
            time.sleep(0.05)
        assert Path(reply["done"]["file"]).is_relative_to(tmp_path)
    assert len(tables) > 1


@pytest.mark.usefixtures("in_a_notebook")
def test_in_a_notebook_the_table_is_a_widget(tmp_path, monkeypatch):
    widget, replies = gin.play("simple", folder=tmp_path, seed=1), []
    monkeypatch.setattr(widget, "send", replies.append)
    while not replies or "busy" in replies[-1]["reply"]:
        widget._handle_custom_msg({"id": "a", "text": '{"do": "look"}'}, [])
        time.sleep(0.05)
    assert "done" in replies[-1]["reply"], replies[-1]
    assert replies[-1]["reply"]["done"]["names"] == ["You", "simple"]


def test_other_verbs_load_none_of_the_pages_libraries():
    code = "import sys; from analysis import gin; print({'tornado', 'anywidget'} & {*sys.modules})"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n"


@pytest.mark.wheel
def test_the_wheel_has_the_whole_page(tmp_path):
    own = [*PACKAGE.glob("practice/page/*"), *PACKAGE.glob("*/practice/*.js")]
    with ZipFile(wheel(tmp_path)) as built:
        assert {path.relative_to(ROOT).as_posix() for path in own} <= set(built.namelist())
