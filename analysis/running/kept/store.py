"""The work in a run's folder: handed back where it is there, and kept where it is new."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

from analysis.errors import InputError, quoted
from analysis.output.progress import notice
from analysis.running.compiling import awaited
from analysis.running.kept import manifest
from analysis.running.kept.folder import keep_file
from analysis.running.kept.manifest import Manifest, Stage
from analysis.running.kept.moved_files import note_files

# A part is written once it holds a tenth of the time played, within these bounds.
_SHARE_AT_RISK, _SOONEST_SECONDS, _LATEST_SECONDS = 0.1, 1.0, 30.0


class Stretch(NamedTuple):
    """The rows of the numbers from first up to stop."""

    first: int
    stop: int
    rows: Any


Play: TypeAlias = Callable[[int, int], Iterator[Stretch]]
"""Gives consecutive stretches from a start up to a stop."""


class Layout(Protocol):
    """How a series' rows become a part, and come back."""

    def fullness(self, rows: Any) -> float:
        """The share of a part that they fill."""

    def tables(self, stretches: Sequence[Stretch]) -> Iterator[Any]:
        """An Arrow table for each of the part's row groups."""

    def encoding(self, schema: Any) -> dict[str, Any]:
        """Options for pyarrow's writer."""

    def rows(self, file: Any) -> Any: ...


class Store:
    """Reads only, so it needs no lock, and may watch a run that is being played."""

    def __init__(self, folder: Path, kept: Manifest) -> None:
        from analysis.running.kept import parts  # slow to import, and needed only for kept runs

        self.folder, self.manifest = folder, kept
        self._files, self._parts = parts, parts.list_parts(folder)

    def stored(
        self, stage: Stage, series: str, layout: Layout, start: int, stop: int
    ) -> Iterator[Stretch]:
        """The sound parts that reach into these numbers, each whole."""
        key, listed = self.manifest.key(stage, series), self._parts[series]
        for part in [each for each in listed if start < each.stop and each.first < stop]:
            if (file := self._files.read_part(part, key)) is None:
                listed.remove(part)
                self._damaged(part.path)
            else:
                yield Stretch(part.first, part.stop, layout.rows(file))

    def columns(self, stage: Stage, series: str) -> list[str] | None:
        """Those of the first sound part, if there is one."""
        key = self.manifest.key(stage, series)
        files = (self._files.read_part(part, key) for part in self._parts[series])
        return next((file.schema_arrow.names for file in files if file is not None), None)

    def _damaged(self, path: Path) -> None:
        notice(f"The part {path.name} is damaged, and is left out.")


@dataclass
class _Draft:
    """Consecutive stretches that are not yet on disk."""

    key: str
    layout: Layout
    due: float
    stretches: list[Stretch] = field(default_factory=list)
    fullness: float = 0.0


class Keeper(Store):
    """Reads and writes, for the length of a `with` block, which must hold the folder's lock."""

    def __init__(self, folder: Path, kept: Manifest, was_whole: bool) -> None:
        super().__init__(folder, kept)
        note_files(kept, folder)
        self._was_whole, self._reached = was_whole, 0
        self._drafts: dict[str, _Draft] = {}
        self._saved, self._started = "", time.monotonic()
        # Play goes on while a part is written, and Ctrl-C cannot cut the writing short.
        self._writer = ThreadPoolExecutor(1, "cardlab-parts")
        self._writing: Future[None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._writer:
            self._write_all()

    def begin(self, stage: Stage) -> None:
        """Stages come in the same order on every pass; those after a changed one are void."""
        self._write_all()
        stages, place = self.manifest.stages, self._reached
        if place < len(stages) and stages[place].line_up and stages[place] != stage:
            then = " and ".join(f"{name} {each}" for name, each in self.manifest.libraries.items())
            why = f"it began with {then}" if then else "perhaps cma or numpy has changed"
            raise InputError(
                f"the search in {quoted(self.folder)} took other steps than it does now; "
                f"{why}; `cardlab show` still reads it"
            )
        if stages[place : place + 1] == [stage]:
            stages[place] = stage
        else:
            stages[place:] = [stage]
        self._reached += 1

    def filled(
        self, stage: Stage, series: str, layout: Layout, start: int, stop: int, play: Play
    ) -> Iterator[Stretch]:
        """All these numbers in order: read where they are kept, and else played and kept."""

        def gap(first: int, end: int, is_missing: bool) -> Iterator[Stretch]:
            if first >= end:
                return
            if is_missing:
                lost = f"Numbers {first:,} to {end - 1:,} of {series}"
                notice(f"{lost} are missing: playing them again.")
            self.save(finished=False)
            for stretch in play(first, end):
                self._keep(series, self.manifest.key(stage, series), layout, stretch)
                yield stretch

        for stretch in self.stored(stage, series, layout, start, stop):
            yield from gap(start, stretch.first, True)
            yield stretch
            start = stretch.stop
        yield from gap(start, stop, self._was_whole)

    def save(self, finished: bool) -> None:
        if finished:
            self._write_all()
        self.manifest.finished = finished
        if (text := self.manifest.text()) != self._saved:
            keep_file(self.folder / manifest.NAME, text.encode())
            self._saved = text

    def _keep(self, series: str, key: str, layout: Layout, stretch: Stretch) -> None:
        now, draft = time.monotonic(), self._drafts.get(series)
        if draft and draft.stretches[-1].stop != stretch.first:
            self._write(series)
        if draft := self._drafts.get(series):
            draft.stretches.append(stretch)
        else:
            wait = min(
                max((now - self._started) * _SHARE_AT_RISK, _SOONEST_SECONDS), _LATEST_SECONDS
            )
            draft = self._drafts[series] = _Draft(key, layout, now + wait, [stretch])
        draft.fullness += layout.fullness(stretch.rows)
        if draft.fullness >= 1 or now >= draft.due:
            self._write(series)

    def _write(self, series: str) -> None:
        draft = self._drafts[series]
        covered = series, draft.stretches[0].first, draft.stretches[-1].stop, draft.key

        def write() -> None:
            tables = draft.layout.tables(draft.stretches)
            self._files.write_part(self.folder, *covered, tables, draft.layout.encoding)

        self._await_writing()
        self._writing = self._writer.submit(write)
        del self._drafts[series]

    def _await_writing(self) -> None:
        """After a failure this raises again and again, so that no later part leaves a gap."""
        if self._writing is not None:
            awaited(self._writing)

    def _write_all(self) -> None:
        for series in list(self._drafts):
            self._write(series)
        self._await_writing()

    def _damaged(self, path: Path) -> None:
        notice(f"The part {path.name} is damaged, and is replaced.")
        path.unlink(missing_ok=True)
