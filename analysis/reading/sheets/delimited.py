"""Tables in CSV text, with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from analysis.errors import InputError
from analysis.reading.sheets.header import no_header
from analysis.reading.sheets.read_table import bare_header, header_row, read_table
from analysis.reading.sheets.table import (
    HEADER_WITHIN_ROWS,
    MAX_COLUMNS,
    Layout,
    ScoreTable,
    lines_of,
)
from analysis.reading.sheets.typed import typed_lines

_SEPARATORS, _LONGEST_LINE = ",;\t|", 100_000


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True), [])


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


def _numbers(rows: Sequence[Sequence[str]]) -> int:
    """How many numbers a separator sets apart."""
    return sum(cell.strip().isdigit() for cells in rows if cells[1:] for cell in cells)


def read_delimited(source: str, text: str, layout: Layout) -> ScoreTable:
    """The separator is one that gives a header near the top, and the most numbers below it."""
    if not text.strip():
        raise InputError(f"{source} is empty")
    page = list(islice(io.StringIO(text), 2 * HEADER_WITHIN_ROWS))
    split = {separator: [_split(line, separator) for line in page] for separator in _SEPARATORS}
    separators = sorted(split, key=lambda each: -_numbers(split[each]))
    for separator in separators:
        top = lines_of(source, (cells[:MAX_COLUMNS] for cells in split[separator]))
        if (number := header_row(top, layout)) is not None:
            rest = text[sum(map(len, page[: number - 1])) :]
            titles = [line for line in top if line.number < number]
            lines = lines_of(source, _rows(source, rest, separator, number), number)
            return read_table(source, titles + lines, layout)
    lines = [*typed_lines(source, text, layout)]
    if header := bare_header(lines, layout.typed):
        return read_table(source, lines, layout, header)
    raise no_header(source, lines_of(source, split[separators[0]]), layout)
