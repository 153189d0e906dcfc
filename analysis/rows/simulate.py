"""Playing numbered matches in fixed seats, and keeping a row for each match or deal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
import pyarrow as pa

from analysis.errors import InputError
from analysis.model.game import Game
from analysis.model.setup import Setup
from analysis.output.blocks import counted
from analysis.output.files import PathLike
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import Size, read_size
from analysis.reading.strategies import StrategyLike, read_players
from analysis.rows.columns import Column, categories
from analysis.rows.rows_job import RowsJob
from analysis.running.compiling import compiling
from analysis.running.kept.manifest import Manifest, digest
from analysis.running.kept.store import Stretch
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.records import Array, Record, blank

DEFAULT_ROWS = 10_000


@dataclass(frozen=True)
class RowKind:
    """Rows of one kind: of a game's matches, or of its deals."""

    unit: str
    columns: Sequence[Column]
    preview: Sequence[str]
    matches_per_chunk: int = 4_000
    """At most, which bounds the memory that each thread takes."""

    @property
    def per_match(self) -> bool:
        return self.unit == "match"

    @property
    def plural(self) -> str:
        return "matches" if self.per_match else f"{self.unit}s"


@dataclass(frozen=True)
class Tabulator:
    """The engine's rows as Arrow tables that say where they came from."""

    setup: Setup
    columns: Sequence[Column]
    record: type[Record]

    def _arrays(self, rows: Array) -> dict[str, Any]:
        arrays = {name: array for column in self.columns for name, array in column.arrays(rows)}
        names = {f"strategy_{seat}": each.name for seat, each in enumerate(self.setup.strategies)}
        for key, name in (names | {"rules": self.setup.rules.name}).items():
            arrays[key] = categories([name], np.zeros(len(rows), np.int8))
        return arrays | {"seed": pa.array(np.full(len(rows), self.setup.seed))}

    @cached_property
    def schema(self) -> Any:
        """With pandas's own notes, so that nullable seats and `attrs` survive a Parquet file."""
        import pandas as pd  # slow to import, and most commands never need it

        empty = pa.table(self._arrays(blank(self.record, 0)))
        frame = empty.to_pandas(types_mapper={pa.int8(): pd.Int8Dtype()}.get)
        frame.attrs = self.setup.to_dict()
        notes = pa.Schema.from_pandas(frame, preserve_index=False).metadata
        return empty.schema.with_metadata(notes)

    def table(self, rows: Array) -> Any:
        return pa.table(self._arrays(rows), self.schema)


def _table(tabulator: Tabulator, seating: Seating, per_match: bool, first: int, count: int) -> Any:
    play = seating.play if per_match else seating.play_deals
    return tabulator.table(play(tabulator.setup.seed, first, count))


@dataclass
class SimulateJob(RowsJob):
    """Its numbers are those of the rows, so a part may end in the middle of a match."""

    verb = "simulate"

    kind: RowKind

    @property
    def unit(self) -> str:
        return self.kind.plural

    @property
    def preview(self) -> Sequence[str]:
        return self.kind.preview

    def options(self) -> dict[str, Any]:
        return {}

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        kind = next(each for each in setup.game.row_kinds if each.plural == kept.unit)
        return cls(setup, kept.sizes, kind, kept=True)

    def attrs(self) -> dict[str, Any]:
        return self.setup.to_dict()

    def introduction(self, size: int) -> tuple[str, str]:
        setup = self.setup
        return (
            f"{setup.game}: {', '.join(each.name for each in setup.strategies)}",
            f"{counted(size, self.kind.unit)}, {setup.rules.name} rules, seed {setup.seed}.",
        )

    @cached_property
    def _work(self) -> partial[Any]:
        engine, per_match = self.setup.game.engine, self.kind.per_match
        record = engine.match_row if per_match else engine.deal_row
        seating = Seating(self.setup.rules, tuple(self.setup.strategies))
        tabulator = Tabulator(self.setup, self.kind.columns, record)
        compiling(seating.compile)
        compiling(lambda: tabulator.schema)
        return partial(_table, tabulator, seating, per_match)

    def prepare(self) -> None:
        _ = self._work

    def work_digest(self) -> str:
        """Of the columns, since all parts must have the same."""
        schema = self._as_kept(self._work.args[0].schema.empty_table()).schema
        return digest([(each.name, str(each.type)) for each in schema])

    def stretches(self, runner: Runner, start: int, stop: int) -> Iterator[Stretch]:
        match, known = start, 0
        if start and not self.kind.per_match:
            (last,) = self._last.to_pylist()
            match, known = last["match"], last[self.kind.unit] + 1
        # A match has at least one deal, so as many matches as rows are always enough.
        enough = match + stop - start + bool(known)
        for _, _, table, _ in runner.chunks(
            self._work, match, enough, largest=self.kind.matches_per_chunk
        ):
            table, known = table.slice(known, stop - start), 0
            if len(table):
                yield Stretch(start, start + len(table), table)
            start += len(table)
            if start == stop:
                return


def _read_kind(sizes: Mapping[str, Size | None], kinds: Sequence[RowKind]) -> tuple[RowKind, int]:
    asked = [(kind, size) for kind in kinds if (size := sizes[kind.plural]) is not None]
    if len(asked) > 1:
        raise InputError(f"give either {' or '.join(sizes)}, not both")
    kind, size = asked[0] if asked else (kinds[0], DEFAULT_ROWS)
    return kind, read_size(kind.plural, size)


def simulate(
    game: Game,
    /,
    *strategies: StrategyLike,
    deals: Size | None = None,
    matches: Size | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Any:
    """A DataFrame with a row for each of so many `deals`, or `matches`, in fixed seats.

    With `out`, a Parquet or CSV file, or `run`, a folder that keeps the work, the rows go there
    instead, and a summary is returned. `scheduler` is a Dask cluster that plays them.
    """
    running = RunOptions.of(workers, scheduler, run)
    setup = Setup(read_rules(game, rules), read_players(game, strategies), running.seed(seed))
    kind, rows = _read_kind({f"{game.deal}s": deals, "matches": matches}, game.row_kinds)
    job = SimulateJob(setup, [rows], kind, out=out, overwrite=overwrite, kept=run is not None)
    return running.carry_out(job)
