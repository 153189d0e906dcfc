"""The result of a verb whose rows went to disk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.blocks import Block, Grid, Heading, Lines, counted
from analysis.output.result import Result
from analysis.running.status import Status


@dataclass(frozen=True, repr=False)
class Written(Result):
    """Rows that went to disk. Its `frame` is all the rows of a kept run, or a file's first."""

    path: str
    rows: int
    _status: Status
    _exported: bool
    _origin: dict[str, Any]
    _introduction: tuple[str, str]
    _first: Any
    """The first rows, as an Arrow table, of which the summary shows the `_preview` columns."""
    _preview: Sequence[str]
    _make_frame: Callable[[], Any]

    @property
    def partial(self) -> bool:
        return self._status.partial

    @property
    def frame(self) -> Any:
        return self._make_frame()

    def to_dict(self) -> dict[str, Any]:
        place = {"partial": self.partial, "path": self.path, "columns": self._first.column_names}
        return self._origin | place

    def _rows(self) -> list[dict[str, Any]]:
        return self._first.to_pylist()

    def _blocks(self) -> Iterator[Block]:
        (title, about), shown = self._introduction, self._preview
        yield Heading(title + " (partial)" * self.partial)
        if self.partial:
            yield Lines(self._status.warning())
        yield about
        if shown:
            rows = [["" if row[key] is None else row[key] for key in shown] for row in self._rows()]
            yield Grid(shown, rows, "r")
        size = f"{counted(self.rows, 'row')} of {self._first.num_columns} columns"
        yield f"Wrote {size} to {self.path}." if self._exported else f"{self.path} holds {size}."
