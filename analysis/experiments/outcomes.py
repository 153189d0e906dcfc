"""How each match of an experiment ended: as whole numbers, and as the rows of a kept run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from analysis.experiments.metrics import Metric, metrics_of
from analysis.game import Game
from analysis.running.seating import Seating
from analysis.runs.store import Stretch
from simcore.records import Array, blank

_ROWS_PER_PART = 400_000


@cache
def counted_facts(game: Game) -> tuple[str, ...]:
    return ("deals", *game.oddities(blank(game.engine.match_row, 0)))


def play_outcomes(seatings: Sequence[Seating], seed: int, first: int, count: int) -> Array:
    """By fact, seating and group. The facts are each metric by seat, and then the counted ones."""
    game = seatings[0].game
    facts = len(metrics_of(game)) * game.seats + len(counted_facts(game))
    outcomes = np.empty((facts, len(seatings), count), np.int32)
    for number, seating in enumerate(seatings):
        rows = seating.play(seed, first, count)
        by_seat = (values for metric in metrics_of(game) for values in rows[metric.field].T)
        outcomes[:, number] = [*by_seat, rows["deals"], *game.oddities(rows).values()]
    return outcomes


def _repeated(words: Sequence[str], groups: int) -> Any:
    import pyarrow as pa

    distinct, places = np.unique(words, return_inverse=True)
    return pa.DictionaryArray.from_arrays(
        np.tile(places.astype(np.int16), groups), distinct.tolist()
    )


@dataclass(frozen=True)
class MatchRows:
    """A series' outcomes with a row for each match played, group by group."""

    series: str
    seatings: Sequence[Seating]
    seed: int

    @property
    def _facts(self) -> list[tuple[str, Metric | None]]:
        game = self.seatings[0].game
        by_seat = [
            (f"{'win' if metric.is_rate else metric.name}_{seat}", metric)
            for metric in metrics_of(game)
            for seat in range(game.seats)
        ]
        counted = [f"{game.deal}s", *counted_facts(game)[1:]]
        return [*by_seat, *((name, None) for name in counted)]

    def fullness(self, rows: Array) -> float:
        return rows[0].size / _ROWS_PER_PART

    def table(self, stretches: Sequence[Stretch]) -> Any:
        import pyarrow as pa

        seatings, groups = self.seatings, np.arange(stretches[0].first, stretches[-1].stop)
        names = {"series": [self.series] * len(seatings)}
        for seat in range(seatings[0].game.seats):
            names[f"strategy_{seat}"] = [each.players[seat].name for each in seatings]
        names["rules"] = [each.rules.name for each in seatings]
        columns = {
            "match": np.repeat(groups, len(seatings)),
            "seating": np.tile(np.arange(len(seatings), dtype=np.int32), len(groups)),
        }
        for fact, (name, metric) in enumerate(self._facts):
            values = np.concatenate([each.rows[fact] for each in stretches], axis=1).T.ravel()
            columns[name] = values / metric.units if metric else values
        columns |= {name: _repeated(words, len(groups)) for name, words in names.items()}
        return pa.table(columns | {"seed": np.full(len(groups) * len(seatings), self.seed)})

    def rows(self, file: Any) -> Array:
        table = file.read([name for name, _ in self._facts], use_threads=False)
        facts = [
            np.rint(table[name].to_numpy() * metric.units) if metric else table[name].to_numpy()
            for name, metric in self._facts
        ]
        return np.array([each.reshape(-1, len(self.seatings)).T for each in facts], np.int32)
