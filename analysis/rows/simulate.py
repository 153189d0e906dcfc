"""Playing numbered matches in fixed seats, and keeping a row for each match, deal or move."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

import pyarrow as pa

from analysis.blocks import counted
from analysis.errors import InputError
from analysis.model.game import Game
from analysis.model.setup import Setup
from analysis.output.files import PathLike
from analysis.reading.read_start import StartLike, read_start
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_size
from analysis.reading.strategies import StrategyLike, read_players
from analysis.rows.columns import MATCH, ROWS, RowKind
from analysis.rows.rows_job import RowsJob
from analysis.rows.tabulator import Tabulator
from analysis.running.compiling import compiling
from analysis.running.kept.manifest import Manifest, digest
from analysis.running.kept.store import Stretch
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from analysis.running.start_probe import start_probe

DEFAULT_ROWS = 10_000
_TEXT_BYTES, _OTHER_BYTES = 100, 12  # of a cell, at the peak


def _table(tabulator: Tabulator, seating: Seating, first: int, count: int) -> Any:
    seed = tabulator.setup.seed
    return tabulator.table(tabulator.kind.play(seating, seed, first, count, tabulator.is_brief))


@dataclass
class SimulateJob(RowsJob):
    """Its numbers are those of the rows, so a part may end in the middle of a match."""

    verb = "simulate"

    kind: RowKind
    columns: Sequence[str] | None = None

    @property
    def unit(self) -> str:
        return self.kind.plural

    @property
    def preview(self) -> Sequence[str]:
        return self.columns[: len(self.kind.preview)] if self.columns else self.kind.preview

    @property
    def exact_rows(self) -> int:
        return self.total

    @property
    def bytes_per_row(self) -> int:
        if not self.columns:
            return super().bytes_per_row
        kinds = Tabulator(self.setup, self.kind, self.columns).schema.types
        sizes = (_TEXT_BYTES if pa.types.is_large_string(each) else _OTHER_BYTES for each in kinds)
        return min(sum(sizes), super().bytes_per_row)

    def shown(self, table: Any) -> Any:
        return table.select(self.columns) if self.columns and self.kept else table

    def options(self) -> dict[str, Any]:
        chosen = {"columns": ",".join(self.columns)} if self.columns else {}
        return self.setup.stored_start() | chosen

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        kind = next(each for each in setup.game[ROWS] if each.plural == kept.unit)
        columns = kept.options["columns"].split(",") if "columns" in kept.options else None
        return cls(setup.resumed(kept.options), kept.sizes, kind, columns, kept=True)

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
        setup, chosen = self.setup, self.columns
        if chosen and self.kept and not self.kind.per_match:
            # A run goes on from the numbers in its last row.
            chosen = list(dict.fromkeys([*chosen, MATCH.name, self.kind.counter]))
        tabulator = Tabulator(setup, self.kind, chosen)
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
        most, rows, played = match + stop - start + bool(known), 0, 0

        def enough() -> int:
            return match + played + math.ceil((stop - start) * (played + 1) / (rows + 1))

        largest = self.kind.matches_per_chunk
        for first, end, table, _ in runner.chunks(
            self._work, match, most, largest=largest, enough=enough
        ):
            rows, played = rows + len(table), played + end - first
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
    columns: str | Sequence[str] | None = None,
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

    `columns` names the only ones wanted, which is faster and smaller. Matches begin at `start`,
    a `position` of seat 0, if there is one.
    With `out`, a Parquet or CSV file, or `run`, a folder that keeps the work, the rows go there
    instead, and a summary is returned. `scheduler` is a Dask cluster that plays them.
    """
    running = RunOptions.of(workers, scheduler, run)
    checked, begun = read_start(game, start, rules)
    setup = Setup(checked, read_players(game, strategies), running.seed(seed), begun)
    sizes = {f"{game.deal}s": deals, "matches": matches, "moves": moves}
    kind, rows = _read_kind(sizes, game[ROWS])
    chosen = None if columns is None else Tabulator(setup, kind).read_columns(columns)
    kept = run is not None
    job = SimulateJob(setup, [rows], kind, chosen, out=out, overwrite=overwrite, kept=kept)
    return running.carry_out(job)
