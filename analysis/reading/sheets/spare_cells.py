"""Cells outside the columns that are read. A number there must be seen to be harmless."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from analysis.errors import InputError, quoted
from analysis.reading.sheets import words as vocabulary
from analysis.reading.sheets.cells import (
    NOTHING,
    STROKES,
    UNWORKED,
    column_letters,
    folded,
    number_in,
)
from analysis.reading.sheets.header import Header, column_for, plain_title
from analysis.reading.sheets.labels import is_only_label, label
from analysis.reading.sheets.table import Entry, Layout, Line, Mark
from analysis.reading.sheets.words import FINE_KINDS, TITLES, words

_MISSPELT = 0.8
_ADDED = TITLES["fines"] | TITLES["dashes"] | vocabulary.BONUSES
_ADDED |= {"extra", "extras", "gin", "undercut", "adjustment", "correction", "handicap"}
_ADDED |= {"paid", "received"}
_HARMLESS = vocabulary.ASIDES | vocabulary.SUMS | vocabulary.RESULTS | vocabulary.RUNNING_WORDS
_HARMLESS |= {"settlement", "settled"} | TITLES["game"] | TITLES["round"] | TITLES["hand"]
_USUAL_BONUSES = {0, 10, 20, 25, 31}
_GLUED = re.compile(r"(.{1,100}?)[ :=;,|-]{1,3}(\d{1,3})")
_MOST_DASHES = 4
_ROWS_TO_A_LABEL = 4


def _value(cell: str) -> int | None:
    return len(cell) if STROKES.fullmatch(cell) else number_in(cell)


class _Played:
    """The lines that hold hands or deals, against which other numbers are tried."""

    def __init__(
        self, entries: Sequence[tuple[Line, Entry]], header: Header, layout: Layout
    ) -> None:
        marks = (Mark.NONE, Mark.PLAYED, Mark.GAP, Mark.APART)
        played = [(line, entry) for line, entry in entries if entry.mark in marks]
        self.lines, self._header, self._layout = [line for line, _ in played], header, layout
        self._points: list[int] = []
        self._columns: dict[int, list[int]] = {}
        self._sums: list[set[int]] = []
        self.totals = Counter[str]()
        for _, entry in played:
            own = [(folded(row[layout.name]), number_in(row["points"]) or 0) for row in entry.rows]
            for name, points in own:
                self.totals[name] += points
                self.totals[""] += points * bool(name)
            self._points.append(sum(points for _, points in own))
            self._sums.append(
                {
                    self.totals[""],
                    *(self.totals[n] for n, _ in own),
                    *[self._points[-1]] * (len(own) > 1),
                }
            )

    def _column(self, place: int) -> list[int]:
        if place not in self._columns:
            self._columns[place] = [_value(line.cell(place)) or 0 for line in self.lines]
        return self._columns[place]

    def counts(self, place: int) -> bool:
        """Whether the column only numbers the rows, or holds nothing."""
        values = self._column(place)
        is_margin = len(values) > 1 or place < min(self._header.scores)
        steps = all(after == before + 1 for before, after in pairwise(values))
        return not any(values) or (is_margin and values[0] in (0, 1) and steps)

    def adds_up(self, place: int) -> bool:
        pairs = zip(self._column(place), self._sums, strict=True)
        return (
            all(own in (0, *sums) for own, sums in pairs)
            and max(self._column(place)) > _MOST_DASHES
        )

    def _is_part(self, place: int, spare: Sequence[int]) -> bool:
        rest = [a - b for a, b in zip(self._points, self._column(place), strict=True)]
        return any(self._column(other) == rest for other in spare if other != place)

    def might_be(self, place: int, spare: Sequence[int]) -> str | None:
        """What a column with a title may hold that would change the score."""
        said, values = {*words(self._header.title(place))}, self._column(place)
        if folded(self._header.title(place)) in self.totals:
            return None
        if self._layout.counter == "hand":
            is_like = not said & _HARMLESS and {*values} <= _USUAL_BONUSES and 0 in values
            is_added = (said & _ADDED or is_like) and max(map(abs, values)) > 1
            return "points to add" if is_added and not self._is_part(place, spare) else None
        read = {*self._header.columns}.union(*self._header.own.values())
        if said & _ADDED and not said & vocabulary.SUMS:
            return "dashes" if said & TITLES["dashes"] else "fines"
        if said & _HARMLESS or self._header.own:
            return None
        if not sum(values) and not read & {"fines", *FINE_KINDS}:
            return "fines"
        is_few = min(values) == 0 and max(values) <= _MOST_DASHES
        return "dashes" if is_few and "dashes" not in read else None


def _check_asides(source: str, lines: Sequence[Line], header: Header, played: _Played) -> None:
    """A player's name and a number, in a title or a note, may be a hand out of its place."""
    labelled = -_ROWS_TO_A_LABEL - 1
    for line in lines:
        if any(is_only_label(cell, ()) for cell in line.cells):
            labelled = line.number
        if line.number <= labelled + _ROWS_TO_A_LABEL:
            continue
        glued = [found.groups() for found in map(_GLUED.fullmatch, line.cells) if found]
        for name, cell in (*pairwise(filter(None, line.cells)), *glued):
            total = played.totals.get(folded(name))
            if name and total is not None and number_in(cell) not in (None, 0, total):
                raise InputError(
                    f"{source}, row {line.number}: {quoted(name)} has {cell} outside the table; "
                    "give it a row of the table, or label it Total"
                )
        if re.fullmatch(r"[\d;,|]*\d[;|][\d;,|]*|[;|]+\d[\d;,|]*", line.cells[0][:100]):
            raise InputError(
                f"{source}, row {line.number}: it has another separator than the header"
            )
        cells = [line.cell(place) for place in header.scores]
        if header.own and all(number_in(cell) is not None for cell in cells):
            totals = [played.totals[folded(name)] for name, _ in header.own]
            if [*map(number_in, cells)] != totals:
                raise InputError(
                    f"{source}, row {line.number}: it has scores above the header; "
                    "move them below it, or label them Total"
                )


def _check_untitled(
    source: str, place: int, lines: Sequence[Line], header: Header, played: _Played
) -> None:
    """Only sums beside the table may stand under no title."""
    used = {*header.columns.values(), *header.scores}
    beside = [at for at in (place - 2, place - 1, place) if at not in used]
    has_label = any(label(line.cell(at)) for line in (*header.lines, *lines) for at in beside)
    for line in lines:
        cell, left = line.cell(place), line.cell(place - 1) * (place - 1 in beside)
        if cell.startswith("=") and len(cell) > 1 and not label(left):
            raise InputError(
                f"{source}, row {line.number}: column {column_letters(place)} {UNWORKED}"
            )
        total = played.totals.get(folded(left)) if left else None
        if _value(cell) and not (label(left) or total == _value(cell) or (left and has_label)):
            raise InputError(
                f"{source}, row {line.number}: it has more numbers than the header has titles; "
                f"give column {column_letters(place)} a title, or remove {quoted(cell)}"
            )


def account_for_spare_cells(
    source: str,
    header: Header,
    layout: Layout,
    entries: Sequence[tuple[Line, Entry]],
    asides: Sequence[Line],
) -> list[str]:
    """The columns that are not used. It refuses any that might change the score."""
    played, top = _Played(entries, header, layout), header.lines[0].number
    _check_asides(source, [line for line in asides if line.number < top], header, played)
    lines = [*played.lines, *(line for line in asides if line.number > top)]
    used = {*header.columns.values(), *header.scores}
    filled = {at for line in (*header.lines, *played.lines) for at, c in enumerate(line.cells) if c}
    spare = sorted(filled - used)
    _check_asides(source, lines[len(played.lines) :], header, played)
    for line in lines[len(played.lines) :]:
        if all(number_in(cell) is not None for cell in line.cells if cell):
            _check_untitled(
                source,
                len(line.cells) - 1,
                [line] * (not header.title(len(line.cells) - 1)),
                header,
                played,
            )
    absent = [column for column in layout.optional if column not in header.columns]
    for place in spare:
        title, where = header.title(place), f"{source}, row {top}"
        if not title:
            if not (played.counts(place) or played.adds_up(place)) or any(
                line.cell(place)[:1] == "=" for line in lines
            ):
                _check_untitled(source, place, played.lines, header, played)
            continue
        is_filled = any(line.cell(place) not in (*NOTHING, "0") for line in played.lines)
        if header.own and is_filled and column_for(title) in ("dashes", "fines", *FINE_KINDS):
            raise InputError(
                f"{where}: the column {quoted(title)} belongs to no player; "
                f"give each their own, as in {quoted(f'{header.players[0]} {title}')}"
            )
        # An optional column that is passed over would change the score without a word.
        for column in get_close_matches(plain_title(title), absent, 1, _MISSPELT):
            if not ({*words(title)} & _HARMLESS or header.own):
                raise InputError(f"{where}: rename the column {quoted(title)}; is it {column!r}?")
        if not played.counts(place) and (what := played.might_be(place, spare)):
            raise InputError(
                f"{where}: the column {quoted(title)} may hold {what}; "
                + ("add them to the points" if layout.counter == "hand" else f"call it {what!r}")
                + ", or call it 'notes' if it does not count"
            )
    return [quoted(header.title(at)) if header.title(at) else column_letters(at) for at in spare]
