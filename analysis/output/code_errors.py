"""Short messages about users' code, in place of tracebacks through numba."""

import dis
import linecache
import re
import traceback
from collections.abc import Collection
from pathlib import Path
from types import CodeType

from analysis.errors import StrategyError, unknown

_LONGEST = 160
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_PLACE = re.compile(r'File "(.+?)", line (\d+):')
_REWORDINGS = (
    (
        r"Untyped global name '(\w+)'",
        "compiled code cannot use {0}; if it is a function of yours, mark it @numba.njit",
    ),
    (r"Unknown attribute '(\w+)' of type Module", "{0} is unknown, or not for compiled code"),
    (r"Unknown attribute '(\w+)' of type (\w+)", "a value of type {1} has no {0}"),
    (r"Invalid use of getiter with parameters \(int", "loop over a set of cards with each(cards)"),
    (
        r"No implementation of function Function\(<[\w -]*?(\w+)(?: at \w+)?>\) found for "
        r"signature:\s+>>> \w+\((?!.*Record)(.*)\)",
        "{0} cannot be used with ({1})",
    ),
)


def _place(file: str, line: int | None) -> str:
    source = linecache.getline(file, line or 0).strip()
    return f"{Path(file).name}, line {line}" + (f" ({source[:_LONGEST]})" if source else "")


def describe_failure(error: BaseException, file: str) -> str:
    """An exception, placed at the last line that it passed in the user's file."""
    if isinstance(error, SyntaxError):
        return f"{_place(error.filename or file, error.lineno)}: {error.msg}"
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == file]
    kind = "" if isinstance(error, StrategyError) else type(error).__name__
    what = f"{kind}: {' '.join(str(error).split())[:_LONGEST]}".strip(": ")
    return f"{_place(file, frames[-1].lineno)}: {what}" if frames else what


def _reason(message: str) -> str:
    for pattern, wording in _REWORDINGS:
        if found := re.search(pattern, message):
            return wording.format(*found.groups())
    lines = (line.strip() for line in message.splitlines())
    return next((line for line in lines if line and not line.startswith("Failed in")), "")


def _first_use(name: str, code: CodeType) -> str:
    uses = (each.positions for each in dis.get_instructions(code) if each.argval == name)
    return _place(code.co_filename, next((use.lineno for use in uses if use), code.co_firstlineno))


def describe_compile_error(error: Exception, code: CodeType, fields: Collection[str]) -> str:
    message, file = _COLOURS.sub("", str(error)), code.co_filename
    # For these two numba gives no place, and plain Python would fail as well.
    if isinstance(error, KeyError):
        return f"{_first_use(error.args[0], code)}: {unknown('field', error.args[0], fields)}"
    if found := re.search(r"name '(\w+)' is not defined", message):
        return f"{_first_use(found[1], code)}: {found[1]} is not defined"
    lines = [int(line) for at, line in _PLACE.findall(message) if Path(at).name == Path(file).name]
    where = f"{_place(file, lines[0])}: " if lines else ""
    if found := re.search(r"in \w+\(\), .* must be .*", message):  # a helper's own words
        return f"{where}{found[0][:_LONGEST]}"
    return f"{where}{_reason(message)[:_LONGEST]} (python=True runs plain Python, more slowly)"
