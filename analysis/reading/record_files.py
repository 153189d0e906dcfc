"""Several records at once: as they are listed, or as they lie in a folder."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from glob import glob
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from analysis.errors import InputError, blaming, quoted
from analysis.model.game import Game
from analysis.model.record import Record
from analysis.output.files import PathLike, cause
from analysis.output.result import Result
from analysis.reading.records.read_record import RecordLike, read_record
from analysis.reading.records.source import ENDINGS, is_the_text
from analysis.reading.rules import RulesLike

MOST_RECORDS = 10_000

RecordsLike: TypeAlias = RecordLike | Iterable["RecordsLike"]
"""A record, a folder of them, or a list of either."""

_HIDDEN = (".", "~")  # as systems and editors name their own files
_DEEPEST = 8


def _is_a_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and not is_the_text(source)


def _in_folder(folder: PathLike) -> list[Path]:
    try:
        names = os.listdir(os.path.expanduser(folder))
    except OSError as error:
        raise InputError(f"cannot read {quoted(folder)}: {cause(error)}") from None
    kept = [name for name in names if name.lower().endswith(ENDINGS) and name[0] not in _HIDDEN]
    if not kept:
        raise InputError(f"the folder {quoted(folder)} has no {' or '.join(ENDINGS)} file")
    return [Path(folder, name) for name in sorted(kept)]


def _each(sources: RecordsLike, depth: int = 0) -> Iterator[RecordLike]:
    if depth > _DEEPEST:
        raise InputError(f"the lists of records are nested deeper than the limit of {_DEEPEST}")
    if isinstance(sources, str | os.PathLike):
        path = os.path.expanduser(sources) if _is_a_path(sources) else ""
        matching: list[PathLike] = [] if os.path.exists(path) else [*sorted(glob(path))]
        yield from _in_folder(sources) if os.path.isdir(path) else matching or [sources]
    elif isinstance(sources, Result | Mapping | bytes) or not isinstance(sources, Iterable):
        yield sources
    else:
        for source in sources:
            yield from _each(source, depth + 1)


def read_records(
    game: Game, sources: RecordsLike, rules: RulesLike = None, encoding: str | None = None
) -> list[tuple[str, Record]]:
    """Each with its file's name, or else its number, in the order given; a folder's by name.

    A file that is named twice counts once.
    """
    listed = list(islice(_each(sources), MOST_RECORDS + 1))
    if not listed:
        raise InputError("name a record, or a folder of them")
    if len(listed) > MOST_RECORDS:
        raise InputError(f"there are more records than the limit of {MOST_RECORDS:,}")
    records: dict[str | int, tuple[str, Record]] = {}
    for place, source in enumerate(listed):
        is_file = _is_a_path(source)
        label = str(source) if is_file else f"record {place}"
        with nullcontext() if is_file or len(listed) == 1 else blaming(label):
            record = read_record(game, source, rules, encoding)
        key = os.path.realpath(os.path.expanduser(label)) if is_file else place
        records.setdefault(key, (label, record))
    return list(records.values())
