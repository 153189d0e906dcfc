"""Playing numbered matches in fixed seats, and keeping a row for each match, deal or move."""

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
from analysis.reading.read_start import StartLike, read_start
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_size
from analysis.reading.strategies import StrategyLike, read_players
from analysis.rows.columns import RowKind, categories
from analysis.rows.rows_job import RowsJob
from analysis.running.compiling import compiling
from analysis.running.kept.manifest import Manifest, digest
from analysis.running.kept.store import Stretch
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from analysis.running.start_probe import start_probe
from simcore.records import Array, blank

DEFAULT_ROWS = 10_000


def _only(array: Any, applies: Any) -> Any:
    if pa.types.is_dictionary(array.type):
        return pa.DictionaryArray.from_arrays(
            _only(array.indices, applies), array.dictionary, safe=False
        )
    return pa.Array.from_buffers(array.type, len(array), [applies.buffers()[1], array.buffers()[1]])


@dataclass(frozen=True)
class Tabulator:
    """The engine's rows as Arrow tables that say where they came from."""

    setup: Setup
    kind: RowKind

    def _own_arrays(self, rows: Array) -> Iterator[tuple[str, Any]]:
        """A column is missing in the kinds of decision that it does not describe."""
        kind, applies = self.kind, {}
        for kinds in {column.kinds for column in kind.columns if column.kinds}:
            applies[kinds] = pa.array(np.isin(kind.kinds, kinds)[rows["kind"]])
        for column in kind.columns:
            for name, array in column.arrays(rows):
                yield name, _only(array, applies[column.kinds]) if column.kinds else array

    def _arrays(self, rows: Array) -> dict[str, Any]:
        arrays = dict(self._own_arrays(rows))
        names = {f"strategy_{seat}": each.name for seat, each in enumerate(self.setup.strategies)}
        for key, name in (names | {"rules": self.setup.rules.name}).items():
            arrays[key] = categories([name], np.zeros(len(rows), np.int8))
        return arrays | {"seed": pa.array(np.full(len(rows), self.setup.seed))}

    @cached_property
    def schema(self) -> Any:
        """With pandas's own notes, so that nullable seats and `attrs` survive a Parquet file."""
        import pandas as pd  # slow to import, and most commands never need it

        empty = pa.table(self._arrays(blank(self.kind.record(self.setup.game), 0)))
        frame = empty.to_pandas(types_mapper={pa.int8(): pd.Int8Dtype()}.get)
        for name in (column.name for column in self.kind.columns if column.kinds):
            frame[name] = frame[name].convert_dtypes()
        frame.attrs = self.setup.to_dict()
        notes = pa.Schema.from_pandas(frame, preserve_index=False).metadata
        return empty.schema.with_metadata(notes)

    def table(self, rows: Array) -> Any:
        return pa.table(self._arrays(rows), self.schema)


def _table(tabulator: Tabulator, seating: Seating, first: int, count: int) -> Any:
    return tabulator.table(tabulator.kind.play(seating, tabulator.setup.seed, first, count))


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
        return self.setup.stored_start()

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        kind = next(each for each in setup.game.row_kinds if each.plural == kept.unit)
        return cls(setup.resumed(kept.options), kept.sizes, kind, kept=True)

    def attrs(self) -> dict[str, Any]:
        return self.setup.to_dict()

    def introduction(self, size: int) -> tuple[str, str]:
        setup = self.setup
        return (
            f"{setup.game}: {', '.join(each.name for each in setup.strategies)}",
            f"{counted(size, self.kind.unit)}, {setup.rules.name} rules, seed {setup.seed}."
            + setup.describe_start(),
        )

    @cached_property
    def _work(self) -> partial[Any]:
        setup, tabulator = self.setup, Tabulator(self.setup, self.kind)
        seating = Seating(setup.rules, tuple(setup.strategies), start=setup.start)
        compiling(lambda: self.kind.play(seating, setup.seed, 0, 0))
        compiling(lambda: tabulator.schema)
        return partial(_table, tabulator, seating)

    def prepare(self) -> None:
        _ = self._work

    def work_digest(self) -> str:
        """Of the columns, since all parts must have the same."""
        schema = self._as_kept(self._work.args[0].schema.empty_table()).schema
        return digest([(each.name, str(each.type)) for each in schema] + start_probe(self.setup))

    def stretches(self, runner: Runner, start: int, stop: int) -> Iterator[Stretch]:
        match, known = start, 0
        if start and not self.kind.per_match:
            (last,) = self._last.to_pylist()
            match, known = last["match"], last[self.kind.counter] + 1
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
        raise InputError(f"give either {asked[0][0].plural} or {asked[1][0].plural}, not both")
    kind, size = asked[0] if asked else (kinds[0], DEFAULT_ROWS)
    return kind, read_size(kind.plural, size)


def simulate(
    game: Game,
    /,
    *strategies: StrategyLike,
    deals: Size | None = None,
    matches: Size | None = None,
    moves: Size | None = None,
    start: StartLike = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Any:
    """A DataFrame with a row for each of so many `deals`, `matches` or `moves`, in fixed seats.

    Matches begin at `start`, a `position` of seat 0, if there is one.
    With `out`, a Parquet or CSV file, or `run`, a folder that keeps the work, the rows go there
    instead, and a summary is returned. `scheduler` is a Dask cluster that plays them.
    """
    running = RunOptions.of(workers, scheduler, run)
    checked, begun = read_start(game, start, rules)
    setup = Setup(checked, read_players(game, strategies), running.seed(seed), begun)
    sizes = {f"{game.deal}s": deals, "matches": matches, "moves": moves}
    kind, rows = _read_kind(sizes, game.row_kinds)
    job = SimulateJob(setup, [rows], kind, out=out, overwrite=overwrite, kept=run is not None)
    return running.carry_out(job)
