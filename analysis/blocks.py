"""What a result shows, as a few plain blocks.

Everything in a block is text: nothing in it is ever read as markup. Only a card written with its
suit's symbol, as 7♥, is drawn as a card where that can be done.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_CARD_NAME = re.compile(r"(?<![\w.=/-])([2-9TJQKA])([CDHS])(?![\w=/-]|\.\w)")
CARD = re.compile(r"(?<!\w)(?:10|[2-9JQKA])[♣♦♥♠]")


class Verbatim(str):
    """Text in which no word is a card, such as the name of a player called JD."""


class Unbroken(Verbatim):
    """A line with a command to paste, which no terminal may wrap for us."""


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


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith(("ch", "sh")) else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def value_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
