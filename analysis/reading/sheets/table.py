"""A sheet as it is read: lines of cells at first, and then entries with named cells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from analysis.errors import InputError, blaming
from analysis.reading.sheets.cells import cell_text, read_number

MAX_FILE_BYTES = 1_000_000
MAX_ROWS = 5_000
MAX_COLUMNS = 100
HEADER_WITHIN_ROWS = 50
_MOST_LISTED = 8
POINTS, RUNNING = "points", "running"
"""What a sheet's numbers may be: each hand's points, or running totals."""


class Layout(NamedTuple):
    """The columns of one game's sheet."""

    typed: tuple[str, ...]
    """The parts of a typed entry, in order: the players' names, the points, and any others."""
    optional: tuple[str, ...] = ()
    counter: str = "hand"
    """The column that numbers the hands or deals."""
    people: range = range(2, 3)
    """How many may be on one sheet."""
    deal_points: int = 0
    """What every deal adds up to, in a game where that is fixed."""
    remedy: str = "make it part of its hand's winner and points"
    """What to do with something that counts, and stands where it is not read."""

    named: Sequence[str] = ()
    """All the players, if they are known beforehand."""

    @property
    def name(self) -> str:
        return self.typed[0]

    def is_whole(self, points: int) -> bool:
        return bool(self.deal_points) and points % self.deal_points == 0


class Mark(Enum):
    """What its place on the sheet says of an entry."""

    NONE = auto()
    PLAYED = auto()
    """It has its number, or was typed."""
    GAP = auto()
    APART = auto()
    """It lacks the number that those above have, or its formula adds their cells."""
    DOUBT = auto()
    """Its label may or may not mean a sum."""
    SUM = auto()
    FIGURE = auto()
    """It is labelled as something that cannot be a score, such as an average."""
    OUTCOME = auto()
    """It is labelled as something that follows from the score, such as what is owed."""
    BONUS = auto()
    DASHES = auto()
    FINES = auto()


LABELLED = (Mark.SUM, Mark.BONUS, Mark.DASHES, Mark.FINES)


class Line(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: Sequence[str]
    place: str = ""
    formulas: Mapping[int, Mark] = {}
    """The cells that add up others in their column."""

    def cell(self, place: int) -> str:
        return self.cells[place] if 0 <= place < len(self.cells) else ""


@dataclass(frozen=True)
class Row:
    """One player's cells in an entry."""

    place: str
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def refusal(self, reason: object) -> InputError:
        return InputError(f"{self.place}: {reason}")

    def number(self, column: str, low: int, high: int) -> int:
        with blaming(self.place):
            return read_number(column, self[column], low, high)


@dataclass
class Entry:
    """A line with scores on it."""

    rows: list[Row]
    mark: Mark = Mark.PLAYED
    below_header: bool = False
    after_break: bool = False
    """Whether a gap, a heading or a label parts it from the entry above."""


class Claim(NamedTuple):
    """A number outside the table, which is harmless only if the scores bear it out."""

    name: str | None
    """Whose it is, if anyone's. None is for a title, which may also state a rule."""
    number: float
    refusal: InputError


@dataclass
class ScoreTable:
    entries: list[Entry] = field(default_factory=list)
    shape: str = ""
    """In words. Typed entries have none."""
    players: Sequence[str] = ()
    """Those who have columns of their own."""
    readings: tuple[str, ...] = (POINTS,)
    """What the numbers may be, for all that the header says."""
    remarks: list[str] = field(default_factory=list)
    """What was left out or guessed in reading."""
    claims: list[Claim] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for entry in self.entries for row in entry.rows]

    @property
    def played(self) -> list[Row]:
        return [row for entry in self.entries if entry.mark not in LABELLED for row in entry.rows]


def within(place: str) -> str:
    """Without the file's name."""
    return place.rpartition(", ")[2]


def span(rows: Sequence[Row]) -> Row:
    """The place of several rows, for a message."""
    first, last = rows[0].place, rows[-1].place
    return Row(first if first == last else f"{first} to {within(last)}", {})


def listed(items: Sequence[str]) -> str:
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def too_large(source: str, limit: int, unit: str) -> InputError:
    return InputError(f"{source} is larger than the limit of {limit:,} {unit}")


def lines_of(source: str, rows: Iterable[Sequence[object]], first: int = 1) -> list[Line]:
    """Those that are not blank, within the limits."""
    lines = []
    for number, cells in enumerate(rows, first):
        texts = [*map(cell_text, cells)] if any(cells) or 0 in cells else []
        if filled := [at for at, text in enumerate(texts) if text]:
            if number > MAX_ROWS:
                raise too_large(source, MAX_ROWS, "rows")
            if filled[-1] >= MAX_COLUMNS:
                raise too_large(source, MAX_COLUMNS, "columns")
            lines.append(Line(number, texts[: filled[-1] + 1], f"{source}, row {number}"))
    return lines
