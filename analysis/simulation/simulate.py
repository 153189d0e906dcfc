"""Playing numbered matches in fixed seats, and keeping a row for each match or deal."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.display import Block, Grid, Heading, counted
from analysis.errors import InputError
from analysis.experiments.setup import Setup
from analysis.files import PathLike
from analysis.game import Game
from analysis.result import Result
from analysis.rules import RulesLike, read_rules
from analysis.running.compiling import compiling
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from analysis.simulation import writers
from analysis.simulation.columns import Column
from analysis.simulation.tabulator import Tabulator
from analysis.sizes import Size, read_seed, read_size, read_workers
from analysis.strategies.lookup import StrategyLike, read_players

DEFAULT_ROWS = 10_000
_BYTES_PER_ROW = 800  # at the peak, while Arrow's copy and pandas's both exist
_ASSUMED_MEMORY = 8 * 10**9
_PREVIEW_ROWS = 10
_MATCHES_PER_CHUNK = 4_000


@dataclass(frozen=True)
class RowKind:
    """Rows of one kind: of a game's matches, or of its deals."""

    unit: str
    columns: Sequence[Column]
    preview: Sequence[str]

    @property
    def per_match(self) -> bool:
        return self.unit == "match"

    @property
    def plural(self) -> str:
        return "matches" if self.per_match else f"{self.unit}s"


@dataclass(frozen=True, repr=False)
class Written(Result):
    """What `simulate` wrote. Its `frame` is the first rows."""

    path: str
    rows: int
    _setup: Setup
    _kind: RowKind
    _head: pd.DataFrame

    @property
    def frame(self) -> pd.DataFrame:
        return self._head.copy()

    def to_dict(self) -> dict[str, Any]:
        size = {self._kind.plural: self.rows}
        return {**self._setup.to_dict(), **size, "path": self.path, "columns": list(self._head)}

    def _rows(self) -> list[dict[str, Any]]:
        return self._head.astype(object).where(self._head.notna(), "").to_dict("records")

    def _blocks(self) -> Iterator[Block]:
        setup, shown = self._setup, self._kind.preview
        yield Heading(f"{setup.game}: {', '.join(each.name for each in setup.strategies)}")
        yield f"{counted(self.rows, self._kind.unit)}, {setup.rules.name} rules, seed {setup.seed}."
        yield Grid(shown, [[row[key] for key in shown] for row in self._rows()], "r")
        size = f"{counted(self.rows, 'row')} of {len(self._head.columns)} columns"
        yield f"Wrote {size} to {self.path}."


def _check_memory(rows: int) -> None:
    try:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    except (AttributeError, ValueError):
        memory = _ASSUMED_MEMORY
    if rows * _BYTES_PER_ROW > memory:
        raise InputError(
            f"{rows:,} rows would need about {rows * _BYTES_PER_ROW / 1e9:,.0f} GB, more memory "
            'than there is; write them to a file with out="FILE.parquet" (--out)'
        )


def _read_kind(sizes: Mapping[str, Size | None], kinds: Sequence[RowKind]) -> tuple[RowKind, int]:
    asked = [(kind, size) for kind in kinds if (size := sizes[kind.plural]) is not None]
    if len(asked) > 1:
        raise InputError(f"give either {' or '.join(sizes)}, not both")
    kind, size = asked[0] if asked else (kinds[0], DEFAULT_ROWS)
    return kind, read_size(kind.plural, size)


def _tables(tabulator: Tabulator, kind: RowKind, rows: int, workers: int) -> Iterator[Any]:
    setup = tabulator.setup
    seating = Seating(setup.rules, tuple(setup.strategies))
    compiling(seating.compile)
    compiling(lambda: tabulator.schema)
    play = seating.play if kind.per_match else seating.play_deals

    def work(first: int, count: int) -> Any:
        return tabulator.table(play(setup.seed, first, count))

    # A match has at least one deal, so as many matches as rows are always enough.
    with Runner(workers, kind.plural.capitalize(), rows) as runner:
        for table in runner.chunks(work, 0, rows, largest=_MATCHES_PER_CHUNK):
            yield table.slice(0, rows)
            runner.progress.advance(len(table))
            rows -= len(table)
            if rows <= 0:
                return


def _keeping_head(tables: Iterable[Any], head: list[Any]) -> Iterator[Any]:
    for table in tables:
        if missing := _PREVIEW_ROWS - sum(map(len, head)):
            head.append(table.slice(0, missing))
        yield table


def simulate(
    game: Game,
    kinds: Sequence[RowKind],
    strategies: Sequence[StrategyLike],
    sizes: Mapping[str, Size | None],
    rules: RulesLike,
    seed: Size | None,
    workers: Size | None,
    out: PathLike | None,
    overwrite: bool,
) -> pd.DataFrame | Written:
    setup = Setup(read_rules(game, rules), read_players(game, strategies), read_seed(seed))
    kind, rows = _read_kind(sizes, kinds)
    record = game.engine.match_row if kind.per_match else game.engine.deal_row
    file_kind = None if out is None else writers.kind_of(out)
    tabulator = Tabulator(setup, kind.columns, record, file_kind == writers.CSV)
    threads = read_workers(workers)
    if out is None or file_kind is None:
        _check_memory(rows)
        return tabulator.frame(list(_tables(tabulator, kind, rows, threads)))
    head: list[Any] = []
    with writers.destination(out, overwrite) as sink:
        tables = _keeping_head(_tables(tabulator, kind, rows, threads), head)
        writers.write(tables, compiling(lambda: tabulator.schema), sink, file_kind)
    return Written(os.fspath(out), rows, setup, kind, tabulator.frame(head))
