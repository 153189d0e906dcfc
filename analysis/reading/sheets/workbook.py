"""Tables in xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from analysis.errors import InputError, quoted, unknown
from analysis.reading.sheets.formulas import Formula, summing, unworked
from analysis.reading.sheets.header import no_header
from analysis.reading.sheets.read_table import header_row, read_table
from analysis.reading.sheets.table import (
    HEADER_WITHIN_ROWS,
    MAX_COLUMNS,
    MAX_ROWS,
    Layout,
    Line,
    Table,
    lines_of,
    too_large,
)
from analysis.reading.sheets.words import SUMS, words

MAX_UNPACKED_BYTES = 5_000_000
MAX_WORKSHEETS = 100
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>\s*<(?!/)')
_TO_RECALCULATE = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_NO_VALUE = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)\s*</(?:\w+:)?c>")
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


def _is_from_a_program(data: bytes) -> bool:
    """A spreadsheet stores a value with each formula, and does not ask for them to be redone."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
        return any(_TO_RECALCULATE.search(part) or _NO_VALUE.search(part) for part in parts)


def _lines(source: str, saved: Any, written: Any, from_a_program: bool) -> list[Line]:
    """Saved values, and the formula itself where none was worked out, lest it pass for 0."""
    rows, formulas = [], []
    for cells, texts in zip(_cells(saved, False), _cells(written, False), strict=True):
        rows.append([cell.value for cell in cells])
        for place, (cell, text) in enumerate(zip(cells, texts, strict=True)):
            if text.data_type == "f":
                value = "" if cell.value is None and cell.data_type != "n" else cell.value
                formula = str(getattr(text.value, "text", text.value))
                formulas.append(Formula(len(rows), place, formula, value))
    for each in unworked(formulas, from_a_program):
        rows[each.row - 1][each.place] = each.text
    marks = summing(formulas)
    return [Line(at, cells, marks.get(at, {})) for at, cells, _ in lines_of(source, rows)]


def _worksheets(book: Any, wanted: str | None) -> list[Any]:
    if wanted is None:
        return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    named = [sheet for sheet in book.worksheets if sheet.title.casefold() == wanted.casefold()]
    if not named:
        raise unknown("worksheet", wanted, book.sheetnames)
    return named


def _top(source: str, sheet: Any) -> list[Line]:
    return lines_of(source, islice(_cells(sheet, True), 2 * HEADER_WITHIN_ROWS))


def _read(
    source: str, data: bytes, layout: Layout, worksheet: str | None, named: Sequence[str]
) -> tuple[list[Line], list[str]]:
    """The worksheet with the scores, and the titles of the others that hold anything."""
    _check_size(source, data)
    from openpyxl import load_workbook  # slow to import

    written = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    saved = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    tops = {sheet.title: _top(source, sheet) for sheet in _worksheets(saved, worksheet)}
    titles = [title for title, top in tops.items() if header_row(top, layout, named)]
    titles = [title for title in titles if not _is_summary(title)] or titles
    if not titles and len(filled := [title for title in tops if tops[title]]) == 1:
        titles = filled
    if not titles:
        raise no_header(source, (line for top in tops.values() for line in top), layout)
    if len(titles) > 1:
        listed = quoted(", ".join(titles))
        raise InputError(f"{source} has scores in the worksheets {listed}; choose with --worksheet")
    (title,) = titles
    lines = _lines(source, saved[title], written[title], _is_from_a_program(data))
    return lines, [other for other in tops if tops[other] and other != title]


def _is_summary(title: str) -> bool:
    return bool({*words(title)} & {*SUMS, "summary", "standings"})


def read_workbook(
    source: str, data: bytes, layout: Layout, worksheet: str | None, named: Sequence[str]
) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions
            lines, others = _read(source, data, layout, worksheet, named)
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part raises
        raise InputError(f"{source} is damaged or no xlsx file; save it as xlsx or CSV") from None
    table = read_table(source, lines, layout, named)
    if others:
        table.remarks.append(f"Worksheets not used: {', '.join(map(quoted, others))}.")
    return table
