"""How each match of an experiment ended: as whole numbers, and as the rows of a kept run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from analysis.experiments.metrics import metrics_of
from analysis.game import Game
from analysis.playing.seating import Seating
from analysis.runs.store import Stretch
from simcore.records import Array, blank

_ROWS_PER_PART, _ROWS_PER_BATCH = 400_000, 16_384


@cache
def counted_facts(game: Game) -> tuple[str, ...]:
    return ("deals", *game.oddities(blank(game.engine.match_row, 0)))


def play_outcomes(seatings: Sequence[Seating], seed: int, first: int, count: int) -> Array:
    """By fact, group and seating. The facts are each metric by seat, and then the counted ones."""
    game = seatings[0].game
    facts = len(metrics_of(game)) * game.seats + len(counted_facts(game))
    outcomes = np.empty((facts, count, len(seatings)), np.int32)
    for number, seating in enumerate(seatings):
        rows = seating.play(seed, first, count)
        by_seat = (values for metric in metrics_of(game) for values in rows[metric.field].T)
        for fact, values in enumerate([*by_seat, rows["deals"], *game.oddities(rows).values()]):
            outcomes[fact, :, number] = values
    return outcomes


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
    if len(texts) == 1:  # zeros cost no time until they are read
        codes = np.zeros(len(words) * groups, np.int32)
    else:
        codes = np.tile(places.astype(np.int32), groups)
    return pa.DictionaryArray.from_arrays(_column(codes), names, safe=False)


@dataclass(frozen=True)
class MatchRows:
    """A series' outcomes with a row for each match played, group by group."""

    series: str
    seatings: Sequence[Seating]
    seed: int

    @property
    def _facts(self) -> dict[str, int]:
        """Each one's column, and how many of its whole numbers make one there."""
        game = self.seatings[0].game
        by_seat = {
            f"{'win' if metric.is_rate else metric.name}_{seat}": metric.units
            for metric in metrics_of(game)
            for seat in range(game.seats)
        }
        return by_seat | dict.fromkeys([f"{game.deal}s", *counted_facts(game)[1:]], 1)

    def fullness(self, rows: Array) -> float:
        return rows[0].size / _ROWS_PER_PART

    def table(self, stretches: Sequence[Stretch]) -> Any:
        import pyarrow as pa

        seatings, groups = self.seatings, np.arange(stretches[0].first, stretches[-1].stop)
        names = {"series": [self.series] * len(seatings)}
        for seat in range(seatings[0].game.seats):
            names[f"strategy_{seat}"] = [each.players[seat].name for each in seatings]
        names["rules"] = [each.rules.name for each in seatings]
        columns: dict[str, Any] = {
            "match": np.repeat(groups, len(seatings)),
            "seating": np.tile(np.arange(len(seatings), dtype=np.int32), len(groups)),
        }
        for fact, (name, units) in enumerate(self._facts.items()):
            pieces = [each.rows[fact].ravel() for each in stretches]
            columns[name] = np.concatenate(pieces, dtype=np.int32 if units == 1 else np.float32)
            if units != 1:
                columns[name] /= units
        arrays = {name: _column(values) for name, values in columns.items()}
        arrays |= {name: _repeated(words, len(groups)) for name, words in names.items()}
        arrays["seed"] = _column(np.full(len(groups) * len(seatings), self.seed))
        schema = pa.schema(
            pa.field(name, each.type, nullable=False) for name, each in arrays.items()
        )
        return pa.Table.from_arrays(list(arrays.values()), schema=schema)

    def encoding(self, table: Any) -> dict[str, Any]:
        """The quickest that still takes few bytes, as a match may take only two microseconds."""
        import pyarrow as pa

        words = [each.name for each in table.schema if pa.types.is_dictionary(each.type)]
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
