"""The job of a verb that gives rows: as a DataFrame, a file, or the parts of a kept run."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from analysis.display import Block, Grid, Heading, Lines, counted
from analysis.errors import InputError, quoted
from analysis.playing.runner import Runner
from analysis.result import Result
from analysis.runs.job import Job
from analysis.runs.manifest import Stage
from analysis.runs.stopping import Status
from analysis.runs.store import Keeper, Store, Stretch
from analysis.simulation import writers

if TYPE_CHECKING:
    import pandas as pd

_SERIES = "rows"
_ROWS_PER_PART = 64_000
_PREVIEW_ROWS = 10
_BYTES_PER_ROW = 800  # at the peak, while Arrow's copy and pandas's both exist
_ASSUMED_MEMORY = 8 * 10**9


def _check_memory(rows: int, advice: str) -> None:
    try:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    except (AttributeError, ValueError):
        memory = _ASSUMED_MEMORY
    if rows * _BYTES_PER_ROW > memory:
        raise InputError(
            f"{rows:,} rows would need about {rows * _BYTES_PER_ROW / 1e9:,.0f} GB, more memory "
            f"than there is; {advice}"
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
class Tabling(Job):
    kept: bool = field(default=False, kw_only=True)
    """Whether there is a run, so that the rows need not stay in memory."""
    _sink: Any = field(default=None, init=False)
    _tables: list[Any] = field(default_factory=list, init=False)
    _stored: Callable[[], Iterable[Stretch]] | None = field(default=None, init=False)
    _done: int = field(default=0, init=False)
    _written: int = field(default=0, init=False)
    _exported: bool = field(default=False, init=False)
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

    def delivered(self, make_result: Callable[[], Any]) -> Any:
        if self.out is None:
            if not self.kept:
                _check_memory(
                    self.expected_rows, 'write them to a file with out="FILE.parquet" (--out)'
                )
            return make_result()
        writers.kind_of(self.out)
        with writers.destination(self.out, self.overwrite) as self._sink:
            return make_result()

    def play(self, runner: Runner, keeper: Keeper | None) -> None:
        stage = Stage([_SERIES], self.setup.seed, 0, self.total)
        if keeper is None:
            self._take(self.stretches(runner, 0, stage.stop), runner)
            return
        keeper.begin(stage)
        self._stored = lambda: self._read(Store(keeper.folder, keeper.manifest), stage)
        filling = 0, stage.stop, lambda *span: self.stretches(runner, *span)
        self._take(keeper.filled(stage, _SERIES, _Tables(), *filling), runner)

    def read(self, store: Store) -> bool:
        (stage,) = store.manifest.stages
        self._stored = lambda: self._read(store, stage)
        self._take(self._stored(), None)
        return self._done == stage.stop

    def result(self, status: Status) -> pd.DataFrame | Written | None:
        if not self._done:
            return None
        if self._exported:
            return Written(str(self.out), self._written, self, status)
        if self.kept:
            return Written(str(status.run), self._written, self, status)
        return self._frame(self._tables, status) if self.out is None else None

    def _read(self, store: Store, stage: Stage) -> Iterator[Stretch]:
        return store.stored(stage, _SERIES, _Tables(), 0, stage.stop)

    def _frame(self, tables: Iterable[Any], status: Status) -> pd.DataFrame:
        frame = pa.concat_tables(tables).to_pandas()
        frame.attrs = self.attrs() | ({"partial": True} if status.partial else {})
        return frame

    def _take(self, stretches: Iterable[Stretch], runner: Runner | None) -> None:
        tables = (self._noted(each, runner) for each in stretches)
        if self.out is not None:
            writers.write(tables, self._sink, writers.kind_of(self.out))
            self._exported = True
            return
        for _ in tables:
            pass

    def _noted(self, stretch: Stretch, runner: Runner | None) -> Any:
        table, size = stretch.rows, stretch.stop - stretch.first
        if not self.kept and self.out is None:
            self._tables.append(table)
        elif self._written < _PREVIEW_ROWS:
            self._tables.append(table.slice(0, _PREVIEW_ROWS - self._written))
        self._done, self._written = self._done + size, self._written + len(table)
        self._last = table.slice(len(table) - 1)
        if runner:
            runner.progress.advance(size, stretch.stored)
        return table


@dataclass(frozen=True, repr=False)
class Written(Result):
    """Rows that went to disk. Its `frame` is all the rows of a kept run, or a file's first."""

    path: str
    rows: int
    _job: Tabling
    _status: Status

    @property
    def partial(self) -> bool:
        return self._status.partial

    @property
    def frame(self) -> pd.DataFrame:
        job = self._job
        if job._stored is None:
            return job._frame(job._tables, self._status)
        _check_memory(self.rows, f"read {quoted(self._status.run)} with DuckDB, or by columns")
        return job._frame((each.rows for each in job._stored()), self._status)

    def to_dict(self) -> dict[str, Any]:
        job = self._job
        size = {job.unit: job._done, "partial": self.partial}
        return {**job.attrs(), **size, "path": self.path, "columns": job._tables[0].column_names}

    def _rows(self) -> list[dict[str, Any]]:
        return pa.concat_tables(self._job._tables).to_pylist()

    def _blocks(self) -> Iterator[Block]:
        job, shown = self._job, self._job.preview
        title, about = job.introduction(job._done)
        yield Heading(title + " (partial)" * self.partial)
        if self.partial:
            yield Lines(self._status.warning())
        yield about
        if shown:
            rows = [["" if row[key] is None else row[key] for key in shown] for row in self._rows()]
            yield Grid(shown, rows, "r")
        size = f"{counted(self.rows, 'row')} of {job._tables[0].num_columns} columns"
        yield f"Wrote {size} to {self.path}." if job._exported else f"{self.path} holds {size}."
