"""Finding the hands behind a Hollywood grid, which has a column for each player in each game."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.errors import quoted
from analysis.gin.model.match import GinMatch
from analysis.gin.reading.sheet_hands import Reading
from analysis.reading.sheets.cells import number_in
from analysis.reading.sheets.table import LABELLED, POINTS, Entry, Mark, Row
from analysis.reading.sheets.words import NO_WINNER
from simcore.gin.rules import SEATS

_LARGEST_TOTAL = 10**7
_BIG_HAND = 100


class _Written(NamedTuple):
    line: int
    row: Row
    points: int


class GridReading(Reading):
    """A line may be a hand or, as on paper, each total may stand right below the last."""

    def read(self) -> None:
        columns = int(self.rules["columns"])
        written = {int(row["column"]) for row in self.table.entries[0].rows}
        if written != set(range(1, columns + 1)):
            raise self.table.rows[0].refusal(
                f"the grid has the columns {sorted(written)} for each player, but the rules have "
                f"{columns}; add --rules columns={len(written)}"
            )
        self._start()
        for self.progress, entry in enumerate(self.table.entries):  # noqa: B020
            if entry.mark in LABELLED or self._is_sum(entry):
                self._leave_out(entry)
            elif filled := list(self._filled(entry)):
                self._write(entry, filled)
        self._play()
        self.matches = self.matches or [GinMatch(self.rules, self.players.names, "")]

    def _start(self) -> None:
        self._pending: dict[tuple[int, int], deque[_Written]] = {}
        self._totals: dict[tuple[int, int], int] = {}
        self._first: Entry | None = None
        self._above: set[tuple[int, int]] = set()
        self._is_packed = False

    def _key(self, row: Row) -> tuple[int, int]:
        return self.players.seat(row, "winner"), int(row["column"]) - 1

    def _filled(self, entry: Entry) -> Iterator[tuple[Row, int]]:
        for row in entry.rows:
            is_blank = row["points"].casefold() in (*NO_WINNER, "x")
            if not is_blank and (number := row.number("points", 0, _LARGEST_TOTAL)):
                yield row, number

    def _closed(self) -> set[int]:
        return {at for (_, at), total in self._totals.items() if total >= int(self.rules["target"])}

    def _is_over(self) -> bool:
        return len(self._closed()) == self.rules["columns"]

    def _goes_on(self, keys: set[tuple[int, int]]) -> bool:
        """On paper, a loser's totals may reach further down than the winner's."""
        is_short = all(self._totals.get(key, 0) < int(self.rules["target"]) for key in keys)
        return self._is_packed and is_short and keys <= self._above

    def _right(self) -> dict[tuple[int, int], set[int]]:
        """What a sum may rightly be: a column's points, with its bonuses, or all the columns'."""
        self._play()
        right: dict[tuple[int, int], set[int]] = {}
        for match in self.matches[-1:]:
            amounts = match.amounts
            for each in match.rows():
                seat = self.players.names.index(each["player"])
                right[seat, each["column"] - 1] = {each["points"], each["total"], amounts[seat]}
        return right

    def _is_sum(self, entry: Entry) -> bool:
        if entry.mark is Mark.PLAYED or not self._totals:
            return False
        filled = {self._key(row): number for row, number in self._filled(entry)}
        if self._is_over() and not entry.below_header and self._are_bonuses(entry, filled):
            return True
        # Only a line with every column's total can be one, and one total alone may be a hand.
        if filled.keys() != self._totals.keys() or (len(filled) == 1 and entry.mark is Mark.NONE):
            return False
        if filled == self._totals:
            return entry.mark is not Mark.NONE or not self._is_packed or self.numbers != POINTS
        if entry.mark is Mark.NONE and not self._is_over():
            return False
        right = self._right() if self._is_over() or entry.mark is not Mark.GAP else {}
        return all(number in right.get(key, ()) for key, number in filled.items())

    def _are_bonuses(self, entry: Entry, filled: dict[tuple[int, int], int]) -> bool:
        is_signed = any(row["points"].startswith("+") for row in entry.rows)
        if not filled or not (is_signed or len(filled) > 1 or min(filled.values()) >= _BIG_HAND):
            return False
        if self._goes_on({*filled}):
            return False
        self._play()
        return filled in self.bonuses()[1:]

    def _leave_out(self, entry: Entry) -> None:
        self.sums.leave_out(entry.rows)
        if entry.mark in LABELLED and entry.mark is not Mark.SUM:
            self._play()
            self.require_bonuses(entry)
        elif entry.mark is Mark.SUM and self._totals:
            right = self._right()
            for row in entry.rows:
                if number_in(row["points"]):
                    key = self._key(row)
                    self.sums.check(row, row["winner"], self._totals.get(key, 0), right[key])

    def _write(self, entry: Entry, filled: Sequence[tuple[Row, int]]) -> None:
        keys = {self._key(row) for row, _ in filled}
        label = entry.rows[0]["match"]
        is_headed = self._first and label and label != self._first.rows[0]["match"]
        is_next = self._is_over() and not self._goes_on(keys)
        if is_headed or entry.below_header or is_next or not self._first:
            self._play()
            if not self.matches or self.matches[-1].finished:
                self._start()
            if not self._first or is_headed or not label:
                self.match_for(entry)
            self._first = self._first or entry
        gains = set()
        for row, number in filled:
            key = self._key(row)
            before = self._totals.get(key, 0)
            points = number if self.numbers == POINTS else number - before
            if points and not self.allowed[0] <= points <= self.allowed[1]:
                raise row.refusal(
                    f"no hand takes column {row['column']} of {quoted(row['winner'])} "
                    f"from {before} to {before + points}"
                )
            if points:
                self._totals[key] = before + points
                self._pending.setdefault(key, deque()).append(_Written(self.progress, row, points))
                gains.add((key[0], points))
        self._above, self._is_packed = keys, self._is_packed or len(gains) > 1

    def _next_hand(self, match: GinMatch, seat: int) -> list[tuple[int, int]]:
        """The columns of this seat's next hand, if what is written lets it come now."""
        keys = [(seat, column) for column in match.reach(seat)]
        if not keys or not all(self._pending.get(key) for key in keys):
            return []
        points = {self._pending[key][0].points for key in keys}
        is_early = any(
            match.closes(seat, column, max(points)) and self._pending.get((1 - seat, column))
            for _, column in keys
        )
        return [] if len(points) > 1 or is_early else keys

    def _play(self) -> None:
        """Enter the hands in an order that gives what is written."""
        while waiting := [queue[0] for queue in self._pending.values() if queue]:
            match = self.matches[-1]
            hands = [keys for seat in range(SEATS) if (keys := self._next_hand(match, seat))]
            if not hands:
                row = min(waiting, key=lambda each: each.line).row
                raise row.refusal(
                    f"by the rules, no hand gives {quoted(row['winner'])} the {row['points']} in "
                    f"column {row['column']} together with the other columns; "
                    "check the line, and label any bonuses and sums"
                )
            keys = min(hands, key=lambda each: self._pending[each[0]][0].line)
            match.enter(keys[0][0], [self._pending[key].popleft() for key in keys][-1].points)
