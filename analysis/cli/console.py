"""The console: its streams may lack a sign, be closed or be full, and its shell expand no star."""

import codecs
import os
import sys
import unicodedata
from contextlib import suppress
from glob import glob

_PLAINLY = "cardlab.plainly"
_SIGNS = {"±": "+-", "♣": "C", "♦": "D", "♥": "H", "♠": "S"}


def _plain(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore")
    return _SIGNS.get(letter) or (bare or letter.encode("ascii", "backslashreplace")).decode()


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """For a console that lacks a sign. An escape before a figure would read as part of it."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def open_streams() -> bool:
    """Says whether there is a stdout. A command can do without the other two."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    codecs.register_error(_PLAINLY, _plainly)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.reconfigure(errors=_PLAINLY)  # type: ignore[union-attr]
    return sys.stdout is not None


def expanded(words: list[str]) -> list[str]:
    """The files for each star, where no shell has listed them. An option's value stays one word."""
    return [
        file
        for before, word in zip(["", *words], words, strict=False)
        for file in (sorted(glob(word)) if "*" in word and before[:1] != "-" else []) or [word]
    ]


def say(message: str) -> None:
    line = "".join(each if each.isprintable() else " " for each in message)
    with suppress(OSError):
        print(f"cardlab: {line}", file=sys.stderr, flush=True)


def flush_streams() -> None:
    """What cannot be written is dropped, or Python would try again as it ends, and complain."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
