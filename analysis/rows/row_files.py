"""Writing tables to Parquet or CSV as they come, so that memory stays level."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from analysis.errors import InputError, quoted
from analysis.output.files import PathLike, drafting

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


STDOUT = "-"
CSV, PARQUET = ".csv", ".parquet"
_ROW_GROUP, _BATCH = 100_000, 16_384


def kind_of(out: PathLike) -> str:
    suffix = CSV if out == STDOUT else Path(out).suffix.lower()
    if suffix not in (CSV, PARQUET):
        raise InputError(f"cannot write {quoted(out)}: its name must end in {PARQUET} or {CSV}")
    return suffix


def destination(out: PathLike, overwrite: bool) -> AbstractContextManager[Any]:
    return nullcontext(sys.stdout.buffer) if out == STDOUT else drafting(out, overwrite)


def _row_groups(tables: Iterable[Any]) -> Iterator[Any]:
    waiting: list[Any] = []
    for table in tables:
        waiting.append(table)
        if sum(map(len, waiting)) >= _ROW_GROUP:
            yield pa.concat_tables(waiting)
            waiting = []
    if waiting:
        yield pa.concat_tables(waiting)


def _spreadsheet_text(text: str) -> str:
    """Keeps a spreadsheet from running a CSV cell as a formula."""
    return "'" + text if text.startswith(_FORMULA_STARTS) else text


def _for_spreadsheet(table: Any) -> Any:
    """Names that users chose are in columns of categories."""
    for place, column in enumerate(table.schema):
        if pa.types.is_dictionary(column.type):
            values = table[place].combine_chunks()
            words = pa.array(map(_spreadsheet_text, values.dictionary.to_pylist()), pa.string())
            safe = pa.DictionaryArray.from_arrays(values.indices, words)
            table = table.set_column(place, column, safe)
    return table


def write(tables: Iterator[Any], sink: Any, kind: str) -> None:
    from pyarrow import csv, parquet  # slow to import, and most commands write no rows

    if (first := next(tables, None)) is None:
        return
    tables = chain([first], tables)
    if kind == PARQUET:
        # Sets of cards seldom repeat, and have no useful order.
        plain = [each.name for each in first.schema if not pa.types.is_large_string(each.type)]
        writer = parquet.ParquetWriter(
            sink,
            first.schema,
            use_dictionary=plain,
            write_statistics=plain,
            write_batch_size=_BATCH,
        )
        tables = _row_groups(tables)
    else:
        writer, tables = csv.CSVWriter(sink, first.schema), map(_for_spreadsheet, tables)
    with writer:
        for table in tables:
            writer.write_table(table)
