"""Entering a Gin sheet hand by hand, and telling its sums from its hands."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from analysis.errors import InputError, quoted
from analysis.gin.model.match import GinMatch
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import NOTHING, folded, number_in
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.sums import Sums
from analysis.reading.sheets.table import LABELLED, POINTS, Entry, Mark, Row, ScoreTable, span
from analysis.reading.sheets.words import NO_WINNER, count_in
from simcore.engine import NOBODY
from simcore.gin.rules import SEATS

_LARGEST_TOTAL = 10**7
_KINDS = ("entry_bonus", "closing_bonus", "shutout_bonus")
_BONUSES = [("entries",), *(kinds for n in (1, 2, 3) for kinds in combinations(_KINDS, n))]
_UNLABELLED = (Mark.NONE, Mark.GAP, Mark.APART, Mark.DOUBT)


class HandsOrSums(InputError):
    """Rows that may be either, so that this reading can be neither taken nor ruled out."""


@dataclass
class Reading:
    """One way to take a sheet's numbers."""

    rules: Rules
    table: ScoreTable
    players: Players
    allowed: tuple[int, int]
    numbers: str
    through: bool = False
    """Whether running totals go on through the evening."""
    matches: list[GinMatch] = field(default_factory=list)
    sums: Sums = field(default_factory=Sums)
    progress: int = 0

    @property
    def meaning(self) -> str:
        running = "running totals" + " of the whole evening" * self.through
        return "each hand's points" if self.numbers == POINTS else running

    def read(self) -> None:
        raise NotImplementedError

    def scores(self) -> list[list[int]]:
        return [match.amounts for match in self.matches]

    def outcome(self) -> str:
        return " to ".join(str(sum(own)) for own in zip(*self.scores(), strict=True))

    def bonuses(self) -> list[dict[tuple[int, int], int]]:
        """By seat and column, each sum of kinds of bonus that the last match gives."""
        rows = self.matches[-1].rows() if self.matches else []
        keys = [(self.players.names.index(row["player"]), row["column"] - 1) for row in rows]
        sums = ([sum(row[kind] for kind in kinds) for row in rows] for kinds in _BONUSES)
        return [{key: n for key, n in zip(keys, each, strict=True) if n} for each in sums]

    def require_bonuses(self, entry: Entry) -> None:
        """A labelled row may only repeat what the rules add by themselves."""
        for row in entry.rows:
            seats = (range(SEATS), [self.players.find(row["winner"])])[bool(row["winner"])]
            kinds = [[n for (at, _), n in kind.items() if at in seats] for kind in self.bonuses()]
            right = {0, *(n for kind in kinds for n in (*kind, sum(kind)))}
            is_true = entry.mark is Mark.BONUS and number_in(row["points"]) in right
            if not is_true and row["points"] not in NOTHING:
                raise row.refusal("these may be points to add; put them into their hand's")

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


def _is_losers(row: Row, other: Row) -> bool:
    """The loser's side of a hand is nothing, or the winner's points with a minus."""
    written = 0 if row["points"] in NOTHING else number_in(row["points"])
    return written is not None and written in (0, -max(0, number_in(other["points"]) or 0))


def _are_dead(one: Row, other: Row) -> bool:
    return one["points"] == other["points"] and _is_losers(one, other)


def _hands(table: ScoreTable) -> list[Entry]:
    """Two players' rows are one entry if they share a hand's number, or one is the loser's."""
    rows = table.played
    has_losers = 3 * sum((number_in(row["points"]) or 0) <= 0 for row in rows) > len(rows)
    joined: list[Entry] = []
    for entry in table.entries:
        last = joined[-1] if joined else entry
        one, other = last.rows[0], entry.rows[0]
        is_same = one["hand"] == other["hand"] != "" and last.mark is entry.mark is Mark.PLAYED
        if has_losers and last.mark not in LABELLED and entry.mark not in LABELLED:
            is_sided = _is_losers(one, other) != _is_losers(other, one) or _are_dead(one, other)
            is_same |= is_sided and other["hand"] in ("", one["hand"])
        names = {folded(row["winner"]) for row in (one, other)} - {*NO_WINNER}
        if is_same and len(last.rows) == 1 and len(names) == SEATS:
            joined[-1] = Entry([one, other], last.mark, last.below_header, last.after_break)
        else:
            joined.append(entry)
    return joined


class HandsReading(Reading):
    def read(self) -> None:
        self._entries = _hands(self.table)
        self._last_hand, self._hands = -1, 0
        # Each seat's points in this match, in the evening and since the last sums.
        self._match, self._evening, self._since = ([0] * SEATS for _ in range(3))
        self._settled, self._wins = [0] * SEATS, [0] * SEATS
        self._leaves_blanks = False
        while self.progress < len(self._entries):
            entry = self._entries[self.progress]
            if sums := self._sums_here():
                self.sums.leave_out([row for each in sums for row in each.rows])
            else:
                self._enter(entry)
            self.progress += len(sums) or 1
        self.matches = self.matches or [GinMatch(self.rules, self.players.names, "")]

    def _seat(self, row: Row) -> int | None:
        return self.players.find(row["winner"], or_bare=True)

    def _right(self, row: Row) -> set[int]:
        """All that a sum on this row may rightly be: of the points, or with the bonuses."""
        seat, amounts = self._seat(row), self.matches[-1].amounts
        evening = [a + b for a, b in zip(amounts, self._settled, strict=True)]
        kinds = (self._match, self._evening, self._since, amounts, evening)
        return {0, *map(sum, kinds)} if seat is None else {own[seat] for own in kinds}

    def _agrees(self, row: Row) -> bool:
        number = number_in(row["points"])
        is_empty = self._seat(row) is not None and not self._match[self._seat(row) or 0]
        return number in self._right(row) and (bool(number) or is_empty)

    def _sums_here(self) -> list[Entry]:
        """The entries from here on that are sums."""
        entry = self._entries[self.progress]
        rows = [row for row in entry.rows if row["points"] not in NOTHING]
        if entry.mark in (Mark.BONUS, Mark.DASHES, Mark.FINES):
            self.require_bonuses(entry)
            return [entry]
        if entry.mark is Mark.SUM:
            if not self._hands and self.progress == len(self._entries) - 1:
                raise entry.rows[0].refusal("there are sums but no hands, which the bonuses need")
            for row in rows if self._hands else ():
                seat = self._seat(row)
                right = sum(self._match) if seat is None else self._match[seat]
                margin = abs(self._match[0] - self._match[1])
                self.sums.check(row, row["winner"], right, {*self._right(row), margin})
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
        wins = [self._wins[self._seat(row) or 0] for row in agreeing if number_in(row["points"])]
        is_partly = is_telling and max(wins, default=0) > (len(rows) == 1)
        is_all = self.numbers == POINTS and self._is_grand_total(rows[0])
        if (
            is_end
            and self._may_be_hands(block)
            and ((is_whole and is_added) or is_partly or is_all)
        ):
            raise HandsOrSums(
                f"{span(rows).place}: these may be hands, or the sums of those above; "
                "label them Total, or number the hands in a column 'hand'"
            )
        return []

    def _is_grand_total(self, row: Row) -> bool:
        """A last row under a new name, which holds the sum of all above it."""
        is_new = not self.table.players and not self._evening[self._seat(row) or 0]
        is_sum = self._hands > 1 and number_in(row["points"]) == sum(self._evening)
        return is_new and is_sum and self.progress == len(self._entries) - 1

    def _before(self, seat: int) -> int:
        if self.numbers == POINTS:
            return 0
        is_new = not self.matches or self.matches[-1].finished
        return self._evening[seat] if self.through else 0 if is_new else self._match[seat]

    def _may_be_hands(self, block: Sequence[Entry]) -> bool:
        least, most = self.allowed
        for entry in block:
            written = ((number_in(row["points"]), self._seat(row) or 0) for row in entry.rows)
            gains = [number - self._before(seat) for number, seat in written if number]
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
        rows, is_alone = entry.rows, len(entry.rows) == 1
        if self.numbers == POINTS and not is_alone:
            rows = [one for one, other in (rows, rows[::-1]) if not _is_losers(one, other)]
        gains = [gain for each in rows if (gain := self._gain(each, is_alone))]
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
            self._hands += 1
            self._wins[seat] += 1
            for totals in (self._match, self._evening, self._since):
                totals[seat] += points
