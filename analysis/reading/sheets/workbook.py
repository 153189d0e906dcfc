"""Tables in xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from analysis.errors import InputError, quoted, unknown
from analysis.reading.sheets import table as limits
from analysis.reading.sheets.cells import column_letters
from analysis.reading.sheets.formulas import summing, unworked
from analysis.reading.sheets.read_table import header_row, read_table
from analysis.reading.sheets.table import MAX_COLUMNS, MAX_ROWS, Layout, Line, ScoreTable, lines_of
from analysis.reading.sheets.words import SUMS, words

MAX_UNPACKED_BYTES = 5_000_000
MAX_WORKSHEETS = 100
_SUMMARY = SUMS | {"summary", "standings"}
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>\s*<(?!/)')
_TO_RECALCULATE = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_NO_VALUE = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)\s*</(?:\w+:)?c>")


def _check_size(source: str, data: bytes) -> None:
    """Before openpyxl sees the file, as it would take seconds to reach these limits."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile unpacks no more than the size that a part declares.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise limits.too_large(source, MAX_UNPACKED_BYTES, "bytes, unpacked")
        sheets = [name for name in archive.namelist() if re.search(r"worksheets/[^/]+xml$", name)]
        if len(sheets) > MAX_WORKSHEETS:
            raise limits.too_large(source, MAX_WORKSHEETS, "worksheets")
        last = column_letters(MAX_COLUMNS - 1).encode()
        for name in sheets:
            with archive.open(name) as part:
                cells = _FILLED_CELL.findall(part.read(MAX_UNPACKED_BYTES))
            if any(int(row) > MAX_ROWS for _, row in cells):
                raise limits.too_large(source, MAX_ROWS, "rows")
            if any((len(each), each) > (len(last), last) for each in dict(cells)):
                raise limits.too_large(source, MAX_COLUMNS, "columns")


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
    rows, formulas = [], {}
    for cells, texts in zip(_cells(saved, False), _cells(written, False), strict=True):
        rows.append([cell.value for cell in cells])
        for place, (cell, text) in enumerate(zip(cells, texts, strict=True)):
            if cell.value is not None and cell.font.strike:
                raise InputError(f"{source}: {cell.coordinate} is struck out; restore or delete it")
            if text.data_type == "f":
                value = "" if cell.value is None and cell.data_type != "n" else cell.value
                formulas[len(rows), place] = str(getattr(text.value, "text", text.value)), value
    for row, place in unworked(formulas, from_a_program):
        rows[row - 1][place] = formulas[row, place][0]
    marks = summing(formulas)
    return [line._replace(formulas=marks.get(line.number, {})) for line in lines_of(source, rows)]


def _read(source: str, data: bytes, layout: Layout, wanted: str | None) -> ScoreTable:
    _check_size(source, data)
    from openpyxl import load_workbook  # slow to import

    written = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    saved = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    tops = {}
    for sheet in saved.worksheets:
        is_wanted = sheet.title.casefold() == (wanted or "").casefold()
        if is_wanted or (wanted is None and sheet.sheet_state == "visible"):
            rows = islice(_cells(sheet, True), 2 * limits.HEADER_WITHIN_ROWS)
            tops[sheet.title] = lines_of(f"{source}, worksheet {quoted(sheet.title)}", rows)
    if not tops:
        raise unknown("worksheet", wanted, saved.sheetnames)
    detailed = [title for title in tops if _SUMMARY.isdisjoint(words(title))]
    headed = [title for title, top in tops.items() if header_row(top, layout)]
    titles = [title for title in headed if title in detailed] or headed
    if len(titles) > 1:
        listed = quoted(", ".join(titles))
        raise InputError(f"{source} has scores in the worksheets {listed}; choose with --worksheet")
    title = max(titles or tops, key=lambda each: len(tops[each]))
    lines = _lines(source, saved[title], written[title], _is_from_a_program(data))
    others = [line for other in detailed if other != title for line in tops[other]]
    table = read_table(source, lines, layout, None, *others)
    if unused := [quoted(other) for other in tops if tops[other] and other != title]:
        table.remarks.append(f"Worksheets not used: {', '.join(unused)}.")
    return table


def read_workbook(source: str, data: bytes, layout: Layout, worksheet: str | None) -> ScoreTable:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions
            return _read(source, data, layout, worksheet)
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part raises
        raise InputError(f"{source} is damaged or no xlsx file; save it as xlsx or CSV") from None
