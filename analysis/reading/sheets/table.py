"""ExperimentResult a game's columns in a grid of cells, whatever it came from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TypeAlias

from analysis.errors import InputError, blaming, quoted
from analysis.reading.sheets.cells import NOTHING, cell_text, folded, read_number

MAX_FILE_BYTES = 1_000_000
MAX_ROWS = 5_000
MAX_COLUMNS = 100
HEADER_WITHIN_ROWS = 50

Line: TypeAlias = tuple[int, Sequence[object]]
"""A row's number, as a spreadsheet shows it, and its cells."""

_HIGHEST_COUNT = 10**9
_ROMAN = {numeral: n for n, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi"), 1)}
_TOTAL = re.compile(r"(grand |sub-?|is )?(totals?|sum|suma|viso|ukupno|укупно) ?:?")
_UNIT_OR_MARK = re.compile(r"[(\[][^()\[\]]*[)\]]|[:#*]")
_MISSPELT = 0.8
_OTHER_TITLES = {
    "winner": ("won by", "laimetojas", "pobednik", "победник"),
    "player": ("name", "zaidejas", "igrac", "играч"),
    "points": ("point", "pts", "score", "taskai", "poeni", "поени"),
    "deal": ("deal no", "dalijimas", "deljenje", "дељење"),
    "hand": ("hand no",),
    "match": ("match no",),
    "dashes": ("dash", "bruksniai", "crtice", "цртице"),
    "fines": ("fine", "bauda", "baudos", "kazne", "казне"),
}


@dataclass(frozen=True)
class Layout:
    """The columns of one game's sheet."""

    required: tuple[str, ...]
    optional: tuple[str, ...]
    name: str
    """The column that holds players' names."""
    typed: tuple[str, ...]
    """The parts of a typed entry, in order."""

    @property
    def wanted(self) -> str:
        return f"the columns {', '.join(self.required[:-1])} and {self.required[-1]}"


@dataclass(frozen=True)
class Row:
    place: str
    cells: Mapping[str, str]
    below_header: bool = False
    """Whether a header stands right above it."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def refusal(self, reason: object) -> InputError:
        return InputError(f"{self.place}: {reason}")

    def number(self, column: str, low: int, high: int) -> int:
        with blaming(self.place):
            return read_number(column, self[column], low, high)

    def count(self, column: str) -> int:
        """The number of a deal or a hand, written as 2, 2., #2, II or deal 2."""
        text = self[column].lower().removeprefix(column).strip(" #.")
        if text in _ROMAN:
            return _ROMAN[text]
        return Row(self.place, {column: text}).number(column, 0, _HIGHEST_COUNT)


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What was left out or guessed in reading."""


def too_large(source: str, limit: int, unit: str) -> InputError:
    return InputError(f"{source} is larger than the limit of {limit:,} {unit}")


def _title(cell: object) -> str:
    return " ".join(_UNIT_OR_MARK.sub("", folded(cell_text(cell))).replace("_", " ").split())


def _places(cells: Sequence[object], layout: Layout) -> dict[str, list[int]]:
    """Where each column is named. Its own name goes before any other title for it."""
    titles = [_title(cell).rstrip(".") for cell in cells[: MAX_COLUMNS + 1]]
    places = {}
    for column in (*layout.required, *layout.optional):
        for names in ((column,), _OTHER_TITLES[column]):
            if found := [place for place, title in enumerate(titles) if title in names]:
                places[column] = found
                break
    return places


def is_header(cells: Sequence[object], layout: Layout) -> bool:
    return _places(cells, layout).keys() >= set(layout.required)


def no_header(source: str, top: Iterable[Sequence[object]], layout: Layout) -> InputError:
    """Names what the likeliest of the top rows lacks."""
    found = max((_places(cells, layout) for cells in top), key=len, default={})
    missing = [column for column in layout.required if column not in found]
    if len(missing) < len(layout.required):
        return InputError(f"{source} has no column {missing[0]!r}; it needs {layout.wanted}")
    return InputError(
        f"{source} has no header with {layout.wanted} in its first {HEADER_WITHIN_ROWS} rows"
    )


def _columns(place: str, header: Sequence[str], layout: Layout) -> dict[str, int]:
    places = _places(header, layout)
    for column, found in places.items():
        if len(found) > 1:
            raise InputError(f"{place}: {len(found)} columns could be {column!r}; keep one")
    columns = {column: found[0] for column, found in places.items()}
    absent = [column for column in layout.optional if column not in columns]
    # An optional column that is passed over would change the score without a word.
    for number, title in enumerate(header):
        if number not in columns.values():
            for column in get_close_matches(_title(title), absent, 1, _MISSPELT):
                raise InputError(f"{place}: rename the column {quoted(title)}; is it {column!r}?")
    return columns


def _within_limits(source: str, lines: Iterable[Line]) -> list[Line]:
    kept = []
    for number, cells in lines:
        if not any(cells) and 0 not in cells:
            continue
        if number > MAX_ROWS:
            raise too_large(source, MAX_ROWS, "rows")
        if any(cell not in (None, "") for cell in cells[MAX_COLUMNS:]):
            raise too_large(source, MAX_COLUMNS, "columns")
        kept.append((number, cells[:MAX_COLUMNS]))
    return kept


def _is_total(cells: Mapping[str, str], line: Sequence[str], layout: Layout) -> bool:
    labels = cells.values() if cells[layout.name] not in NOTHING else line
    return any(_TOTAL.fullmatch(folded(label)) for label in labels)


def _is_units(cells: Mapping[str, str], layout: Layout) -> bool:
    return cells[layout.name] in NOTHING and not re.search(r"\d", "".join(cells.values()))


def read_table(source: str, lines: Iterable[Line], layout: Layout) -> Table:
    """The rows below the first line, which is the header."""
    (top, titles), *body = _within_limits(source, lines)
    header = [cell_text(cell) for cell in titles]
    columns = _columns(f"{source}, row {top}", header, layout)
    table, below_header = Table(), True
    unused = [title for at, title in enumerate(header) if title and at not in columns.values()]
    if unused:
        table.remarks.append(f"Columns not used: {', '.join(map(quoted, unused))}.")
    for number, raw in body:
        line, place = [cell_text(cell) for cell in raw], f"{source}, row {number}"
        cells = {column: line[at] if at < len(line) else "" for column, at in columns.items()}
        if not any(cell.strip("`") for cell in cells.values()):
            continue
        if not cells["points"].isdigit() and is_header(line, layout):
            if _columns(place, line, layout) != columns:
                raise InputError(f"{place}: this header has other columns than row {top}")
            below_header = True
        elif _is_total(cells, line, layout):
            table.remarks.append(f"Row {number} is a total, and was left out.")
        elif below_header and _is_units(cells, layout):
            table.remarks.append(f"Row {number} has no name or number, and was left out.")
        elif any(cell[:1].isdigit() for cell in line[len(header) : len(header) + 1]):
            raise InputError(f"{place}: it has more numbers than the header has columns")
        else:
            table.rows.append(Row(place, cells, below_header))
            below_header = False
    if not table.rows:
        raise InputError(f"{source} has no rows below its header")
    return table
