"""All that a sheet holds beside its scores. It is seen to be harmless, or the sheet is refused."""

import re
from collections.abc import Sequence
from itertools import pairwise

from analysis.errors import InputError, quoted
from analysis.reading.sheets import words as vocabulary
from analysis.reading.sheets.cells import NOTHING, UNWORKED, column_letters, folded, number_in
from analysis.reading.sheets.dates import DATE, first_step_back
from analysis.reading.sheets.entries import Body
from analysis.reading.sheets.header import Header, plain_title
from analysis.reading.sheets.labels import is_only_label, label
from analysis.reading.sheets.players import bare
from analysis.reading.sheets.remarks import Remarks
from analysis.reading.sheets.table import POINTS, Claim, Entry, Layout, Line, Mark
from analysis.reading.sheets.words import count_in, words

_PLAYED = (Mark.NONE, Mark.PLAYED, Mark.GAP, Mark.APART)
_BESIDE_THE_SCORE = vocabulary.ASIDES - vocabulary.NOTES | vocabulary.SMALL
_MOST_KINDS, _MOST_DASHES = 3, 4
_DOTTED = re.compile(r"^(\d\d?)\.(\d\d?)\.?$")


class LeftOut:
    def __init__(
        self, body: Body, header: Header, layout: Layout, top: list[Line], others: Sequence[Line]
    ) -> None:
        self._body, self._header, self._layout = body, header, layout
        self._top, self._others, self._is_gin = top, others, not layout.deal_points
        self._lines = [line for line, entry in body.entries if entry.mark in _PLAYED]
        self._points = [self._scored(entry) for _, entry in body.entries if entry.mark in _PLAYED]
        marks = {entry.mark.name.lower() for _, entry in body.entries}
        read = " ".join(marks.union(header.columns, *header.own.values()))
        kept = [fact for fact in vocabulary.TELLING if fact in read or self._is_gin]
        self._remarks = Remarks(body.players, kept)
        self._names = {word for name in body.players for word in words(name)}
        filled = {at for line, _ in body.entries for at, cell in enumerate(line.cells) if cell}
        self.spare = sorted(filled - {*header.columns.values(), *header.scores})
        self._said = {at: {*words(plain_title(header.title(at)))} - self._names for at in filled}

    def _scored(self, entry: Entry) -> dict[str, int]:
        written = ((row[self._layout.name], number_in(row[POINTS]) or 0) for row in entry.rows)
        return {folded(bare(name)): points for name, points in written if points > 0}

    def _refusal(self, line: Line, at: int, reason: str = "", column: bool = False) -> InputError:
        way_out = "title the column 'notes'" if column else "remove it"
        reason = reason or f"may change the score. If so, {self._layout.remedy}; if not, {way_out}"
        under = f" under {quoted(self._header.title(at))}" * bool(column and self._said[at])
        where = line.place + f", column {column_letters(at)}" * (", row " in line.place)
        reason = UNWORKED if re.match(r"=\w", line.cell(at)) else reason
        return InputError(f"{where}: {quoted(line.cell(at))}{under} {reason}")

    def _numbers(self, place: int) -> list[int]:
        return [number_in(line.cell(place)) or 0 for line in self._lines]

    def _follows(self, place: int) -> bool:
        """Whether the column only repeats the points, adds them up, or takes them apart."""
        last, before, above = dict[str, int](), dict[str, int](), 0
        for number, points in zip(self._numbers(place), self._points, strict=True):
            right = {0, above, sum(points.values()), above + sum(points.values())}
            for name, own in points.items():
                right |= {own, -own, own - before.get(name, 0), last.get(name, 0) + own}
                right |= {above - own, above + own, own - above}
            if number not in right:
                return False
            before |= points
            if number:
                last, above = last | dict.fromkeys(points, number), number
        return True

    def _has_harmless_numbers(self, place: int) -> bool:
        numbers, said = self._numbers(place), self._said[place]
        steps, kinds = {after - before for before, after in pairwise(numbers)}, {*numbers} - {0}
        rest = [sum(own.values()) - n for own, n in zip(self._points, numbers, strict=True)]
        is_flag = self._is_gin and kinds == {1} and said and said <= vocabulary.ENDINGS
        if not kinds or is_flag or rest in (self._numbers(at) for at in self.spare if at != place):
            return True
        if said & vocabulary.NOTES:  # as a refusal advised
            return not any(line.cell(place).startswith("+") for line in self._lines)
        is_margin = place < min(self._header.scores) and numbers[0] <= 1 and steps <= {1}
        is_even = steps in ({0}, {1}) and len(numbers) > 2
        is_sums = (len(kinds) > 1 or said <= vocabulary.SUMMING) and max(kinds) > _MOST_DASHES
        is_harmless = is_margin or is_even or (is_sums and self._follows(place))
        return is_harmless and not said & (vocabulary.TELLS | vocabulary.HINTS)

    def _is_harmless(self, place: int) -> bool:
        """Whether the column is so as a whole. Otherwise each of its cells is a remark."""
        said, cells = self._said[place], [folded(line.cell(place)) for line in self._lines]
        if said & vocabulary.ASIDES and said <= _BESIDE_THE_SCORE:
            return not (said & vocabulary.LOST and self._names & {*cells})
        if all(cell in NOTHING or number_in(cell) is not None for cell in cells):
            return self._has_harmless_numbers(place) and any(cells)
        # A few marks or words that recur, such as W and L, say something of each hand.
        known = vocabulary.ENDINGS | vocabulary.SUITS | vocabulary.SUMS | vocabulary.WON
        known |= vocabulary.RESULTS | (set() if self._is_gin else vocabulary.LOST | self._names)
        odd = [c for c, own in zip(cells, self._points, strict=True) if own and c not in own]
        odd = [cell for cell in odd if cell not in NOTHING and {*(words(cell) or cell)} - known]
        is_mark = any(len(cell) == 1 or not words(cell) for cell in odd)
        recurs = len({*odd}) <= _MOST_KINDS and len({*odd}) < len(odd) + (len(odd) == len(cells))
        is_free = said & vocabulary.NOTES or (said and said <= vocabulary.ENDINGS)
        if (is_mark or recurs) and len({*cells}) > 1 and not is_free:
            raise self._refusal(self._lines[cells.index(min(odd, key=odd.count))], place, "", True)
        return False

    def _check_order(self) -> None:
        """The order of Gin's hands decides their columns, and that of deals their match."""
        times, series = dict[int, list[str]](), list[tuple[list[Line], list[str], int]]()
        for at in self.spare:
            said, cells = self._said[at], [line.cell(at) for line in self._lines]
            is_dated = 2 * sum(bool(DATE.match(cell)) for cell in cells) > sum(map(bool, cells))
            if said & vocabulary.WHEN or (is_dated and not said & vocabulary.ASIDES):
                mark = ":" if said & vocabulary.TIMES else "/"
                times[at] = [_DOTTED.sub(rf"\1{mark}\2", cell) for cell in cells]
            series += [(self._lines, cells, at)] * bool(said & vocabulary.COUNTS)
        together = [" ".join(cells).strip() for cells in zip(*times.values(), strict=True)]
        series += [(self._lines, together, at) for at in [*times][:1]]
        last = self._body.entries[-1][0].number
        dated = [n for n in self._body.notes if n.number < last and DATE.search(n.cells[0])]
        series.append((dated, [line.cells[0] for line in dated], 0))
        for lines, texts, at in series:
            if (back := first_step_back(texts)) is not None:
                reason = f"runs backwards; put the {self._layout.counter}s in the order of play"
                raise self._refusal(lines[back], at, reason)

    def _check_entry(self, line: Line, entry: Entry, places: Sequence[int]) -> None:
        header, layout, scored = self._header, self._layout, [*self._scored(entry)]
        who = scored[0] if len(scored) == 1 and entry.mark in _PLAYED and self._is_gin else ""
        counts = [header.columns.get(key, -1) for key in (layout.counter, "match")]
        worded = [at for at in counts if count_in(line.cell(at)) is None]
        worded = [at for at in worded if any(map(str.isalpha, line.cell(at)))]
        for at in (*places, header.columns.get(layout.name, -1), *worded):
            cell = line.cell(at)
            is_label = label(cell) is entry.mark and is_only_label(cell, self._body.players)
            if cell not in (*NOTHING, "0") and not is_label:
                is_column = at in self.spare and not self._said[at] & vocabulary.NOTES
                left = line.cell(at - 1) * (at - 1 in places and number_in(cell) is not None)
                text = f"{left} {cell} {header.title(at) * is_column}".strip()
                self._remarks.check(text, self._refusal(line, at, "", is_column), who, False)
        for row in entry.rows if entry.mark is Mark.OUTCOME else ():
            figure, refusal = number_in(row[POINTS]) or 0, self._refusal(line, len(line.cells) - 1)
            self._remarks.claims.append(Claim(folded(row[layout.name]), figure, refusal))

    def check(self) -> list[Claim]:
        """Returns the numbers that are harmless only if they prove true."""
        header, counter = self._header, self._header.columns.get(self._layout.counter, -1)
        for line in (*(self._top if self._is_gin else ()), *header.lines):
            for at in header.scores if line in header.lines else range(len(line.cells)):
                if not self._is_gin and re.search(r"\w [-–—|]{1,4}$", line.cell(at)):
                    raise self._refusal(line, at)
                if self._is_gin and vocabulary.tells_of_other_numbers(line.cell(at)):
                    reason = "tells of other numbers; write each hand's points, in order of play"
                    raise self._refusal(line, at, reason)
        if self._is_gin or counter < 0:
            self._check_order()
        doubted = [at for at in self.spare if not self._is_harmless(at)]
        for line, entry in self._body.entries:
            self._check_entry(line, entry, doubted)
        titles = {line.place for line in (*self._top, *self._others)}
        for line in (*self._top, *self._others, *self._body.notes):
            # A line that was numbered in advance may have its date and its sums too.
            is_numbered = line.place not in titles and number_in(line.cell(counter))
            early = {counter, *self.spare} - {*doubted} if is_numbered else set()
            cells = ["" if at in early else cell for at, cell in enumerate(line.cells)]
            text, at = ", ".join(filter(None, cells)), [*map(bool, cells), True].index(True)
            refusal = self._refusal(line._replace(cells=[*cells[:at], text]), at)
            self._remarks.check(text, refusal, None, line.place in titles)
        return self._remarks.claims
