"""The engine's rows as Arrow tables, with the columns that were asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from analysis.errors import InputError, quoted, unknown
from analysis.model.setup import Setup
from analysis.rows.columns import Column, RowKind, categories, whole
from simcore.columns.transposing import transpose
from simcore.records import Array, blank

_WORD_BYTES = 8


def _only(array: Any, applies: Any) -> Any:
    if pa.types.is_dictionary(array.type):
        return pa.DictionaryArray.from_arrays(
            _only(array.indices, applies), array.dictionary, safe=False
        )
    return pa.Array.from_buffers(array.type, len(array), [applies.buffers()[1], array.buffers()[1]])


@dataclass(frozen=True)
class Tabulator:
    """Its tables say where they came from."""

    setup: Setup
    kind: RowKind
    chosen: Sequence[str] | None = None
    """The names of the tables' columns, if not all."""

    @cached_property
    def _no_rows(self) -> Array:
        return blank(self.kind.record(self.setup.game), 0)

    @cached_property
    def _origin(self) -> dict[str, str]:
        names = {f"strategy_{seat}": each.name for seat, each in enumerate(self.setup.strategies)}
        return names | {"rules": self.setup.rules.name}

    @cached_property
    def _sources(self) -> dict[str, Column]:
        return {name: each for each in self.kind.columns for name in each.values(self._no_rows)}

    @cached_property
    def names(self) -> Sequence[str]:
        return self.chosen or [*self._sources, *self._origin, "seed"]

    @cached_property
    def _needed(self) -> list[Column]:
        needed = {self._sources[name].name for name in self.names if name in self._sources}
        return [each for each in self.kind.columns if each.name in needed]

    @cached_property
    def is_brief(self) -> bool:
        """Whether the engine's brief rows will do."""
        costly = self.kind.costly
        return bool(costly) and not any(each.name in costly for each in self._needed)

    def read_columns(self, given: str | Iterable[str]) -> list[str]:
        """In the order given. A fact about each seat, named without one, stands for all seats."""
        texts = (
            list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        )
        if strays := [each for each in texts if not isinstance(each, str)]:
            raise InputError(f"columns must be names, not {quoted(strays[0])}")
        meanings = {name: [name] for name in self.names}
        for name in self.names:
            if seated := re.fullmatch(r"(\w+)_\d", name):
                meanings.setdefault(seated[1], []).append(name)
        words = re.findall(r"[^\s,;]+", " ".join(texts))
        if not words:
            raise InputError("columns names none; leave it out for all of them")
        if strange := [each for each in words if each.lower() not in meanings]:
            raise unknown(f"column of {self.kind.plural}", strange[0], meanings)
        return list(dict.fromkeys(name for each in words for name in meanings[each.lower()]))

    @cached_property
    def _places(self) -> tuple[dict[str, int], dict[str, int]]:
        """Of the columns that are one word of a row: those of 32 bits, and the others."""
        kind = self._no_rows.dtype
        numbered = np.arange(kind.itemsize // _WORD_BYTES).view(kind)
        narrow, wide = dict[str, int](), dict[str, int]()
        for column in (each for each in self._needed if not callable(each.source)):
            for name, values in column.values(numbered).items():
                if name in self.names and values.dtype == np.int64:
                    (narrow if column.convert is whole else wide)[name] = int(values[0])
        return narrow, wide

    def _values(self, rows: Array) -> dict[str, Array]:
        """One pass over the rows, where numpy would fetch them all again for each column."""
        narrow, wide = (np.array([*each.values()], np.int64) for each in self._places)
        short = np.empty((len(narrow), len(rows)), np.int32)
        long = np.empty((len(wide), len(rows)), np.int64)
        words = rows.view(np.int64).reshape(len(rows), rows.itemsize // _WORD_BYTES)
        transpose(words, narrow, short, wide, long)
        values: dict[str, Array] = dict(zip(chain(*self._places), [*short, *long], strict=True))
        for name in self.names:
            if name in self._sources and name not in values:
                values = self._sources[name].values(rows) | values
        return values

    def _own_arrays(self, rows: Array) -> Iterator[tuple[str, Any]]:
        """A column is missing in the kinds of decision that it does not describe."""
        kind, applies, values = self.kind, {}, self._values(rows)
        for kinds in {column.kinds for column in self._needed if column.kinds}:
            applies[kinds] = pa.array(np.isin(kind.kinds, kinds)[rows["kind"]])
        for name in self.names:
            if column := self._sources.get(name):
                array = column.convert(values[name], rows)
                yield name, _only(array, applies[column.kinds]) if column.kinds else array

    def _constant(self, name: str, size: int) -> Any:
        if name in self._origin:
            return categories([self._origin[name]], np.zeros(size, np.int8))
        return pa.array(np.full(size, self.setup.seed))

    def _arrays(self, rows: Array) -> list[Any]:
        own = dict(self._own_arrays(rows))
        return [
            own[name] if name in own else self._constant(name, len(rows)) for name in self.names
        ]

    @cached_property
    def schema(self) -> Any:
        """With pandas's own notes, so that nullable seats and `attrs` survive a Parquet file."""
        import pandas as pd  # slow to import, and most commands never need it

        empty = pa.table(self._arrays(self._no_rows), self.names)
        frame = empty.to_pandas(types_mapper={pa.int8(): pd.Int8Dtype()}.get)
        for name in (column.name for column in self._needed if column.kinds):
            frame[name] = frame[name].convert_dtypes()
        frame.attrs = self.setup.to_dict()
        notes = pa.Schema.from_pandas(frame, preserve_index=False).metadata
        return empty.schema.with_metadata(notes)

    def table(self, rows: Array) -> Any:
        return pa.Table.from_batches([pa.record_batch(self._arrays(rows), schema=self.schema)])
