"""Tables in CSV text, with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from analysis.errors import InputError
from analysis.reading.sheets.table import (
    HEADER_WITHIN_ROWS,
    MAX_COLUMNS,
    Layout,
    Line,
    Table,
    is_header,
    no_header,
    read_table,
    too_large,
)

_SEPARATORS = ",;\t|"


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _lines(source: str, text: str, separator: str, first: int) -> Iterator[Line]:
    # Strict, or a quote left open would swallow the rows below it. Spaces after one are no harm.
    text = re.sub(f'" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = first
    try:
        for cells in reader:
            yield number, cells
            number += 1
    except csv.Error as error:
        reason = "a cell is too long" if "limit" in str(error) else "its quotes do not pair up"
        raise InputError(f"{source}, row {number}: {reason}") from None


def read_delimited(source: str, text: str, layout: Layout) -> Table:
    """The separator is the one with which some line near the top reads as the header."""
    if not text.strip():
        raise InputError(f"{source} is empty")
    page = io.StringIO(text, newline=None)
    top = []
    for number, line in enumerate(islice(page, HEADER_WITHIN_ROWS), 1):
        for separator in _SEPARATORS:
            top.append(_split(line, separator))
            if is_header(top[-1], layout):
                rest = line + page.read()
                return read_table(source, _lines(source, rest, separator, number), layout)
    if any(any(cells[MAX_COLUMNS:]) for cells in top):
        raise too_large(source, MAX_COLUMNS, "columns")
    raise no_header(source, top, layout)
