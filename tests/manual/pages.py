"""The examples on the manual's pages, each with the output that is shown below it."""

import re
import shlex
from typing import NamedTuple

from tests import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
_FENCES = re.compile(
    r'^```(?P<language>\w+)(?: title="(?P<file>[\w.]+)")?\n(?P<code>.*?)^```\n'
    r"(?:\n```text\n(?P<shown>.*?)^```$)?",
    re.DOTALL | re.MULTILINE,
)


class Example(NamedTuple):
    language: str
    file: str | None
    """The name under which the reader is to save it."""
    code: str
    shown: str | None
    """A `text` block right below: what the code, or its last command, prints."""
    span: tuple[int, int]
    """Of that block's lines in the page."""

    @property
    def is_program(self):
        return self.language == "python" and not self.file

    @property
    def commands(self):
        """Without the word `cardlab`, and without those that need a cluster.

        A `shell` fence is for commands that do not end, and counts only if its output is shown.
        """
        if self.language not in ("sh", "console", *["shell"] * (self.shown is not None)):
            return []
        lines = self.code.replace("\\\n", "").splitlines()
        words = [shlex.split(line.removeprefix("$ "), comments=True) for line in lines]
        return [each[1:] for each in words if each[:1] == ["cardlab"] and "--scheduler" not in each]


def page(name):
    return (DOCS / name).read_text("utf-8")


def examples(path):
    found = _FENCES.finditer(path.read_text("utf-8"))
    return [Example(*each.groups(), each.span("shown")) for each in found]


def verb_of(command):
    return command[1] if command[0] in ("gin", "rinjonas") else command[0]
