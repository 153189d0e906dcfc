"""Blocks as HTML, with cards and score sheets drawn."""

import html
import re
from collections.abc import Iterable, Sequence

from analysis.blocks import CARD, Block, Grid, Heading, Lines, Sheet, printable

_INTERVAL = re.compile(r"\([-+\d.,%]+ to [-+\d.,%]+\)")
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
