"""Commands for the user to paste, in the shell of this machine."""

import re
import shlex
import subprocess
import sys
import textwrap
from collections.abc import Iterable

from analysis.blocks import Unbroken
from analysis.output.text import TEXT_WIDTH

_ROOM = TEXT_WIDTH - 8  # for quotes and a backslash
_BARE_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def _quoted_for_windows(word: str) -> str:
    """Double quotes, which are all that cmd and PowerShell share."""
    escaped = subprocess.list2cmdline([f" {word}"])
    return word if _BARE_ON_WINDOWS.fullmatch(word) else f'"{escaped[2:]}'


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def wrapped(command: str) -> list[str]:
    """In lines that a shell joins again. Those of Windows agree on no way to, so it gets one."""
    if sys.platform == "win32":
        return [Unbroken(command)]
    lines = [""]
    for word in shlex.split(command):
        for piece in map(shlex.quote, textwrap.wrap(word, _ROOM, drop_whitespace=False)):
            if len(lines[-1] + piece) > _ROOM:
                lines[-1:] = lines[-1] + "\\", ""
            lines[-1] += piece
        lines[-1] += " "
    return lines
