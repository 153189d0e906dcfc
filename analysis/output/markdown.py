"""A result's blocks as Markdown, in which their text stays text."""

import re
from collections.abc import Iterable, Sequence

from analysis.blocks import CARD, Block, Grid, Heading, Lines, Sheet, printable

# An underscore within a word, as in knock_at, is no markup.
_MARKUP = re.compile(r"[\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_])|^[-+](?![\d.])|^=")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escaped(value: object) -> str:
    """Cards become code spans, the nearest that Markdown has to a card."""
    text = _MARKUP.sub(r"\\\g<0>", printable(value).strip()).translate(_ENTITIES)
    return CARD.sub(r"`\g<0>`", _LIST_NUMBER.sub(r"\1\\\2", text))


def _table(rows: Sequence[Iterable[str]], sides: Iterable[str]) -> str:
    rule = [":--" if side == "left" else "--:" for side in sides]
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))


def _sheet(sheet: Sheet) -> str:
    header = [
        "<br>".join(escaped(part) for part in (title, player) if part)
        for title in sheet.titles
        for player in sheet.players
    ]
    *rows, last = (list(map(escaped, row)) for row in (*sheet.entries, *sheet.sums))
    bold = [cell and f"**{cell}**" for cell in last]
    return _table([["", *header], *rows, bold], ["left", *["right"] * len(header)])


def _block(block: Block, level: int) -> str:
    match block:
        case Heading(text):
            return f"{'#' * level} {escaped(text)}"
        case Lines(lines):
            return "\\\n".join(filter(None, map(escaped, lines)))
        case Grid(header, rows):
            cells = [map(escaped, row) for row in (header, *rows)]
            return _table(cells, map(block.side, range(len(header))))
        case Sheet():
            return _sheet(block)
    return escaped(block)


def as_markdown(blocks: Iterable[Block], level: int = 4) -> str:
    """With headings of this level."""
    return "\n\n".join(_block(block, level) for block in blocks)
