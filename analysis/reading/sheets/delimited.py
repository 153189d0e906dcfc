"""Tables in CSV text, with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from analysis.errors import InputError
from analysis.reading.sheets.entries import read_table
from analysis.reading.sheets.header import listing_line, no_header
from analysis.reading.sheets.player_columns import across, players_header
from analysis.reading.sheets.table import (
    HEADER_WITHIN_ROWS,
    MAX_COLUMNS,
    Layout,
    Line,
    Table,
    lines_of,
    too_large,
)

_SEPARATORS = ",;\t|"


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _rows(source: str, text: str, separator: str, first: int) -> Iterator[list[str]]:
    # Strict, or a quote left open would swallow the rows below it. Spaces after one are no harm.
    text = re.sub(f'" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = first
    try:
        for cells in reader:
            yield cells
            number += 1
    except csv.Error as error:
        reason = "a cell is too long" if "limit" in str(error) else "its quotes do not pair up"
        raise InputError(f"{source}, row {number}: {reason}") from None


def _headers(
    tops: dict[str, list[Line]], layout: Layout, named: Sequence[str]
) -> Iterator[tuple[str, int]]:
    """Separators that give a header, the plainest first, and its row."""
    for find in (listing_line, across):
        for separator, top in tops.items():
            if (at := find(top, layout)) is not None:
                yield separator, top[at].number
    for separator, top in tops.items():
        if header := players_header(top, layout, named):
            yield separator, header.lines[0].number


def read_delimited(source: str, text: str, layout: Layout, named: Sequence[str]) -> Table:
    """The separator is the one with which some line near the top reads as the header."""
    if not text.strip():
        raise InputError(f"{source} is empty")
    page = list(islice(io.StringIO(text), 2 * HEADER_WITHIN_ROWS))
    split = {separator: [_split(line, separator) for line in page] for separator in _SEPARATORS}
    tops = {
        separator: lines_of(source, (cells[:MAX_COLUMNS] for cells in rows))
        for separator, rows in split.items()
    }
    for separator, number in _headers(tops, layout, named):
        rest = text[sum(map(len, page[: number - 1])) :]
        titles = [line for line in tops[separator] if line.number < number]
        lines = lines_of(source, _rows(source, rest, separator, number), number)
        return read_table(source, titles + lines, layout, named)
    if any(any(cells[MAX_COLUMNS:]) for rows in split.values() for cells in rows):
        raise too_large(source, MAX_COLUMNS, "columns")
    raise no_header(source, (line for top in tops.values() for line in top), layout)
