"""Getting at a record's text or data, within the limits."""

import json
from collections.abc import Mapping
from typing import Any, NoReturn

from analysis.errors import InputError, quoted
from analysis.output.files import PathLike
from analysis.reading.text_files import read_text

MAX_BYTES = 10_000_000
MAX_LINES = 200_000
"""Of the text form."""
MAX_VALUES = 1_000_000
"""Of JSON."""
MAX_ENTRIES = 10_000
"""In one list, so enough for the longest match that the rules allow."""
MAX_NESTING = 12

_TOO_DEEP = f"the record is nested deeper than the limit of {MAX_NESTING} levels"
_LONGEST_NUMBER = 64  # bits

JSON, TEXT = ENDINGS = ".json", ".txt"


def is_the_text(source: object) -> bool:
    """Whether this is a record itself, rather than the name of a file."""
    return isinstance(source, str) and ("\n" in source or source.startswith('{"'))


def text_of(source: PathLike, encoding: str | None) -> str:
    if not is_the_text(source):
        return read_text(source, MAX_BYTES, encoding, "add --encoding")
    text = str(source).removeprefix("\ufeff")
    if len(text) > MAX_BYTES:
        raise InputError(f"the record is larger than the limit of {MAX_BYTES:,} characters")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def require_plain(data: object) -> None:
    """Only what JSON can hold, and not too deep, so that any part can be quoted and compared."""
    level = [data]
    for _ in range(MAX_NESTING + 1):
        inside: list[object] = []
        for each in {id(each): each for each in level}.values():
            if isinstance(each, int) and each.bit_length() > _LONGEST_NUMBER:
                raise InputError("the record has a number that is far too large")
            if isinstance(each, list | tuple | dict) and len(each) > MAX_ENTRIES:
                raise InputError(f"a list is longer than the limit of {MAX_ENTRIES:,} entries")
            if isinstance(each, list | tuple):
                inside += each
            elif isinstance(each, Mapping):
                inside += each.values()
            elif not isinstance(each, str | int | float | None):
                raise InputError(f"a record holds only plain data, not {type(each).__name__}")
        if not (level := inside):
            return
    raise InputError(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the key {quoted(key)} is given twice")
        found[key] = value
    return found


def _no_number(word: str) -> NoReturn:
    raise InputError(f"{word} is no number")


def read_json(text: str) -> Any:
    if sum(map(text.count, ",[{")) >= MAX_VALUES:
        raise InputError(f"the record has more than the limit of {MAX_VALUES:,} values")
    try:
        return json.loads(text, object_pairs_hook=_object, parse_constant=_no_number)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"this is not valid JSON: {error}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
