"""Parquet parts. A name says what one covers, and its checksum, so none needs listing elsewhere."""

import os
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from analysis.errors import InputError, quoted
from analysis.output.files import cause
from analysis.running.kept.folder import keep_file

_NAME = re.compile(r"(.+)-(\d{13})-(\d{13})-([0-9a-f]{8})\.parquet", re.ASCII)
_KEY = b"cardlab"


class Part(NamedTuple):
    first: int
    stop: int
    checksum: int
    path: Path


def list_parts(folder: Path) -> defaultdict[str, list[Part]]:
    """By series, in order."""
    parts = defaultdict[str, list[Part]](list)
    for found in filter(None, map(_NAME.fullmatch, sorted(os.listdir(folder)))):
        name, series, first, stop, checksum = found[0], *found.groups()
        parts[series].append(Part(int(first), int(stop), int(checksum, 16), folder / name))
    for one, other in (pair for each in parts.values() for pair in pairwise(each)):
        if other.first < one.stop:
            raise InputError(
                f"the parts {one.path.name} and {other.path.name} in {quoted(folder)} overlap; "
                "move away the one that was copied in"
            )
    return parts


def write_part(
    folder: Path,
    series: str,
    first: int,
    stop: int,
    key: str,
    tables: Iterator[Any],
    encoding: Callable[[Any], dict[str, Any]],
) -> None:
    table, sink = next(tables), pa.BufferOutputStream()
    notes = {**(table.schema.metadata or {}), _KEY: f"{key} {first} {stop}"}
    schema = table.schema.with_metadata(notes)
    with pq.ParquetWriter(sink, schema, **encoding(schema)) as writer:
        writer.write_table(table)
        for table in tables:
            writer.write_table(table)
    data = sink.getvalue()
    keep_file(folder / f"{series}-{first:013}-{stop:013}-{zlib.crc32(data):08x}.parquet", data)


def read_part(part: Part, key: str) -> Any | None:
    """An open Parquet file, or None if the part is damaged."""
    try:
        data = part.path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot read {quoted(part.path)}: {cause(error)}") from None
    if not data or zlib.crc32(data) != part.checksum:
        return None
    file = pq.ParquetFile(pa.BufferReader(data))
    if (file.metadata.metadata or {}).get(_KEY) != f"{key} {part.first} {part.stop}".encode():
        raise InputError(
            f"the part {part.path.name} was not played with the settings of the run in "
            f"{quoted(part.path.parent)}; move it away"
        )
    return file
