"""A matrix of short cells, cut into as many grids as the width of a terminal needs."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from analysis.display import TEXT_WIDTH, Grid

_COLUMN_GAP = 2


def matrix(down: Sequence[str], across: Sequence[str], cells: Sequence[str]) -> Iterator[Grid]:
    """The cells come row by row."""
    rows = [cells[first : first + len(across)] for first in range(0, len(cells), len(across))]
    room = TEXT_WIDTH - min(max(map(len, down)), TEXT_WIDTH // 2) - _COLUMN_GAP
    widths = [max(map(len, column)) + _COLUMN_GAP for column in zip(across, *rows, strict=True)]
    first = 0
    while first < len(across):
        fitting = sum(width <= room for width in accumulate(widths[first:]))
        part = slice(first, first + max(fitting, 1))
        lines = [(name, *row[part]) for name, row in zip(down, rows, strict=True)]
        yield Grid(("", *across[part]), lines, "lr")
        first = part.stop
