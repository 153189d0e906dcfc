"""What a result shows, as a few plain blocks, and those blocks as text or HTML.

Everything in a block is text: nothing in it is ever read as markup.
"""

import html
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import rich.box
import rich.table
from rich.console import Console, RenderableType
from rich.text import Text

TEXT_WIDTH = 80
# A line under the header and no others, in characters that any console can print.
_RULED_HEAD = rich.box.Box("    \n" * 2 + " -- \n" + "    \n" * 5, ascii=True)


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Lines:
    """Lines that stay apart, where a plain string is a paragraph."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    align: str = "l"
    """A letter for each column, l or r; the last letter serves the rest."""

    def side(self, column: int) -> str:
        return "left" if self.align[min(column, len(self.align) - 1)] == "l" else "right"


Block: TypeAlias = str | Heading | Lines | Grid


def printable(value: object) -> str:
    """Spells out control characters, which could otherwise drive a terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(value))


def _terminal_grid(grid: Grid) -> rich.table.Table:
    table = rich.table.Table(box=_RULED_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    for column, title in enumerate(grid.header):
        side = "left" if grid.side(column) == "left" else "right"
        table.add_column(Text(printable(title)), justify=side, overflow="fold")  # type: ignore[arg-type]
    for row in grid.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table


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
                yield from (Text(printable(line)) for line in lines)
            case Grid():
                yield _terminal_grid(block)
            case _:
                yield Text(printable(block))


def as_text(blocks: Iterable[Block]) -> str:
    page = io.StringIO()
    console = Console(file=page, width=TEXT_WIDTH, color_system=None, force_jupyter=False)
    for part in for_terminal(blocks):
        console.print(part)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _escaped(value: object) -> str:
    # A span of its own keeps Jupyter from reading dollars as mathematics.
    return html.escape(printable(value)).replace("$", "<span>$</span>")


def _html_row(grid: Grid, cells: Sequence[object], tag: str) -> str:
    inner = "".join(
        f'<{tag} style="text-align:{grid.side(column)}">{_escaped(cell)}</{tag}>'
        for column, cell in enumerate(cells)
    )
    return f"<tr>{inner}</tr>"


def _html_block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h4>{_escaped(text)}</h4>"
        case Lines(lines):
            return f"<p>{'<br>'.join(map(_escaped, lines))}</p>"
        case Grid(header, rows):
            head = _html_row(block, header, "th")
            body = "".join(_html_row(block, row, "td") for row in rows)
            return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
    return f"<p>{_escaped(block)}</p>"


def as_html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_html_block, blocks))


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith(("ch", "sh")) else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"
