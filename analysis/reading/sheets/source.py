"""Telling what kind of thing a sheet was given as."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from analysis.errors import InputError, quoted
from analysis.output.files import PathLike
from analysis.reading.sheets.delimited import read_delimited
from analysis.reading.sheets.table import MAX_FILE_BYTES, MAX_ROWS, Layout, ScoreTable
from analysis.reading.sheets.typed import looks_typed, read_entries, read_grid
from analysis.reading.sheets.workbook import read_workbook
from analysis.reading.text_files import CODE_PAGES, decoded, read_bytes

SheetLike: TypeAlias = PathLike | Iterable[Any]
"""A file, typed entries, tuples, dicts or a DataFrame."""

_STDIN = "-"
_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"


def _pages_spelling(players: Sequence[str], data: bytes) -> list[str]:
    """The code pages in which the most of these names appear."""
    texts = {page: data.decode(page, "replace").casefold() for page in CODE_PAGES}
    found = {page: sum(name.casefold() in texts[page] for name in players) for page in texts}
    return [page for page in found if found[page] == max(found.values())]


def _read_file(
    path: str, layout: Layout, encoding: str | None, worksheet: str | None, known: Sequence[str]
) -> ScoreTable:
    """By its content, since endings are often wrong."""
    source = "the input" if path == _STDIN else quoted(Path(path).name or path)
    data = read_bytes(sys.stdin.buffer if path == _STDIN else path, MAX_FILE_BYTES)
    if data.startswith(_OLD_OR_LOCKED_EXCEL):
        raise InputError(f"{source} is an old xls file or has a password; save it as xlsx or CSV")
    if data.startswith(_ZIP):
        return read_workbook(source, data, layout, worksheet)
    if worksheet is not None:
        raise InputError(f"{source} is no xlsx file, so leave out --worksheet")
    text = decoded(source, data, encoding, "add --encoding", _pages_spelling(known, data))
    return read_delimited(source, text, layout)


def _read_frame(frame: Any, layout: Layout) -> ScoreTable:
    top = frame.head(MAX_ROWS + 1)
    if any(top.index.names) or top.index.inferred_type in ("string", "mixed-integer"):
        top = top.reset_index(allow_duplicates=True)  # it holds names, numbers or labels
    header = [" ".join(map(str, key)) if isinstance(key, tuple) else key for key in top.columns]
    header = ["" if str(title).startswith("Unnamed: ") else title for title in header]
    rows = top.astype(object).where(top.notna(), None).to_numpy().tolist()
    return read_grid([header, *rows], layout)


def read_sheet(
    given: Sequence[SheetLike],
    layout: Layout,
    encoding: str | None,
    worksheet: str | None,
    *known: str,
) -> ScoreTable:
    """Any name that is `known` helps to tell a code page."""
    only: Any = given[0] if len(given) == 1 else None
    if isinstance(only, str) and looks_typed(only) and not os.path.exists(only):
        return read_entries(given, layout)
    if isinstance(only, str | os.PathLike):
        return _read_file(os.fspath(only), layout, encoding, worksheet, known)
    if hasattr(only, "columns") and hasattr(only, "notna"):
        return _read_frame(only, layout)
    is_listed = isinstance(only, Iterable) and not isinstance(only, Mapping)
    return read_entries(only if is_listed else given, layout)
