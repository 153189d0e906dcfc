"""What a result shows, as a few plain blocks, and those blocks as text or HTML.

Everything in a block is text: nothing in it is ever read as markup. Only a card written with its
suit's symbol, as 7♥, is drawn as a card where that can be done.
"""

import html
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import rich.box
import rich.table
from rich.console import Console, RenderableType
from rich.text import Text

TEXT_WIDTH = 80
# A line under the header and no others, in characters that any console can print.
_RULED_HEAD = rich.box.Box("    \n" * 2 + " -- \n" + "    \n" * 5, ascii=True)
_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_CARD_NAME = re.compile(r"(?<![\w.=/-])([2-9TJQKA])([CDHS])(?![\w=/-]|\.\w)")
_INTERVAL = re.compile(r"\([-+\d.,%]+ to [-+\d.,%]+\)")
CARD = re.compile(r"(?<!\w)(?:10|[2-9JQKA])[♣♦♥♠]")

# A card is white and a sheet is paper in any theme, so both set their own colours.
STYLE = """<style>
.cardlab-card { display: inline-block; min-width: 1.7em; margin: 1px 0; padding: .2em .15em;
  border: 1px solid #8a8a8a; border-radius: .25em; box-shadow: 0 1px 1px #0003; background: #fff;
  color: #111; font-weight: 600; line-height: 1.3; text-align: center; white-space: nowrap; }
.cardlab-card.red { color: #c1121f; }
div.cardlab-sheet.cardlab-sheet table { margin: .8em 0; border: 2px solid #444;
  border-collapse: collapse; table-layout: auto; }
div.cardlab-sheet.cardlab-sheet :is(th, td) { min-width: 2.2em; padding: .2em .7em;
  border: 1px solid #b9cde0; background: #fffdf3; color: #111; }
div.cardlab-sheet.cardlab-sheet .ruled { border-left: 2px solid #444; }
div.cardlab-sheet.cardlab-sheet :is(tbody, tfoot) { border-top: 2px solid #444; }
div.cardlab-sheet.cardlab-sheet tfoot tr:last-child { font-weight: 700; }
</style>"""


class Verbatim(str):
    """Text in which no word is a card, such as the name of a player called JD."""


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


@dataclass(frozen=True)
class Sheet:
    """A score sheet as it is kept on paper: each player has a column under each title."""

    titles: Sequence[str]
    players: Sequence[str]
    entries: Sequence[Sequence[object]]
    """Rows, each a label and then a cell for each title and player."""
    sums: Sequence[Sequence[object]]
    """Such rows below the line."""
    plainly: Sequence["Block"]
    """What a terminal shows instead."""


Block: TypeAlias = str | Heading | Lines | Grid | Sheet


def with_symbols(text: object) -> str:
    """Each word such as TH as 10♥."""
    if isinstance(text, Verbatim):
        return text
    return _CARD_NAME.sub(lambda card: card[1].replace("T", "10") + _SYMBOLS[card[2]], str(text))


def with_cards(block: Block) -> Block:
    match block:
        case Heading(text):
            return Heading(with_symbols(text))
        case Lines(lines):
            return Lines(list(map(with_symbols, lines)))
        case Grid(header, rows):
            top, *cells = (list(map(with_symbols, row)) for row in (header, *rows))
            return replace(block, header=top, rows=cells)
        case Sheet():
            return block
    return with_symbols(block)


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
            case Sheet():
                yield from for_terminal(block.plainly)
            case _:
                yield Text(printable(block))


def as_text(blocks: Iterable[Block]) -> str:
    page = io.StringIO()
    console = Console(file=page, width=TEXT_WIDTH, color_system=None, force_jupyter=False)
    for part in for_terminal(blocks):
        console.print(part)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _html_card(card: re.Match[str]) -> str:
    return f'<span class="cardlab-card{" red" * card[0].endswith(("♦", "♥"))}">{card[0]}</span>'


def escaped(value: object) -> str:
    # A span of its own keeps Jupyter from reading dollars as mathematics.
    text = html.escape(printable(value)).replace("$", "<span>$</span>")
    whole = _INTERVAL.sub(r'<span style="white-space:nowrap">\g<0></span>', text)
    return CARD.sub(_html_card, whole)


def _html_row(grid: Grid, cells: Sequence[object], tag: str) -> str:
    inner = "".join(
        f'<{tag} style="text-align:{grid.side(column)}">{escaped(cell)}</{tag}>'
        for column, cell in enumerate(cells)
    )
    return f"<tr>{inner}</tr>"


def _html_sheet(sheet: Sheet) -> str:
    seats = len(sheet.players)

    def row(cells: Sequence[object], tag: str = "td", side: str = "right", span: int = 1) -> str:
        inner = f'<th style="text-align:left">{escaped(cells[0])}</th>'
        for column, cell in enumerate(cells[1:]):
            ruled = ' class="ruled"' * (column * span % seats == 0)
            inner += f'<{tag}{ruled} colspan="{span}" style="text-align:{side}">'
            inner += f"{escaped(cell)}</{tag}>"
        return f"<tr>{inner}</tr>"

    head = row(["", *sheet.titles], "th", "center", seats) if any(sheet.titles) else ""
    head += row(["", *list(sheet.players) * len(sheet.titles)], "th")
    body, foot = ("".join(map(row, rows)) for rows in (sheet.entries, sheet.sums))
    table = f"<table><thead>{head}</thead><tbody>{body}</tbody><tfoot>{foot}</tfoot></table>"
    return f'<div class="cardlab-sheet">{table}</div>'


def _html_block(block: Block, level: int) -> str:
    match block:
        case Heading(text):
            return f"<h{level}>{escaped(text)}</h{level}>"
        case Sheet():
            return _html_sheet(block)
        case Lines(lines):
            return f'<p style="white-space:pre-wrap">{"<br>".join(map(escaped, lines))}</p>'
        case Grid(header, rows):
            head = _html_row(block, header, "th")
            body = "".join(_html_row(block, row, "td") for row in rows)
            return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
    return f"<p>{escaped(block)}</p>"


def as_html(blocks: Iterable[Block], level: int = 4) -> str:
    """With headings of this level. Cards and sheets need STYLE beside it."""
    return "\n".join(_html_block(block, level) for block in blocks)


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith(("ch", "sh")) else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"
