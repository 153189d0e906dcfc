"""Tables in xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from analysis.errors import InputError, quoted, unknown
from analysis.reading.sheets.table import (
    HEADER_WITHIN_ROWS,
    MAX_COLUMNS,
    MAX_ROWS,
    Layout,
    Line,
    Table,
    is_header,
    no_header,
    read_table,
    too_large,
)

MAX_UNPACKED_BYTES = 5_000_000
MAX_WORKSHEETS = 100
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>\s*<(?!/)')
_LETTERS = 26


def _column_number(letters: bytes) -> int:
    return sum((each - ord("A") + 1) * _LETTERS**at for at, each in enumerate(reversed(letters)))


def _check_size(source: str, data: bytes) -> None:
    """Before openpyxl sees the file, as it would take seconds to reach these limits."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile unpacks no more than the size that a part declares.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large(source, MAX_UNPACKED_BYTES, "bytes, unpacked")
        sheets = [name for name in archive.namelist() if re.search(r"worksheets/[^/]+xml$", name)]
        if len(sheets) > MAX_WORKSHEETS:
            raise too_large(source, MAX_WORKSHEETS, "worksheets")
        for name in sheets:
            with archive.open(name) as part:
                cells = _FILLED_CELL.findall(part.read(MAX_UNPACKED_BYTES))
            if any(int(row) > MAX_ROWS for _, row in cells):
                raise too_large(source, MAX_ROWS, "rows")
            if any(_column_number(letters) > MAX_COLUMNS for letters in dict(cells)):
                raise too_large(source, MAX_COLUMNS, "columns")


def _cells(sheet: Any, values_only: bool) -> Iterator[Any]:
    # Bounds of our own: a file's may be wrong, or reach over a million formatted empty rows.
    return sheet.iter_rows(1, MAX_ROWS + 1, 1, MAX_COLUMNS + 1, values_only=values_only)


def _lines(saved: Any, written: Any) -> Iterator[Line]:
    """Saved values, and the formula itself where none was saved, lest it pass for a blank."""
    rows = zip(_cells(saved, False), _cells(written, True), strict=True)
    for number, (cells, formulas) in enumerate(rows, 1):
        pairs = zip(cells, formulas, strict=True)
        yield number, [f if c.value is None and c.data_type == "n" else c.value for c, f in pairs]


def _worksheets(book: Any, wanted: str | None) -> list[Any]:
    if wanted is None:
        return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    named = [sheet for sheet in book.worksheets if sheet.title.casefold() == wanted.casefold()]
    if not named:
        raise unknown("worksheet", wanted, book.sheetnames)
    return named


def _read(source: str, data: bytes, layout: Layout, worksheet: str | None) -> list[Line]:
    """From the header on."""
    _check_size(source, data)
    from openpyxl import load_workbook  # slow to import

    saved = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    tops = {
        sheet.title: list(islice(_cells(sheet, True), HEADER_WITHIN_ROWS))
        for sheet in _worksheets(saved, worksheet)
    }
    headers = {
        title: above[0]
        for title, top in tops.items()
        if (above := [at for at, cells in enumerate(top) if is_header(cells, layout)])
    }
    if not headers:
        raise no_header(source, (cells for top in tops.values() for cells in top), layout)
    if len(headers) > 1:
        titles = quoted(", ".join(headers))
        raise InputError(f"{source} has scores in the worksheets {titles}; choose with --worksheet")
    written = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    title, rows_above = headers.popitem()
    return list(islice(_lines(saved[title], written[title]), rows_above, None))


def read_workbook(source: str, data: bytes, layout: Layout, worksheet: str | None) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions
            lines = _read(source, data, layout, worksheet)
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part raises
        raise InputError(f"{source} is damaged or no xlsx file; save it as xlsx or CSV") from None
    return read_table(source, lines, layout)
