"""Entries typed on the command line, or given in Python."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from analysis.errors import InputError, quoted
from analysis.reading.sheets import table as limits
from analysis.reading.sheets.cells import NUMERIC, cell_text
from analysis.reading.sheets.dates import DATE
from analysis.reading.sheets.labels import label
from analysis.reading.sheets.read_table import read_table
from analysis.reading.sheets.table import Entry, Layout, Line, Row, ScoreTable, lines_of, too_large

_SOURCE = "the sheet"
_ENTRY = re.compile(r"([^:=,;\n]+)[:=] *([^\s,;]*)[\s,;]*")
# A name may end in a number, as in "Player 1 37", so the last number before a word counts.
_SPACE_FOR_COLON = re.compile(r"(?<=[^\s,;])(?: [-–])? +(?=\d+(?:[,;\n]| +[^\d ]| *$))")
_HAS_POINTS = re.compile(r"[:=](?![/\\])| \d+\s*$")
_FILE_ENDING = re.compile(r"\.(csv|tsv|txt|xlsx?|ods)\b", re.IGNORECASE)


def looks_typed(text: str) -> bool:
    return bool(_HAS_POINTS.search(text)) and not _FILE_ENDING.search(text)


def _wanted(layout: Layout) -> str:
    name, points, *more = (part.upper() for part in layout.typed)
    form = f"{name}:{points}" + "".join(f"[:{part}" for part in more) + "]" * len(more)
    return f"give one CSV or xlsx file, or entries as {form}"


def _split(text: str, layout: Layout) -> Iterator[list[str]]:
    if len(text) > limits.MAX_FILE_BYTES:
        raise too_large(_SOURCE, limits.MAX_FILE_BYTES, "characters")
    if ":" not in text and "=" not in text:
        text = _SPACE_FOR_COLON.sub(":", text)
    text, at = text.strip(), 0
    while at < len(text):
        found = _ENTRY.match(text, at)
        # Without this, "evening.csv Ana:37" would be a win of someone with a long name.
        if not found or _FILE_ENDING.search(found[1]):
            raise InputError(f"cannot read {quoted(text[at:])}; {_wanted(layout)}")
        yield [found[1], *found[2].split(":")]
        at = found.end()


def typed_lines(source: str, text: str, layout: Layout) -> Iterator[Line]:
    """A file of entries has a line for each. Any other line is one cell."""
    has_colons = bool(re.search(r"[^\d ] ?[:=] ?\d{1,3}(?![\d./-])", text))
    number = 1
    for line in lines_of(source, ([each] for each in text.split("\n"))):
        entries, said = [], re.sub(rf"^(?:[-*•]|{number}[.)]) +", "", line.cells[0])
        if (re.search("[:=]", said) or not has_colons) and not DATE.search(said):
            with suppress(InputError):
                entries = [[*map(cell_text, parts)] for parts in _split(said, layout)]
        is_sums = entries[1:] and " " in entries[0][0] and label(entries[0][0])  # Total Ana:7 Bo:3
        is_entries = entries and not is_sums and all(NUMERIC.match(each[1]) for each in entries)
        number += bool(is_entries)
        yield from (line._replace(cells=parts) for parts in entries) if is_entries else [line]


def read_grid(rows: Iterable[Sequence[object]], layout: Layout) -> ScoreTable:
    """A header, and rows that are counted from 1."""
    return read_table(_SOURCE, lines_of(_SOURCE, rows, 0), layout)


def _records(records: Sequence[Mapping[Any, object]]) -> Iterator[Sequence[object]]:
    header = list(dict.fromkeys(chain.from_iterable(records)))
    if len(header) > limits.MAX_COLUMNS:
        raise too_large(_SOURCE, limits.MAX_COLUMNS, "columns")
    yield header
    yield from ([record.get(key) for key in header] for record in records)


def read_entries(entries: Iterable[Any], layout: Layout) -> ScoreTable:
    """Texts, tuples or dicts."""
    given = list(islice(entries, len(layout.typed) * limits.MAX_ROWS + 1))
    if given and all(isinstance(entry, Mapping) for entry in given):
        return read_grid(_records(given), layout)
    if all(isinstance(entry, str) for entry in given):
        given = list(islice(_split(" ".join(given), layout), limits.MAX_ROWS + 1))
    if len(given) > limits.MAX_ROWS:
        raise too_large(_SOURCE, limits.MAX_ROWS, "rows")
    if not given:
        raise InputError(_wanted(layout))
    table = ScoreTable()
    for number, entry in enumerate(given, 1):
        parts = list(entry) if isinstance(entry, Iterable) and not isinstance(entry, str) else []
        if not 0 < len(parts) <= len(layout.typed):
            raise InputError(f"entry {number}: cannot read {quoted(entry)}; {_wanted(layout)}")
        cells = dict(zip(layout.typed, map(cell_text, parts), strict=False))
        table.entries.append(Entry([Row(f"entry {number}", cells)]))
    return table
