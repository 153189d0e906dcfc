"""Runs a page's examples in order, in the current folder, as a reader would."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

from analysis.cli import run
from tests import ROOT
from tests.manual.pages import verb_of

SIZES = {"--matches": 200, "--hands": 200, "--moves": 200, "--positions": 20, "--minutes": 0.005}
SMALL = {
    **dict.fromkeys(("compare", "sweep", "tournament"), "--matches 200"),
    **dict.fromkeys(("advise", "review", "luck"), "--worlds 5"),
    "check": "--matches 2",
}
# Away from a terminal, text is always 80 columns wide. These could make a pipe pass for one.
_NO_TERMINAL = {"TTY_COMPATIBLE": "0", "FORCE_COLOR": ""}


def _shrunk(words):
    """The same command at a size that a quick test can afford."""
    verb = verb_of(words)
    sized = [at for at, word in enumerate(words) if word in SIZES]
    if not sized:
        return [*words, *SMALL.get(verb, "").split()]
    (at,) = sized
    size = SIZES[words[at]]
    return [*words[: at + 1], str(2 * size if verb == "resume" else size), *words[at + 2 :]]


def _printed(work, *arguments):
    """Rows are written as bytes, so a StringIO would not do."""
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with patch.dict(os.environ, _NO_TERMINAL), redirect_stdout(out):
        status = work(*arguments)
    assert not status, arguments
    return out.buffer.getvalue().decode()


def _first_line(words):
    """Of a command that runs until it is stopped."""
    assert {"--no-browser", "--folder"} <= set(words), "a test must leave the user's games alone"
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    command = [sys.executable, "-m", "analysis", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | paths) as process:
        try:
            return process.stdout.readline().decode()
        finally:
            process.kill()


def run_commands(page_examples):
    """Each example with its last command's output. Only one whose output is shown runs as is."""
    for example in page_examples:
        if example.file:
            Path(example.file).write_text(example.code, encoding="utf-8")
        for words in example.commands:
            if verb_of(words) == "play":
                output = _first_line(words)
            else:
                output = _printed(run, _shrunk(words) if example.shown is None else words)
            assert output, words
        if example.commands:
            yield example, output


def run_python(page_examples):
    """Each example with its output."""
    for example in page_examples:
        if example.is_program:
            yield example, _printed(exec, example.code, {"__name__": "__main__"})
