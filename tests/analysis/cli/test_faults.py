"""Whatever befalls the process, it ends with one plain line and the right status."""

import io
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata

import pytest

from analysis.cli import run, stream
from benchmarks.loopback import ROOT

POSITION = {"cards": "7H 8H 9H KS KC KD 2C 3C 4C 6S JD"}
ROWS = "gin simulate simple simple --hands 5k"
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and POSIX signals")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("CARDLAB_QUIET", "1")


def cardlab(line, before="", stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options):
    """The status and stderr of a process that runs some Python, and then the command."""
    code = f"{before}\nfrom analysis.cli import main; main()"
    command = [sys.executable, "-B", "-c", code, *line.split()]
    done = subprocess.run(command, stdout=stdout, stderr=stderr, text=True, **options)
    return done.returncode, done.stderr


def with_small_files(most_bytes):
    return f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({most_bytes}, {most_bytes}))"


def test_the_version_is_the_installed_one(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"cardlab {metadata.version('cardlab')}\n"


@linux
@pytest.mark.parametrize("line", ["--help", "gin rules --json", ROWS])
def test_a_stdout_that_is_full_or_closed(line):
    reading, writing = os.pipe()
    os.close(reading)
    with open("/dev/full", "w") as full, open(writing, "w") as unread:
        outcomes = {
            "no space left on device": cardlab(line, stdout=full),
            "stdout is closed": cardlab(line, preexec_fn=lambda: os.close(1)),
        }
        assert cardlab(line, stdout=unread) == (141, "")  # as after `head`
    for cause, outcome in outcomes.items():
        assert outcome == (1, f"cardlab: cannot write the output: {cause}\n")


@linux
def test_a_stderr_that_is_full_or_closed_changes_no_status():
    with open("/dev/full", "w") as full:
        assert cardlab("gin nonsense", stderr=full)[0] == 2
    assert cardlab("--version", preexec_fn=lambda: os.close(2))[0] == 0


@linux
def test_a_disk_that_fills_leaves_no_draft(tmp_path):
    outcome = cardlab(f"{ROWS} --out rows.parquet", with_small_files(20_000))
    assert outcome == (1, "cardlab: cannot write 'rows.parquet': file too large\n")
    assert not list(tmp_path.iterdir())


@linux
def test_a_disk_that_is_full_while_compiling_costs_only_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("CARDLAB_QUIET")
    status, said = cardlab(
        "rinjonas hand JH JD AH 9H AS TS 7S KC QC TD --trumps H", with_small_files(100)
    )
    assert status == 0
    assert [line for line in said.splitlines() if not line.startswith("Compiling")] == [
        "The compiled code could not be kept for later runs: file too large."
    ]
    assert not list(tmp_path.rglob("*.nbc"))


ON_IMPORT = """
import signal, sys
def stop():
    signal.raise_signal({signal})
def disguised():
    try:
        stop()
    except KeyboardInterrupt:
        raise ImportError("as an extension module would") from None
class dropped:
    __del__ = lambda self: stop()
sys.addaudithook(lambda event, about: event == "import" and about[0] == "{module}" and {how}())
"""


@linux
@pytest.mark.parametrize(
    ("module", "how", "number"),
    [
        ("typer", "stop", signal.SIGINT),
        ("numpy", "disguised", signal.SIGINT),
        ("numba", "dropped", signal.SIGINT),
        ("pyarrow._parquet", "stop", signal.SIGTERM),
        ("pyarrow._parquet", "stop", getattr(signal, "SIGHUP", None)),
    ],
)
def test_ctrl_c_during_start_up(module, how, number, tmp_path):
    before = ON_IMPORT.format(module=module, how=how, signal=int(number))
    before += "signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    assert cardlab(f"{ROWS} --out rows.parquet", before) == (130, "cardlab: stopped\n")
    assert not list(tmp_path.iterdir())


def test_numba_cannot_be_switched_off(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    for line in ("gin rules", "rinjonas compare simple random"):
        status, said = cardlab(line)
        assert (status, said.count("\n")) == (2, 1)
        assert said.startswith("cardlab: NUMBA_DISABLE_JIT is set")


@pytest.fixture
def streamed(monkeypatch, capsys):
    def answers(lines, *options, status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        assert run(["gin", "decide", "random", "--stream", *options]) == status
        return list(map(json.loads, capsys.readouterr().out.splitlines()))

    return answers


def test_a_streamed_line_has_a_limit(streamed, monkeypatch):
    line, most = json.dumps(POSITION), stream.MAX_LINE_BYTES
    answers = streamed([line.ljust(most), line.ljust(most + 1), line.ljust(3 * most), line])
    too_long = "the line is too long; the limit is 1,000,000 bytes a line"
    assert [each.get("error") for each in answers] == [None, too_long, too_long, None]
    monkeypatch.setattr(stream, "MAX_LINE_BYTES", 100)
    assert len(streamed([" " * most, line], status=2)) == 1


def test_each_streamed_line_has_its_own_chance_which_the_seed_repeats(streamed):
    lines = [json.dumps(POSITION)] * 20 + [json.dumps(POSITION | {"seed": 5})]
    answers = streamed(lines, "--seed", "5")
    assert len({each["move"] for each in answers}) > 3
    assert answers[0] == answers[-1]
    assert answers[0]["seed"] == 5
    assert streamed(lines, "--seed", "5") == answers
    assert streamed(lines[:1], "--seed", str(answers[7]["seed"])) == [answers[7]]


def test_a_stream_is_answered_before_it_waits_for_more():
    command = [sys.executable, "-m", "analysis", "gin", "decide", "simple", "--stream"]
    line, pipes = json.dumps(POSITION) + "\n", dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as program, ThreadPoolExecutor(1) as reader:
        try:
            for piece, lines in ((line, 1), (2 * line + line[:9], 2), (line[9:], 1)):
                print(piece, end="", file=program.stdin, flush=True)
                for _ in range(lines):
                    answer = reader.submit(program.stdout.readline).result(timeout=300)
                    assert json.loads(answer)["move"] == "discard JD and knock"
        finally:
            program.kill()
