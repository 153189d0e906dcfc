"""Entries typed on the command line, or given in Python."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from analysis.errors import InputError, quoted
from analysis.reading.sheets.cells import cell_text
from analysis.reading.sheets.read_table import read_table
from analysis.reading.sheets.table import (
    MAX_COLUMNS,
    MAX_FILE_BYTES,
    MAX_ROWS,
    Entry,
    Layout,
    Row,
    Table,
    lines_of,
    too_large,
)

_SOURCE = "the sheet"
_ENTRY = re.compile(r"([^:=,;\n]+)[:=] *([^\s,;]*)[\s,;]*")
# A name may end in a number, as in "Player 1 37", so the last number before a word counts.
_SPACE_FOR_COLON = re.compile(r"(?<=[^\s,;]) +(?=\d+(?:[,;\n]| +[^\d ]| *$))")
_HAS_POINTS = re.compile(r"[:=](?![/\\])| \d+\s*$")
_FILE_ENDING = re.compile(r"\.(csv|tsv|txt|xlsx?|ods)\b", re.IGNORECASE)


def looks_typed(text: str) -> bool:
    return bool(_HAS_POINTS.search(text)) and not _FILE_ENDING.search(text)


def _form(layout: Layout) -> str:
    name, points, *more = (part.upper() for part in layout.typed)
    return f"{name}:{points}" + "".join(f"[:{part}" for part in more) + "]" * len(more)


def _split(text: str, layout: Layout) -> Iterator[list[str]]:
    if len(text) > MAX_FILE_BYTES:
        raise too_large(_SOURCE, MAX_FILE_BYTES, "characters")
    if ":" not in text and "=" not in text:
        text = _SPACE_FOR_COLON.sub(":", text)
    text, at = text.strip(), 0
    while at < len(text):
        found = _ENTRY.match(text, at)
        # Without this, "evening.csv Ana:37" would be a win of someone with a long name.
        if not found or _FILE_ENDING.search(found[1]):
            raise InputError(
                f"cannot read {quoted(text[at:])}; give one file, or entries as {_form(layout)}"
            )
        yield [found[1], *found[2].split(":")]
        at = found.end()


def _row(number: int, entry: object, layout: Layout) -> Row:
    parts = list(entry) if isinstance(entry, Iterable) and not isinstance(entry, str) else []
    if not 0 < len(parts) <= len(layout.typed):
        raise InputError(f"entry {number}: give {_form(layout)}, not {quoted(entry)}")
    return Row(f"entry {number}", dict(zip(layout.typed, map(cell_text, parts), strict=False)))


def read_grid(rows: Iterable[Sequence[object]], layout: Layout, named: Sequence[str]) -> Table:
    """A header, and rows that are counted from 1."""
    return read_table(_SOURCE, lines_of(_SOURCE, rows, 0), layout, named)


def _records(records: Sequence[Mapping[Any, object]]) -> Iterator[Sequence[object]]:
    header = list(dict.fromkeys(chain.from_iterable(records)))
    if len(header) > MAX_COLUMNS:
        raise too_large(_SOURCE, MAX_COLUMNS, "columns")
    yield header
    yield from ([record.get(key) for key in header] for record in records)


def read_entries(entries: Iterable[Any], layout: Layout, named: Sequence[str] = ()) -> Table:
    """Texts, tuples or dicts."""
    given = list(islice(entries, len(layout.typed) * MAX_ROWS + 1))
    if given and all(isinstance(entry, Mapping) for entry in given):
        return read_grid(_records(given), layout, named)
    if all(isinstance(entry, str) for entry in given):
        given = list(islice(_split(" ".join(given), layout), MAX_ROWS + 1))
    if len(given) > MAX_ROWS:
        raise too_large(_SOURCE, MAX_ROWS, "rows")
    if not given:
        raise InputError(f"give a CSV or xlsx file, or entries as {_form(layout)}")
    return Table([Entry([_row(number, each, layout)]) for number, each in enumerate(given, 1)])
