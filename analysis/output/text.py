"""Blocks as text, for a terminal or a file."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest

import rich.box
import rich.table
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from analysis.blocks import Block, Grid, Heading, Lines, Sheet, Unbroken, printable

TEXT_WIDTH = 80
_COLUMN_GAP = 2
# A line under the header and no others, in characters that any console can print.
_RULED_HEAD = rich.box.Box("    \n" * 2 + " -- \n" + "    \n" * 5, ascii=True)


def _terminal_grid(grid: Grid) -> rich.table.Table:
    table = rich.table.Table(box=_RULED_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    for column, title in enumerate(grid.header):
        side = "left" if grid.side(column) == "left" else "right"
        table.add_column(Text(printable(title)), justify=side, overflow="fold")  # type: ignore[arg-type]
    for row in grid.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table


@dataclass(frozen=True)
class _TerminalGrid:
    """Only a grid that must wrap is left to rich's tables. They take a tenth of a millisecond a
    cell, so the longest replays, of `random` against itself, would print in 23 seconds, not 1.4.
    """

    grid: Grid

    def __rich_console__(
        self, _: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType | Segment]:
        cells = [list(map(printable, row)) for row in (self.grid.header, *self.grid.rows)]
        widths = [max(1, *map(cell_len, column)) for column in zip_longest(*cells, fillvalue="")]
        width = sum(widths) + _COLUMN_GAP * len(widths) - 1
        if width > options.max_width:
            yield _terminal_grid(self.grid)
            return
        lefts = [self.grid.side(column) == "left" for column in range(len(widths))]
        head, *lines = ((" " * _COLUMN_GAP).join(map(_padded, row, widths, lefts)) for row in cells)
        yield Segment(head, Style(bold=True))
        yield Segment("\n".join(["", "-" * width, *lines, ""]))


def _padded(cell: str, width: int, left: bool) -> str:
    room = " " * (width - cell_len(cell))
    return cell + room if left else room + cell


def for_terminal(blocks: Iterable[Block]) -> Iterator[RenderableType]:
    gap = False
    for block in blocks:
        if gap:
            yield Text()
        gap = not isinstance(block, Heading)
        match block:
            case Heading(text):
                yield Text(printable(text), style="bold")
            case Lines(lines):
                for line in lines:
                    whole = Segments([Segment(printable(line))], new_lines=True)
                    yield whole if isinstance(line, Unbroken) else Text(printable(line))
            case Grid():
                yield _TerminalGrid(block)
            case Sheet():
                yield from for_terminal(block.plainly)
            case _:
                yield Text(printable(block))


def as_text(blocks: Iterable[Block]) -> str:
    page = io.StringIO()
    console = Console(file=page, width=TEXT_WIDTH, color_system=None, force_jupyter=False)
    for part in for_terminal(blocks):
        console.print(part, crop=False)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def matrix(down: Sequence[str], across: Sequence[str], cells: Sequence[str]) -> Iterator[Grid]:
    """Short cells, given row by row, in as many grids as the width of a terminal needs."""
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
