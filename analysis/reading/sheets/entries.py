"""Accounting for the lines below a header: each is an entry, a heading, a label or a note."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from analysis.errors import InputError
from analysis.reading.sheets import words as vocabulary
from analysis.reading.sheets.cells import NOTHING, NUMERIC, folded, number_in
from analysis.reading.sheets.header import LOOSE, Header, is_header, listing_header
from analysis.reading.sheets.labels import is_only_label, label, listed_names, player_in
from analysis.reading.sheets.players import bare
from analysis.reading.sheets.table import Entry, Layout, Line, Mark, Row, within
from analysis.reading.sheets.words import NO_WINNER, count_in, heading, without_note, words

_RULE = re.compile(r"(?:[-=_—–:~*`]{2}[-=_—–:~*` ]*)?")
_DATE = re.compile(r"\d+[-./]\d+[-./]\d+|\d+:\d\d")
_NO_NAMES = vocabulary.ASIDES | vocabulary.BREAKS
_MOST_NAMES = 8


class Body:
    """Reads from top to bottom, and keeps what the lines above have announced."""

    def __init__(self, header: Header, layout: Layout) -> None:
        self._header, self._layout = header, layout
        self._scores, self._name = header.scores, header.columns.get(layout.name, -1)
        self._counter = header.columns.get(layout.counter, -1)
        self._names: dict[str, str] = {}
        self._headings: dict[str, str] = {}
        self._below_header, self._gap, self._break = True, False, False
        self._label: Mark | None = None
        self._labelled, self._is_own_label = list[Entry](), False
        self._usual: set[int] | None = None
        self._first = Line(0, [])
        self._is_game_a_match, self._in_deal = True, 0
        self.entries: list[tuple[Line, Entry]] = []
        self.notes: list[Line] = []

    @property
    def players(self) -> list[str]:
        return [*dict.fromkeys(map(bare, islice(self._names.values(), _MOST_NAMES)))]

    def read(self, lines: Sequence[Line]) -> None:
        lines = [line for line in lines if not self._is_rule(line)]
        self._names = {folded(name): name for name in self._header.players} or listed_names(
            [line for line in lines if not self._heading(line)], self._header.columns, self._layout
        )
        # Where every row has a blank one above it, only a wider gap means anything.
        steps = [after.number - line.number for line, after in pairwise(lines)]
        usual = max(1, min(steps)) if len(steps) > 1 else 1
        self._is_game_a_match = self._has_long_sections(lines)
        for line, step in zip(lines, [0, *steps], strict=False):
            self._gap |= step > usual
            self._line(line)
        self._end_label(followed=False)

    def _is_rule(self, line: Line) -> bool:
        """Strokes under one player alone may be dashes."""
        is_own = self._layout.deal_points and not line.cells[0] and sum(map(bool, line.cells)) == 1
        return not is_own and all(map(_RULE.fullmatch, line.cells))

    def _has_long_sections(self, lines: Sequence[Line]) -> bool:
        """Whether a `Game 1` or a `Round 1` stands above more than a hand or a deal."""
        starts = [at for at, line in enumerate(lines) if (self._heading(line) or ("",))[0] in LOOSE]
        if len(starts) < 2 or self._counter >= 0:
            return True
        most = self._layout.people[-1] if self._layout.deal_points and not self._header.own else 1
        sections = [lines[start + 1 : end] for start, end in pairwise(starts)]
        is_unsure = len(sections) == 1 and not self._layout.deal_points
        return is_unsure or any(sum(map(self._is_entry, own)) > most for own in sections)

    def _heading(self, line: Line) -> tuple[str, str] | None:
        filled = [at for at, cell in enumerate(line.cells) if cell]
        numbers = [at for at in filled if NUMERIC.match(line.cells[at]) and at in self._scores]
        if not numbers and folded(line.cell(self._name)) not in self._names:
            found = [*filter(None, map(heading, line.cells))]
            return found[0] if len(found) == 1 else None
        is_parted = len(filled) == 2 and len(words(line.cells[filled[0]])) == 1
        return heading(" ".join(line.cells)) if is_parted else None

    def _is_header_again(self, line: Line) -> bool:
        def said(each: Line) -> list[tuple[str, ...]]:
            return [words(each.cell(at)) for at in (self._name, *self._scores)]

        if any(said(line) == said(each) for each in self._header.lines):
            return True
        if any(number_in(line.cell(at)) is not None for at in self._scores):
            return False
        if self._header.own:
            is_other = sum(folded(line.cell(at)) in self._names for at in self._scores) > 1
        else:
            is_other = is_header(line.cells, self._layout) and self._label is None
            if is_other := is_other and Mark.SUM not in map(label, line.cells):
                again = listing_header([line], 0, self._layout).columns
                if again.items() <= self._header.columns.items():
                    return True
        if is_other:
            raise InputError(
                f"{line.place}: this header has other columns than "
                f"{within(self._header.lines[0].place)}; give each table as a sheet of its own"
            )
        return False

    def _line(self, line: Line) -> None:
        if found := self._heading(line):
            self._begin(*found)
            self.notes.append(line)
        if self._is_header_again(line):
            self._below_header = self._break = True
            if self._labelled:
                self._end_label(followed=False)
        elif not found:
            (self._enter if self._is_entry(line) else self._aside)(line)

    def _begin(self, column: str, number: str) -> None:
        counter = self._layout.counter
        if column == "match" or (column in LOOSE and self._is_game_a_match):
            self._headings = {"match": number or f"below entry {len(self.entries)}"}
            self._below_header = True
        elif counter == "deal":
            self._headings[counter] = number
            self._in_deal = 1 if self._header.own else self._layout.people[0]
        self._break = True
        self._end_label(followed=False)

    def _is_summary(self, line: Line) -> bool:
        """A name and a number, below columns for each player."""
        at, name = next((at, cell) for at, cell in enumerate(line.cells) if cell)
        is_pair = len(line.cells) == at + 2 and number_in(line.cells[-1]) is not None
        is_new = bool(self.entries) and not self._first.cell(at)[:1].isalpha()
        return is_pair and is_new and folded(name) in self._names

    def _is_entry(self, line: Line) -> bool:
        cells = [line.cell(at) for at in self._scores]
        is_ruled = all(cell in NOTHING for cell in line.cells)
        if is_ruled and (self._below_header or self._layout.deal_points):
            return False
        if self._header.own and self._is_summary(line):
            return False
        if any(NUMERIC.match(cell) and not _DATE.match(cell) for cell in cells):
            return True
        is_counted = count_in(line.cell(self._counter)) is not None
        if self._header.own:
            is_dead = any(cells) and all(cell.casefold() in NO_WINNER for cell in cells)
            return is_dead or (any(cells) and (is_counted or self._label_of(line) is Mark.DASHES))
        name = without_note(line.cell(self._name))
        is_dead = name.casefold() in NO_WINNER and (name != "" or cells[0] in NOTHING[1:])
        if is_dead or folded(name) in self._names:
            return True
        # A word alone may be the one player who has no points yet.
        said = words(name)
        may_be_name = len(said) == 1 and name[0].isalpha() and not label(name)
        may_be_name &= _NO_NAMES.isdisjoint(said) and not name.endswith(("day", ":"))
        return may_be_name and (is_counted or len(self._names) < self._layout.people[0])

    def _aside(self, line: Line) -> None:
        """A line without scores."""
        marks = [label(cell) for cell in line.cells if is_only_label(cell, self.players)]
        if marks and not self._below_header:
            self._end_label(followed=False)
            self._label, self._break = marks[0], True
        is_numbered = count_in(line.cell(self._counter)) is not None
        if not is_numbered or sum(map(bool, line.cells)) > 1:  # else a line numbered in advance
            self.notes.append(line)
            self._gap = True

    def _label_of(self, line: Line) -> Mark | None:
        """What the line's own cells call it."""
        is_player = folded(without_note(line.cell(self._name))) in self._names
        for at, cell in enumerate(line.cells):
            if at in self._scores or (at == self._name and is_player) or not (mark := label(cell)):
                continue
            if at not in (self._name, self._counter):
                mark = self._side_label(line, at, mark, is_player or bool(self._header.own))
            elif mark is Mark.DOUBT:
                mark = Mark.SUM
            if mark:
                return mark
        return None

    def _side_label(self, line: Line, at: int, mark: Mark, is_scored: bool) -> Mark | None:
        """Outside the columns of names and numbers, a label may be only a note."""
        cell, title = line.cells[at], self._header.title(at)
        is_right = at > min(self._scores)
        is_beside = is_right and not title and any(map(number_in, line.cells[at:]))
        if is_beside or cell == self._first.cell(at) or not is_only_label(cell, self.players):
            return None
        if count_in(line.cell(self._counter)) is not None:  # perhaps filled in beforehand
            return Mark.DOUBT if mark is Mark.SUM else None
        is_noted = is_right or vocabulary.NOTES.intersection(words(title))
        if not title or not is_scored or at in (self._usual or ()):
            return Mark.SUM if mark is Mark.DOUBT else mark
        if mark is Mark.SUM:
            return Mark.DOUBT if is_noted else mark
        return Mark.GAP if mark is Mark.DOUBT else None if is_noted else mark

    def _unlabelled(self, line: Line) -> Mark:
        formulas = [line.formulas[at] for at in self._scores if at in line.formulas]
        if Mark.SUM in formulas:
            return Mark.SUM
        counter = line.cell(self._counter)
        if count_in(counter) is not None or self._headings.get(self._layout.counter):
            return Mark.PLAYED
        lacking = [at for at in self._usual or () if not line.cell(at)[:1].isdigit()]
        if self._counter in lacking:
            return Mark.DOUBT if words(counter) else Mark.APART
        if formulas or any(words(line.cell(at)) for at in lacking):
            return Mark.APART
        return Mark.GAP if self._gap or lacking else Mark.NONE

    def _rows(self, line: Line) -> list[Row]:
        shared = {column: line.cell(at) for column, at in self._header.columns.items()}
        shared |= {key: value for key, value in self._headings.items() if not shared.get(key)}
        name = self._layout.name
        rows = [
            shared | {name: who, "column": column} | {k: line.cell(at) for k, at in parts.items()}
            for (who, column), parts in self._header.own.items()
        ] or [shared]
        for cells in rows:
            cells["points"] = without_note(cells["points"])
            if folded(cells[name]) not in self._names:
                cells[name] = without_note(cells[name])
        return [Row(line.place, cells) for cells in rows]

    def _end_label(self, followed: bool) -> None:
        """If hands follow at once, the rows below a label may have been hands too."""
        for entry in self._labelled if followed else ():
            entry.mark = Mark.DOUBT
        self._label, self._labelled, self._is_own_label = None, [], False

    def _inherits(self, entry: Entry, line: Line) -> bool:
        """A label covers one row for each player."""
        name = self._layout.name
        covered = {folded(row[name]) for each in self._labelled for row in each.rows}
        is_apart = self._gap and bool(self._labelled)
        is_counted = count_in(entry.rows[0][self._layout.counter]) is not None
        points = sum(number_in(each.rows[0]["points"]) or 0 for each in self._labelled)
        is_complete = len(covered) >= self._layout.people[0] and self._layout.is_whole(points)
        is_new = folded(entry.rows[0][name]) not in covered and len(covered) < len(self._names)
        # A date is not written again beside a sum.
        is_dated = any(_DATE.match(line.cell(at)) for at in self._usual or ())
        is_new &= not is_complete and not (is_dated and self._labelled and self._is_own_label)
        if is_counted and self._counter >= 0:  # the numbers may have been filled in beforehand
            is_new &= self._label is Mark.SUM and not self._layout.deal_points
            is_new &= not self._is_own_label
        if self._label and is_new and not is_apart:
            return True
        self._end_label(followed=not (is_apart or is_complete) and entry.mark is Mark.NONE)
        return False

    def _enter(self, line: Line) -> None:
        own, name = self._label_of(line), self._layout.name
        entry = Entry(self._rows(line), own or self._unlabelled(line), self._below_header)
        own = None if own is Mark.GAP else own
        entry.after_break, row = self._gap or self._break or bool(own), entry.rows[0]
        is_player = folded(row[name]) in self._names
        if own:
            above = self._labelled if own is self._label else []
            self._end_label(followed=False)
            if not is_player:
                row.cells[name] = player_in(row[name], self.players)
            elif not self._header.own:
                self._is_own_label = True
                self._label, self._labelled = own, [*above[-2:], Entry(entry.rows)]
        elif self._inherits(entry, line) and self._label:
            entry.mark = Mark.DOUBT if entry.mark is Mark.PLAYED else self._label
            self._labelled.append(entry)
        if entry.mark in (Mark.NONE, Mark.PLAYED, Mark.GAP):
            counted = {at for at, cell in enumerate(line.cells) if _DATE.match(cell)}
            counted |= {self._counter} if count_in(line.cell(self._counter)) is not None else set()
            if self._usual is None:
                self._usual, self._first = counted, line
            self._usual &= counted
        self._below_header &= entry.mark in (Mark.SUM, Mark.FIGURE, Mark.OUTCOME, Mark.BONUS)
        self._in_deal -= any(number_in(line.cell(at)) is not None for at in self._scores)
        if self._in_deal <= 0:
            self._headings.pop(self._layout.counter, None)
        self._gap = self._break = False
        self.entries.append((line, entry))
