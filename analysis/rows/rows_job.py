"""The job of a verb that gives rows: as a DataFrame, a file, or the parts of a kept run."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from analysis.errors import InputError, quoted
from analysis.rows import row_files
from analysis.rows.growing_frame import GrowingFrame
from analysis.rows.rows_result import Written
from analysis.running.job import Job
from analysis.running.kept.manifest import Stage
from analysis.running.kept.store import Keeper, Store, Stretch
from analysis.running.runner import Runner
from analysis.running.status import Status

if TYPE_CHECKING:
    import pandas as pd

_SERIES = "rows"
_ROWS_PER_PART = 64_000
_PREVIEW_ROWS = 10
_BYTES_PER_ROW = 800  # at the peak, while Arrow's copy and pandas's both exist
_ASSUMED_MEMORY = 8 * 10**9


def _check_memory(rows: int, bytes_per_row: int, advice: str) -> None:
    try:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    except (AttributeError, ValueError):
        memory = _ASSUMED_MEMORY
    if (needed := rows * bytes_per_row) > memory:
        raise InputError(
            f"{rows:,} rows would need about {needed / 1e9:,.0f} GB, more memory than there is; "
            f"{advice}"
        )


class _Tables:
    """The layout of rows that are Arrow tables already."""

    def fullness(self, rows: Any) -> float:
        return len(rows) / _ROWS_PER_PART

    def tables(self, stretches: Sequence[Stretch]) -> Iterator[Any]:
        yield pa.concat_tables(each.rows for each in stretches)

    def encoding(self, schema: Any) -> dict[str, Any]:
        # Sets of cards seldom repeat.
        repeating = [each.name for each in schema if not pa.types.is_large_string(each.type)]
        return {"use_dictionary": repeating}

    def rows(self, file: Any) -> Any:
        table = file.read(use_threads=False)
        return table.replace_schema_metadata({"pandas": table.schema.metadata[b"pandas"]})


@dataclass
class RowsJob(Job):
    kept: bool = field(default=False, kw_only=True)
    """Whether there is a run, so that the rows need not stay in memory."""
    _sink: Any = field(default=None, init=False)
    _tables: list[Any] = field(default_factory=list, init=False)
    _growing: GrowingFrame | None = field(default=None, init=False)
    _stored: Callable[[], Iterable[Stretch]] | None = field(default=None, init=False)
    _done: int = field(default=0, init=False)
    _written: int = field(default=0, init=False)
    _exported: bool = field(default=False, init=False)
    _columns: list[str] | None = field(default=None, init=False)
    _last: Any = field(default=None, init=False)

    @abstractmethod
    def stretches(self, runner: Runner, start: int, stop: int) -> Iterator[Stretch]:
        """Tables for these numbers. `_last` is the row before them, if there is one."""

    @abstractmethod
    def attrs(self) -> dict[str, Any]:
        """Where the rows come from."""

    @abstractmethod
    def introduction(self, size: int) -> tuple[str, str]:
        """A title and a paragraph, for the summary."""

    @property
    def preview(self) -> Sequence[str]:
        """The columns that the summary shows."""
        return ()

    @property
    def expected_rows(self) -> int:
        return self.total

    @property
    def exact_rows(self) -> int | None:
        """If it is known beforehand, and only nullable columns can lack a value."""
        return None

    @property
    def bytes_per_row(self) -> int:
        return _BYTES_PER_ROW

    def shown(self, table: Any) -> Any:
        """Without any columns that only a kept run needs."""
        return table

    def delivered(self, make_result: Callable[[], Any]) -> Any:
        if self.out is None:
            if not self.kept:
                advice = 'write them to a file with out="FILE.parquet" (--out)'
                _check_memory(self.expected_rows, self.bytes_per_row, advice)
            return make_result()
        row_files.kind_of(self.out)
        with row_files.destination(self.out, self.overwrite) as self._sink:
            return make_result()

    def play(self, runner: Runner, keeper: Keeper | None) -> None:
        stage = Stage([_SERIES], self.setup.seed, 0, self.total)
        if keeper is None:
            self._take(self.stretches(runner, 0, stage.stop), runner)
            return
        keeper.begin(stage)
        self._stored = lambda: self._read(Store(keeper.folder, keeper.manifest), stage)
        filling = 0, stage.stop, partial(self._new, runner)
        self._take(keeper.filled(stage, _SERIES, _Tables(), *filling), runner)

    def read(self, store: Store) -> bool:
        (stage,) = store.manifest.stages
        self._stored = lambda: self._read(store, stage)
        self._take(self._stored(), None)
        return self._done == stage.stop

    def result(self, status: Status) -> pd.DataFrame | Written | None:
        if not self._done:
            return None
        if not (self._exported or self.kept):
            return self._frame(status) if self.out is None else None
        return Written(
            str(self.out if self._exported else status.run),
            self._written,
            status,
            self._exported,
            self.attrs() | {self.unit: self._done},
            self.introduction(self._done),
            pa.concat_tables(self._tables),
            self.preview,
            partial(self._frame, status),
        )

    def follow(self, store: Store) -> None:
        """A run keeps the columns that it began with, whatever a later version adds."""
        self._columns = store.columns(store.manifest.stages[0], _SERIES)
        if self._columns is None:
            store.manifest.fingerprint["work"] = self.work_digest()  # no rows, so nothing to mix

    def _as_kept(self, table: Any) -> Any:
        if self._columns is None:
            return table
        return table.select([name for name in self._columns if name in table.column_names])

    def _new(self, runner: Runner, start: int, stop: int) -> Iterator[Stretch]:
        for first, end, rows in self.stretches(runner, start, stop):
            yield Stretch(first, end, self._as_kept(rows))

    def _read(self, store: Store, stage: Stage) -> Iterator[Stretch]:
        return store.stored(stage, _SERIES, _Tables(), 0, stage.stop)

    def _frame(self, status: Status) -> pd.DataFrame:
        growing = self._growing or GrowingFrame(None)
        if self._stored is not None:
            advice = f"read {quoted(status.run)} with DuckDB, or by columns"
            _check_memory(self._written, self.bytes_per_row, advice)
            for each in self._stored():
                growing.add(self.shown(each.rows))
        elif self._growing is None:
            growing.add(pa.concat_tables(self._tables))
        frame = growing.frame()
        frame.attrs = self.attrs() | ({"partial": True} if status.partial else {})
        return frame

    def _take(self, stretches: Iterable[Stretch], runner: Runner | None) -> None:
        tables = (self._noted(each, runner) for each in stretches)
        if self.out is not None:
            row_files.write(tables, self._sink, row_files.kind_of(self.out))
            self._exported = True
            return
        for _ in tables:
            pass

    def _noted(self, stretch: Stretch, runner: Runner | None) -> Any:
        table, size = self.shown(stretch.rows), stretch.stop - stretch.first
        if not self.kept and self.out is None:
            self._growing = self._growing or GrowingFrame(self.exact_rows)
            self._growing.add(table)
        elif self._written < _PREVIEW_ROWS:
            self._tables.append(table.slice(0, _PREVIEW_ROWS - self._written))
        self._done, self._written = self._done + size, self._written + len(table)
        self._last = stretch.rows.slice(len(table) - 1)
        if runner:
            runner.progress.advance(size)
        return table
