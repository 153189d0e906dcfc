"""Telling what kind of thing a sheet was given as."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from analysis.errors import InputError, quoted
from analysis.output.files import PathLike, cause
from analysis.output.progress import notice
from analysis.reading.sheets.delimited import read_delimited
from analysis.reading.sheets.table import MAX_FILE_BYTES, MAX_ROWS, Layout, Row, Table, too_large
from analysis.reading.sheets.typed import looks_typed, read_entries, read_records
from analysis.reading.sheets.workbook import read_workbook
from analysis.reading.text_files import CODE_PAGES, decoded, read_bytes

SheetLike: TypeAlias = PathLike | Iterable[Any]
"""A file, typed entries, tuples, dicts or a DataFrame."""

_STDIN = "-"
_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"


def _bytes(source: str, path: str) -> bytes:
    if path != _STDIN:
        return read_bytes(path, MAX_FILE_BYTES)
    try:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {source}: {cause(error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise too_large(source, MAX_FILE_BYTES, "bytes")
    return data


def _pages_spelling(players: Sequence[str], data: bytes) -> list[str]:
    """The code pages in which the most of these names appear."""
    texts = {page: data.decode(page, "replace").casefold() for page in CODE_PAGES}
    found = {page: sum(name.casefold() in texts[page] for name in players) for page in texts}
    return [page for page in found if found[page] == max(found.values())]


def _read_file(
    path: str, layout: Layout, encoding: str | None, worksheet: str | None, players: Sequence[str]
) -> Table:
    """By its content, since endings are often wrong."""
    source = "the input" if path == _STDIN else quoted(Path(path).name or path)
    data = _bytes(source, path)
    if data.startswith(_OLD_OR_LOCKED_EXCEL):
        raise InputError(f"{source} is an old xls file or has a password; save it as xlsx or CSV")
    if data.startswith(_ZIP):
        return read_workbook(source, data, layout, worksheet)
    if worksheet is not None:
        raise InputError(f"{source} is no xlsx file, so leave out --worksheet")
    text = decoded(source, data, encoding, "add --encoding", _pages_spelling(players, data))
    return read_delimited(source, text, layout)


def _read_frame(frame: Any, layout: Layout) -> Table:
    if frame.columns.has_duplicates:
        raise InputError("the sheet has two columns of one name; keep one")
    top = frame.head(MAX_ROWS + 1)
    return read_records(top.astype(object).where(top.notna(), None).to_dict("records"), layout)


def read_sheet(
    given: Sequence[SheetLike],
    layout: Layout,
    encoding: str | None,
    worksheet: str | None,
    players: Sequence[str],
) -> list[Row]:
    """Remarks go to stderr, so that a messy file has the very result of a clean one."""
    only: Any = given[0] if len(given) == 1 else None
    if isinstance(only, str) and looks_typed(only) and not os.path.exists(only):
        table = read_entries(given, layout)
    elif isinstance(only, str | os.PathLike):
        table = _read_file(os.fspath(only), layout, encoding, worksheet, players)
    elif hasattr(only, "columns") and hasattr(only, "notna"):
        table = _read_frame(only, layout)
    else:
        is_listed = isinstance(only, Iterable) and not isinstance(only, Mapping)
        table = read_entries(only if is_listed else given, layout)
    for remark in table.remarks:
        notice(remark)
    return table.rows
