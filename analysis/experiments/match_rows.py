"""An experiment's matches as the rows of a kept run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.running.kept.store import Stretch
from analysis.running.plan import counted_facts
from analysis.running.seating import Seating
from simcore.records import Array

_ROWS_PER_PART, _ROWS_PER_TABLE, _ROWS_PER_BATCH = 400_000, 32_768, 16_384


def side_by_side(pieces: Sequence[Array]) -> Array:
    """Joined along their last axis, with no copy of a lone one."""
    return pieces[0] if len(pieces) == 1 else np.concatenate(pieces, axis=-1)


def _column(values: Array) -> Any:
    """Built from buffers, since `pa.array` imports pandas, at the cost of a short run."""
    import pyarrow as pa

    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(values)])


def _repeated(words: Sequence[str], groups: int) -> Any:
    import pyarrow as pa

    distinct, places = np.unique(words, return_inverse=True)
    texts = [word.encode(errors="replace") for word in distinct]
    ends = np.cumsum([0, *map(len, texts)], dtype=np.int32)
    names = pa.StringArray.from_buffers(len(texts), *map(pa.py_buffer, (ends, b"".join(texts))))
    codes = np.tile(places.astype(np.int32), groups)
    return pa.DictionaryArray.from_arrays(_column(codes), names, safe=False)


def _bundled(stretches: Sequence[Stretch]) -> Iterator[Sequence[Stretch]]:
    """Enough of them for each table to be worth a row group."""
    first = rows = 0
    for stop, stretch in enumerate(stretches, 1):
        rows += stretch.rows[0].size
        if rows >= _ROWS_PER_TABLE or stop == len(stretches):
            yield stretches[first:stop]
            first, rows = stop, 0


@dataclass(frozen=True)
class MatchRows:
    """A series' outcomes with a row for each match played, group by group."""

    series: str
    seatings: Sequence[Seating]
    seed: int
    in_detail: bool = False

    @property
    def _facts(self) -> dict[str, int]:
        """Each one's column, and how many of its whole numbers make one there."""
        game = self.seatings[0].game
        by_seat = {
            f"{'win' if metric.is_rate else metric.name}_{seat}": metric.units
            for metric in game.metrics
            for seat in range(game.seats)
        }
        return by_seat | dict.fromkeys(
            [f"{game.deal}s", *counted_facts(game, self.in_detail)[1:]], 1
        )

    def fullness(self, rows: Array) -> float:
        return rows[0].size / _ROWS_PER_PART

    def tables(self, stretches: Sequence[Stretch]) -> Iterator[Any]:
        """Small ones, so that memory is used again: fresh pages cost more than the encoding."""
        import pyarrow as pa

        bundles = list(_bundled(stretches))
        constants = self._constants(max(each[-1].stop - each[0].first for each in bundles))
        for bundle in bundles:
            columns = {name: _column(values) for name, values in self._varying(bundle)}
            size = len(columns["match"])
            columns |= {name: values.slice(0, size) for name, values in constants.items()}
            order = dict.fromkeys(["match", "seating", *columns])
            schema = pa.schema(pa.field(name, columns[name].type, nullable=False) for name in order)
            yield pa.Table.from_arrays([columns[name] for name in order], schema=schema)

    def _varying(self, stretches: Sequence[Stretch]) -> Iterator[tuple[str, Array]]:
        groups = np.arange(stretches[0].first, stretches[-1].stop)
        yield "match", np.repeat(groups, len(self.seatings))
        for fact, (name, units) in enumerate(self._facts.items()):
            values = side_by_side([each.rows[fact].ravel() for each in stretches])
            yield name, values if units == 1 else np.divide(values, units, dtype=np.float32)

    def _constants(self, groups: int) -> dict[str, Any]:
        """The columns that are the same in every group."""
        seatings = self.seatings
        names = {"series": [self.series] * len(seatings)}
        for seat in range(seatings[0].game.seats):
            names[f"strategy_{seat}"] = [each.players[seat].name for each in seatings]
        names["rules"] = [each.rules.name for each in seatings]
        return {
            "seating": _column(np.tile(np.arange(len(seatings), dtype=np.int32), groups)),
            **{name: _repeated(words, groups) for name, words in names.items()},
            "seed": _column(np.full(groups * len(seatings), self.seed)),
        }

    def encoding(self, schema: Any) -> dict[str, Any]:
        """The quickest that still takes few bytes, as a match may take only two microseconds."""
        import pyarrow as pa

        words = [each.name for each in schema if pa.types.is_dictionary(each.type)]
        return {
            "compression": "lz4",
            "use_dictionary": words,
            "write_statistics": False,
            "write_batch_size": _ROWS_PER_BATCH,
        }

    def rows(self, file: Any) -> Array:
        table = file.read(list(self._facts), use_threads=False)
        facts = [np.rint(table[name].to_numpy() * units) for name, units in self._facts.items()]
        return np.array(facts, np.int32).reshape(len(facts), -1, len(self.seatings))
