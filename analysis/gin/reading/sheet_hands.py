"""Entering a Gin sheet hand by hand, and telling its sums from its hands."""

from collections.abc import Sequence

from analysis.errors import InputError, quoted
from analysis.gin.model.match import GinMatch
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import NOTHING, folded, number_in
from analysis.reading.sheets.players import Players, bare
from analysis.reading.sheets.sums import Sums
from analysis.reading.sheets.table import POINTS, Entry, Mark, Row, Table, span
from analysis.reading.sheets.words import NO_WINNER, count_in
from simcore.engine import NOBODY
from simcore.gin.rules import SEATS

_LARGEST_TOTAL = 10**7
_UNLABELLED = (Mark.NONE, Mark.GAP, Mark.APART, Mark.DOUBT)


class HandsOrSums(InputError):
    """Rows that may be either, so that this reading can be neither taken nor ruled out."""


class Reading:
    """One way to take a sheet's numbers."""

    def __init__(
        self, rules: Rules, table: Table, players: Players, allowed: tuple[int, int], numbers: str
    ) -> None:
        self.rules, self.table, self.players, self.allowed = rules, table, players, allowed
        self.numbers = numbers
        self.meaning = "each hand's points" if numbers == POINTS else "running totals"
        self.matches: list[GinMatch] = []
        self.sums, self.progress = Sums(), 0

    def read(self) -> None:
        raise NotImplementedError

    def scores(self) -> list[list[int]]:
        return [match.amounts for match in self.matches]

    def outcome(self) -> str:
        return " to ".join(str(sum(own)) for own in zip(*self.scores(), strict=True))

    def match_for(self, entry: Entry, counted_back: bool = False) -> GinMatch:
        """A match ends when its columns close; the sheet's own marks must agree with that."""
        row = entry.rows[0]
        if self.matches:
            match = self.matches[-1]
            label = row["match"].casefold() or match.label  # a blank continues, as merged cells do
            if match.finished:
                if label and label == match.label:
                    raise row.refusal(f"match {quoted(label)} was over before this hand")
            elif counted_back:
                raise row.refusal(
                    f"hand {row['hand']} is out of order, "
                    "or starts a match before the last is finished"
                )
            elif label != match.label or (entry.below_header and not label):
                raise row.refusal(
                    "a new match starts here, but the one above is unfinished; "
                    "score it as a sheet of its own, or check --rules"
                )
            else:
                return match
        self.matches.append(GinMatch(self.rules, self.players.names, row["match"].casefold()))
        return self.matches[-1]


def _hands(entries: Sequence[Entry]) -> list[Entry]:
    """Rows of two players with one hand's number are one entry."""
    joined: list[Entry] = []
    for entry in entries:
        last = joined[-1] if joined else entry
        one, other = last.rows[0], entry.rows[0]
        is_same = last is not entry and len(last.rows) == 1 and one["hand"] == other["hand"] != ""
        if is_same and last.mark is entry.mark is Mark.PLAYED and one["winner"] != other["winner"]:
            joined[-1] = Entry([one, other], last.mark, last.below_header, last.after_break)
        else:
            joined.append(entry)
    return joined


class HandsReading(Reading):
    def __init__(
        self,
        rules: Rules,
        table: Table,
        players: Players,
        allowed: tuple[int, int],
        numbers: str,
        through: bool,
    ) -> None:
        super().__init__(rules, table, players, allowed, numbers)
        self._through, self._entries = through, _hands(table.entries)
        self.meaning += " of the whole evening" * through
        self._last_hand, self._hands = -1, 0
        # Each seat's points in this match, in the evening and since the last sums.
        self._match, self._evening, self._since = ([0] * SEATS for _ in range(3))
        self._settled, self._wins = [0] * SEATS, [0] * SEATS
        self._leaves_blanks = False
        self._figures: list[set[int]] = []

    def read(self) -> None:
        while self.progress < len(self._entries):
            entry = self._entries[self.progress]
            if sums := self._sums_here():
                self.sums.leave_out([row for each in sums for row in each.rows])
            else:
                self._enter(entry)
            self.progress += len(sums) or 1
        self.matches = self.matches or [GinMatch(self.rules, self.players.names, "")]

    def _seat(self, row: Row) -> int | None:
        seat = self.players.find(row["winner"])
        return self.players.find(bare(row["winner"])) if seat is None else seat

    def _right(self, row: Row) -> set[int]:
        """All that a sum on this row may rightly be: of the points, or with the bonuses."""
        if not self._figures:
            amounts = self.matches[-1].amounts if self.matches else [0] * SEATS
            evening = [a + b for a, b in zip(amounts, self._settled, strict=True)]
            kinds = (self._match, self._evening, self._since, amounts, evening)
            self._figures = [{own[seat] for own in kinds} for seat in range(SEATS)]
            self._figures.append({sum(own) for own in kinds})
        seat = self._seat(row)
        return self._figures[SEATS] | {0} if seat is None else self._figures[seat]

    def _agrees(self, row: Row) -> bool:
        number = number_in(row["points"])
        is_empty = self._seat(row) is not None and not self._match[self._seat(row) or 0]
        return number in self._right(row) and (bool(number) or is_empty)

    def _sums_here(self) -> list[Entry]:
        """The entries from here on that are sums."""
        entry = self._entries[self.progress]
        rows = [row for row in entry.rows if row["points"] not in NOTHING]
        if entry.mark in (Mark.BONUS, Mark.DASHES, Mark.FINES):
            if entry.mark is not Mark.BONUS or not (self.matches and self.matches[-1].finished):
                raise entry.rows[0].refusal(
                    "these may be points to add; add them to their hand, or remove the row"
                )
            return [entry]
        if entry.mark is Mark.FIGURE:
            return [entry]
        if entry.mark is Mark.SUM:
            if not self._hands and self.progress == len(self._entries) - 1:
                raise entry.rows[0].refusal("there are sums but no hands, which the bonuses need")
            for row in rows if self._hands else ():
                seat = self._seat(row)
                right = sum(self._match) if seat is None else self._match[seat]
                self.sums.check(row, row["winner"], right, self._right(row))
            return [entry]
        if entry.mark is Mark.PLAYED or not rows or not self._hands:
            return []
        if not self.table.players and self._seat(rows[0]) is None:
            return [entry] if self._agrees(rows[0]) else []
        return self._unlabelled_sums(entry)

    def _unlabelled_sums(self, entry: Entry) -> list[Entry]:
        block, rest = [entry], self._entries[self.progress + 1 : self.progress + 3]
        if len(entry.rows) == 1 and rest and rest[0].mark in _UNLABELLED:
            is_other = self._seat(rest[0].rows[0]) not in (None, self._seat(entry.rows[0]))
            if is_other and not rest[0].after_break:
                block.append(rest.pop(0))
        is_end = self.matches[-1].finished or all(
            after.after_break or after.mark not in _UNLABELLED or self._seat(after.rows[0]) is None
            for after in rest[:1]
        )
        if entry.mark is Mark.NONE and not is_end:
            return []
        rows = [row for each in block for row in each.rows if row["points"] not in NOTHING]
        agreeing = [row for row in rows if self._agrees(row)]
        scored = {seat for seat in range(SEATS) if self._match[seat]}
        if len(labelled := [each for each in rest if each.mark is Mark.SUM]) == 1 == len(rows):
            scored -= {self._seat(labelled[0].rows[0])}  # only the other's sum has a label
        is_whole = len(agreeing) == len(rows) and scored <= {*map(self._seat, rows)}
        is_added = max(self._wins) > 1  # a single hand again proves little
        if is_whole and (entry.mark in (Mark.APART, Mark.DOUBT) or not self._may_be_hands(block)):
            return block
        # A running total that stands still agrees in any case.
        is_telling = self.numbers == POINTS and entry.mark is not Mark.NONE
        if is_whole and is_telling and entry.mark is Mark.GAP and is_added and len(rows) > 1:
            return block
        if entry.mark is Mark.DOUBT:
            if self._agrees(entry.rows[0]) and len(entry.rows) == 1:
                return [entry]
            raise span(rows).refusal(
                "this may be a hand, or a sum that is wrong; number the hand, or label it Total"
            )
        is_partly = (
            is_telling
            and is_end
            and any(
                self._wins[self._seat(row) or 0] > (len(rows) == 1)
                for row in agreeing
                if number_in(row["points"])
            )
        )
        is_all = self.numbers == POINTS and self._is_grand_total(rows, is_end)
        if self._may_be_hands(block) and (
            (is_whole and is_end and is_added) or is_partly or is_all
        ):
            raise HandsOrSums(
                f"{span(rows).place}: these may be hands, or the sums of those above; "
                "label them Total, or number the hands in a column 'hand'"
            )
        return []

    def _is_grand_total(self, rows: Sequence[Row], is_end: bool) -> bool:
        """A last row under a new name, which holds the sum of all above it."""
        is_new = not self.table.players and not self._evening[self._seat(rows[0]) or 0]
        is_last = is_end and self.progress == len(self._entries) - 1
        is_sum = self._hands > 1 and number_in(rows[0]["points"]) == sum(self._evening)
        return is_new and is_last and is_sum

    def _before(self, seat: int) -> int:
        if self.numbers == POINTS:
            return 0
        is_new = not self.matches or self.matches[-1].finished
        return self._evening[seat] if self._through else 0 if is_new else self._match[seat]

    def _may_be_hands(self, block: Sequence[Entry]) -> bool:
        least, most = self.allowed
        for entry in block:
            gains = [
                number - self._before(self._seat(row) or 0)
                for row in entry.rows
                if (number := number_in(row["points"]))
            ]
            if len(gains := [*filter(None, gains)]) != 1 or not least <= gains[0] <= most:
                return False
        return True

    def _gain(self, row: Row, is_alone: bool) -> tuple[int, int] | None:
        """The seat that scores on this row, and its points."""
        is_blank = row["points"].casefold() in (*NO_WINNER, "x") or number_in(row["points"]) == 0
        if is_alone and row["winner"] in NOTHING and not is_blank:
            raise row.refusal(f"{quoted(row['points'])} points have no winner")
        if is_blank and is_alone and folded(row["winner"]) in NO_WINNER:
            return None
        seat = self.players.seat(row, "winner")
        before = self._before(seat)
        if is_blank and not is_alone and not (before and number_in(row["points"]) == 0):
            return None
        if self.numbers == POINTS:
            return seat, row.number("points", *self.allowed)
        total = row.number("points", 0, _LARGEST_TOTAL)
        if total == before and not is_alone:
            return None
        if not self.allowed[0] <= total - before <= self.allowed[1]:
            raise row.refusal(
                f"no hand takes a running total from {before} to {total}; "
                "if these are each hand's points, add --layout points"
            )
        return seat, total - before

    def _check_style(self, entry: Entry) -> None:
        """Whoever leaves the loser's total blank does not write both after a gap."""
        kept = [row for row in entry.rows if self._before(self._seat(row) or 0)]
        is_full = all(number_in(row["points"]) for row in entry.rows)
        if is_full and self._leaves_blanks and entry.mark in (Mark.GAP, Mark.APART):
            raise entry.rows[0].refusal(
                "this may be a hand, or a sum that is wrong; label it Total"
            )
        self._leaves_blanks |= any(row["points"] in NOTHING for row in kept)

    def _enter(self, entry: Entry) -> None:
        row = entry.rows[0]
        if not (row["winner"] or row["points"]):
            return
        gains = [gain for each in entry.rows if (gain := self._gain(each, len(entry.rows) == 1))]
        if self.numbers != POINTS and len(entry.rows) > 1:
            self._check_style(entry)
        if len(gains) > 1:
            raise span(entry.rows).refusal("both players score, but a hand has one winner")
        is_over = bool(self.matches) and self.matches[-1].finished
        if not gains and self.table.players and is_over and not entry.below_header:
            return  # lines filled in advance
        is_after = is_over or len(self.matches) > 1
        is_bonus = any(points == self.rules["closing_bonus"] for _, points in gains)
        if is_after and is_bonus and self.table.players and entry.mark is not Mark.PLAYED:
            raise HandsOrSums(
                f"{row.place}: this may be a hand, or the bonus for closing; "
                "label it Bonus, or number the hands in a column 'hand'"
            )
        # A column of this name may hold other things, such as the cards.
        hand = count_in(row["hand"])
        count, counted_back = len(self.matches), hand is not None and hand <= self._last_hand
        match = self.match_for(entry, counted_back)
        self._last_hand = -1 if hand is None else hand
        if count and len(self.matches) > count:
            amounts = self.matches[-2].amounts
            self._settled = [a + b for a, b in zip(self._settled, amounts, strict=True)]
            self._match, self._wins = [0] * SEATS, [0] * SEATS
        if self.progress and self._entries[self.progress - 1].mark is Mark.SUM:
            self._since = [0] * SEATS
        match.enter(*(gains[0] if gains else (NOBODY, 0)))
        for seat, points in gains:
            self._hands, self._figures = self._hands + 1, []
            self._wins[seat] += 1
            for totals in (self._match, self._evening, self._since):
                totals[seat] += points
