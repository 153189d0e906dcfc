"""Finding a sheet's header, and what each of its columns holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise, takewhile

from analysis.errors import InputError, quoted
from analysis.reading.sheets import words as vocabulary
from analysis.reading.sheets.cells import NUMERIC
from analysis.reading.sheets.table import HEADER_WITHIN_ROWS, Layout, Line
from analysis.reading.sheets.words import FINE_KINDS, TITLES, count_in, heading, words

_UNIT_OR_MARK = re.compile(r"[(\[][^()\[\]]*[)\]]|[:#*]")
LOOSE = ("game", "round")
NUMBERS = ("points", "running", "total")
_AROUND_FINES = {"net", "total", "in", "cents", "for", "no", "left"}
LONGEST_TITLE = 120


@dataclass
class Header:
    lines: Sequence[Line]
    """One, or two where players or columns have a line of their own."""
    columns: dict[str, int]
    own: dict[tuple[str, str], dict[str, int]] = field(default_factory=dict)
    """A player's own columns, by name and by column of a Hollywood grid."""
    numbers: str = "points"
    """What the titles call the numbers: points, running, total or nothing."""

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self.own))

    @property
    def scores(self) -> list[int]:
        """The places of all numbers that count."""
        if self.own:
            return [place for parts in self.own.values() for place in parts.values()]
        facts = ("points", "dashes", "fines", *FINE_KINDS)
        return [place for column, place in self.columns.items() if column in facts]

    def title(self, place: int) -> str:
        return " ".join(filter(None, (line.cell(place) for line in self.lines)))


def plain_title(cell: str) -> str:
    return "_".join(words(_UNIT_OR_MARK.sub("", cell[:LONGEST_TITLE])))


@lru_cache(maxsize=4096)
def column_for(cell: str) -> str | None:
    """What a title stands for, whatever the game."""
    said, title = {*words(cell)}, re.sub(r"_(no|nr|number)$", "", plain_title(cell))
    if said & TITLES["fines"]:
        rest = said - TITLES["fines"] - _AROUND_FINES
        if not rest:
            return "fines_received" if words(cell)[1:] == ("in",) else "fines"
        if kinds := [kind for kind, hints in FINE_KINDS.items() if rest <= hints]:
            return kinds[0]
    if title in ("bower", "trickless"):
        return f"{title}_fines"
    if title in TITLES["points"] or vocabulary.is_score_title(words(cell)):
        totals = "total" if said & {*vocabulary.SUMS, "after", "earlier", "previous"} else "points"
        is_running = said & vocabulary.RUNNING_WORDS or words(cell)[1:] == ("to", "date")
        return "running" if is_running else totals
    title = re.sub(
        r"^(?:hand|card)_(?=points|score)|_(?:(?<=points_)(?:won|scored)|name)$", "", title
    )
    return "round" if cell == "#" else next((key for key in TITLES if title in TITLES[key]), None)


def _places(cells: Sequence[str], layout: Layout) -> dict[str, list[int]]:
    """Where each column is named. Its own name goes before any other title for it."""
    places: dict[str, list[int]] = {}
    for place, cell in enumerate(cells):
        if cell and (column := column_for(cell)):
            places.setdefault(column, []).append(place)
    for column, found in places.items():
        places[column] = [at for at in found if plain_title(cells[at]) == column] or found
    if layout.name == "winner" and "player" in places:
        places.setdefault("winner", places["player"])
    if other := places.get("deal" if layout.counter == "hand" else "hand"):
        places.setdefault("round", other)
    known = (*layout.typed[:2], *layout.optional, *LOOSE, *NUMBERS)
    return {column: found for column, found in places.items() if column in known}


def is_header(cells: Sequence[str], layout: Layout) -> bool:
    """Of a sheet with the names down a column."""
    places = _places(cells, layout)
    return layout.name in places and any(column in places for column in NUMBERS)


def shared_columns(line: Line, body: Sequence[Line], layout: Layout) -> dict[str, int]:
    places = _places(line.cells, layout)
    for column in [column for column in NUMBERS if column in places][1:]:
        del places[column]
    for column, found in places.items():
        if len(found) > 1 and column not in LOOSE:
            raise InputError(f"{line.place}: {len(found)} columns could be {column!r}; keep one")
    columns = {column: found[0] for column, found in places.items()}
    for loose in LOOSE:
        if (at := columns.pop(loose, None)) is not None:
            is_listed = layout.name in columns and bool(layout.deal_points)
            counted = _counted(loose, [each.cell(at) for each in body], layout, is_listed)
            if counted:
                columns.setdefault(counted, at)
    return columns


def _counted(title: str, cells: Sequence[str], layout: Layout, is_listed: bool) -> str | None:
    """Whether a column called `game` or `round` counts hands or matches, if either."""
    runs = [(cell, len([*run])) for cell, run in groupby(filter(None, cells))]
    counts = [length for cell, length in runs if count_in(cell) is not None]
    rows = layout.people[0] if is_listed else 1
    longest = max(counts, default=0)
    if counts and longest <= rows and 3 * rows * sum(counts) > len(cells):
        return layout.counter
    # A round of Gin may be a deal by each player.
    if title == "round" and not layout.deal_points and longest in (0, 2):
        return None
    is_lettered = sum(len(cell) == 1 or bool(heading(cell)) for cell, _ in runs) > 1
    return "match" if len({cell for cell, _ in runs if count_in(cell)}) > 1 or is_lettered else None


def listing_header(lines: Sequence[Line], at: int, layout: Layout) -> Header:
    line = lines[at]
    columns = shared_columns(line, lines[at + 1 :], layout)
    numbers = next(column for column in NUMBERS if column in columns)
    columns["points"] = columns.pop(numbers)
    return Header([line], columns, {}, numbers)


def top_lines(lines: Sequence[Line]) -> Iterator[tuple[int, Line]]:
    return enumerate(takewhile(lambda line: line.number <= HEADER_WITHIN_ROWS, lines))


def listing_line(lines: Sequence[Line], layout: Layout) -> int | None:
    """Where the header of a sheet with the names down a column is."""
    found = [at for at, line in top_lines(lines) if is_header(line.cells, layout)]
    # A summary above it may be headed `Name, Total`.
    return min(found, key=lambda at: not is_plain(lines[at], layout), default=None)


def is_plain(header: Line, layout: Layout) -> bool:
    """Whether the columns go by their own names, with a deal's number where that is usual."""
    titles = {column_for(cell) for cell in header.cells}
    return titles >= {layout.name, "points", *[layout.counter] * bool(layout.deal_points)}


def no_header(source: str, lines: Sequence[Line], layout: Layout) -> InputError:
    """Names what the likeliest of the top rows lacks."""
    wanted = f"the columns {' and '.join(layout.typed[:2])}, or a column for each player"
    top = [line for _, line in top_lines(lines)]
    found = max((_places(line.cells, layout) for line in top), key=len, default={})
    missing = [column for column in layout.typed[:2] if column not in found]
    if len(missing) == 1:
        return InputError(f"{source} has no column {missing[0]!r}; it needs {wanted}")
    for line, below in pairwise(top):
        if line.cells[1:] and below.cells[1:] and not any(map(NUMERIC.match, line.cells)):
            shown = f"{quoted(', '.join(line.cells))} above {quoted(', '.join(below.cells))}"
            return InputError(f"{line.place}: {shown} has too few columns of scores; give {wanted}")
    return InputError(f"{source} has no header in its top {HEADER_WITHIN_ROWS} rows; give {wanted}")
