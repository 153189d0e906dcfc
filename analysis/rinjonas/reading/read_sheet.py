"""Reading a Rinjonas sheet into matches. Arithmetic tells deals, running totals and sums apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from analysis.errors import quoted
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import NOTHING, folded, number_in
from analysis.reading.sheets.players import Players, find_players
from analysis.reading.sheets.sums import Sums, require_true_claims, true_figures
from analysis.reading.sheets.table import LABELLED, POINTS, RUNNING, Layout, Mark, Row, ScoreTable
from analysis.reading.sheets.words import FINE_KINDS
from analysis.rinjonas.model.match import FACTS, RinjonasMatch
from analysis.rinjonas.reading.sheet_deal import DealReader, with_dashes_apart, written_points
from analysis.rinjonas.reading.sheet_lines import ScoreLine, score_lines
from simcore.rinjonas.rules import DEAL_POINTS, DEALS, SEATS

LAYOUT = Layout(
    ("player", *FACTS),
    ("deal", "dashes", "fines", *FINE_KINDS, "match"),
    "deal",
    range(SEATS, SEATS + 2),
    DEAL_POINTS,
    "write it as numbers under the titles 'dashes' or 'fines', or on a line so labelled",
)


def named_players(table: ScoreTable, named: Sequence[str]) -> Players:
    rows = [row for row in table.played if row["player"] or not table.shape]
    totals = [row for row in table.rows if row["player"]]
    return find_players(LAYOUT.people, rows or totals, "player", named)


def _deals(points: dict[int, int]) -> int:
    return -(-sum(points.values()) // DEAL_POINTS)


class _Evening:
    def __init__(
        self,
        rules: Rules,
        table: ScoreTable,
        players: Players,
        layout: str | None,
        notes: list[str],
    ) -> None:
        self._rules, self._table, self._players, self._layout = rules, table, players, layout
        self._reader = DealReader(rules, notes)
        self.matches: list[RinjonasMatch] = []
        self.sums, self.numbers = Sums(), POINTS
        self._seats: list[int] = []
        self._match, self._evening = Counter[int](), Counter[int]()
        self._number, self._label, self._is_new = 0, "", False
        self._labelled: list[tuple[Row, int, int]] = []

    @property
    def _is_open(self) -> bool:
        return bool(self.matches) and not self.matches[-1].finished

    def read(self, lines: Sequence[ScoreLine]) -> None:
        only_sums = all(line.mark in LABELLED for line in lines)
        for line in lines:
            label = line.first["match"].casefold()
            if line.starts or (label not in ("", self._label) and line.mark not in LABELLED):
                self._is_new = True
            is_headed = bool(label) and label != self._label and number_in(label) is not None
            is_alone = line.mark is Mark.SUM and len(line.rows) >= SEATS
            if is_alone and (is_headed or (only_sums and not self._repeats(line))):
                self._is_new = True
                self._enter(replace(line, mark=Mark.PLAYED))
            elif line.mark in LABELLED:
                self._labelled_line(line)
            elif self._is_sum(line):
                self._leave_out(line)
            else:
                self._enter(line)
        figures = true_figures(self.matches)
        for row, right, evening in self._labelled:
            self.sums.check(row, row["player"], right, {evening, *figures[folded(row["player"])]})

    def _labelled_line(self, line: ScoreLine) -> None:
        if line.mark is Mark.BONUS:
            raise line.place.refusal("Rinjonas has no bonuses; add these to a deal, or remove them")
        if line.mark in (Mark.DASHES, Mark.FINES):
            fact = line.mark.name.lower()
            if not self.matches or {*line.rows} - {*self._seats} - self._idle(line):
                raise line.place.refusal(f"write the {fact} below the deals that they belong to")
            own = [line.rows.get(seat, line.place) for seat in self._seats]
            self._reader.add_to_match(self.matches[-1], fact, own, line.place)
        else:
            self._leave_out(line)

    def _leave_out(self, line: ScoreLine) -> None:
        self.sums.leave_out([*line.rows.values()])
        for seat, row in line.rows.items() if self.matches else ():
            match, evening = self._totals(seat)
            if line.mark is Mark.SUM and line.points != DEAL_POINTS:
                self._labelled.append((row, match, evening))
            is_own = number_in(row["points"]) == match or len(self.matches) == 1
            if seat in self._seats and is_own:
                self._reader.check_sums(self.matches[-1], self._seats.index(seat), row)

    def _totals(self, seat: int) -> list[int]:
        """Of the match and the evening, for one player or for all."""
        return [own[seat] if seat >= 0 else own.total() for own in (self._match, self._evening)]

    def _idle(self, line: ScoreLine) -> set[int]:
        return {seat for seat, row in line.rows.items() if row["points"] in (*NOTHING, "0")}

    def _repeats(self, line: ScoreLine) -> bool:
        written = Counter({at: number_in(row["points"]) or 0 for at, row in line.rows.items()})
        return bool(self.matches) and +written in (+self._match, +self._evening)

    def _is_sum(self, line: ScoreLine) -> bool:
        """Of a line without a label."""
        if -1 in line.rows:
            row = line.rows[-1]
            if number_in(row["points"]) not in (DEAL_POINTS, *self._totals(-1)):
                raise row.refusal("the player is missing")
            return True
        if line.number is None and self.matches and not self._is_open:
            written = [number_in(line.rows.get(at, line.place)["points"]) for at in self._seats]
            if written == self.matches[-1].amounts:
                return True
        if line.number is not None or self._is_new or not self._repeats(line):
            return False
        if sum(map(written_points, line.rows.values())) > DEAL_POINTS:
            if self.matches[-1].deals or line.mark not in (Mark.NONE, Mark.PLAYED):
                return True
        elif line.mark in (Mark.APART, Mark.DOUBT):
            return True
        if line.mark is Mark.GAP:
            raise line.place.refusal(
                "this may be a deal, or the sum of the one above; number it, or label it Total"
            )
        return False

    def _gains(self, line: ScoreLine) -> dict[int, int]:
        """What the line adds, if its numbers run on from the match or the evening so far."""
        written = {seat: written_points(row) for seat, row in line.rows.items()}
        deals, is_open = _deals(written), self._is_open and not self._is_new
        if deals <= 1 and self._layout != RUNNING:
            return written
        befores = [self._match] if is_open else []
        if deals > DEALS or (is_open and self.numbers == RUNNING):
            befores.append(self._evening)
        for before in befores:
            gains = {seat: own - before[seat] for seat, own in written.items()}
            adds_up = self._reader.adds_up([*gains.values()], 1 if is_open else None)
            if before and min(gains.values()) >= 0 and adds_up:
                self.numbers = RUNNING
                return gains
        is_total = deals > 1 and self._reader.adds_up([*written.values()], None)
        if is_open and (is_total or self._layout == RUNNING):
            raise line.place.refusal(
                "these are neither a deal nor the totals after one more; so far they are "
                + ", ".join(str(self._match[seat]) for seat in self._seats)
            )
        return written

    def _playing(self, line: ScoreLine, gains: dict[int, int]) -> list[int]:
        """The three who play. Whoever sits out has no cell, or none with points."""
        names = self._players.names
        if self._is_open and not self._is_new:
            seats = self._seats
            if strangers := [seat for seat in gains if gains[seat] and seat not in seats]:
                raise line.rows[strangers[0]].refusal(
                    f"{quoted(names[strangers[0]])} is one player too many in this match, "
                    f"beside {', '.join(quoted(names[seat]) for seat in seats)}; "
                    "a fourth sits out for a whole match"
                )
        else:
            seats = sorted(gains)
            idle = [seat for seat in seats if not gains[seat] and seat not in line.later]
            for out in (idle, [seat for seat in idle if line.rows[seat]["points"] in NOTHING]):
                if len(seats) > SEATS and len(out) == 1:
                    seats.remove(out[0])
            if len(seats) > SEATS:
                raise line.place.refusal(
                    f"only {SEATS} play a match; leave the cell of whoever sits out empty"
                )
        absent = [seat for seat in seats if seat not in gains]
        if len(names) == SEATS:
            absent = [seat for seat in range(SEATS) if seat not in gains]
        if absent or len(seats) < SEATS:
            who = quoted(names[absent[0]]) if absent else f"each of {SEATS} players"
            deal = self._number + 1 if line.number is None else line.number
            wanted = "a number (0 for no points)" if self._table.players else "a row"
            raise line.first.refusal(f"deal {deal} needs {wanted} for {who}")
        return seats

    def _check_order(self, line: ScoreLine, deals: int) -> None:
        row, number = line.first, line.number
        label = row["match"].casefold()
        if number is not None and deals == 1:
            may_start = self._is_new or not self._is_open
            if number != self._number + 1 and not (may_start and number <= 1):
                raise row.refusal(f"deal {number} has no deal {number - 1} before it")
        if self._is_open and self._is_new:
            raise row.refusal("a new match starts here, but the one above is unfinished")
        if self.matches and not self._is_open and not self._is_new:
            if self._label and label in ("", self._label):
                raise row.refusal(f"this match already has its {DEALS} deals")
            is_listed = not self._table.shape or (number is not None and deals == DEALS)
            if deals > 1 and self.matches[-1].deals and not is_listed:
                raise line.place.refusal(
                    "these may be a match's totals, or sums that disagree with the deals above; "
                    "put a heading such as 'Match 2' above them, or label them Total"
                )
        if line.mark is Mark.DOUBT and deals == 1:
            raise line.place.refusal(
                "this may be a deal, or a sum that is wrong; give it a number, or label it Total"
            )

    def _enter(self, line: ScoreLine) -> None:
        gains = self._gains(line)
        deals = _deals(gains) if self._reader.adds_up([*gains.values()], None) else 1
        if deals == DEALS - 1 and line.number == 1:  # rather a slip than two deals
            deals = 1
        self._check_order(line, deals)
        seats = self._playing(line, gains)
        if not self._is_open:
            self.matches.append(RinjonasMatch(self._rules, [self._players.names[s] for s in seats]))
            self._seats, self._match = seats, Counter()
            self._label = line.first["match"].casefold()
        match, rows = self.matches[-1], [line.rows[seat] for seat in seats]
        facts = self._reader.read(rows, [gains[seat] for seat in seats], deals, line.place)
        if self.numbers == RUNNING and self._layout is None:
            self._reader.require_own(facts, match, line.place)
        match.add(facts, deals)
        self._number = self._number + deals if line.number is None else line.number
        self._is_new = False
        for seat in seats:
            self._match[seat] += gains[seat]
            self._evening[seat] += gains[seat]


def score_table(
    rules: Rules, table: ScoreTable, players: Players, layout: str | None, notes: list[str]
) -> list[RinjonasMatch]:
    evening = _Evening(rules, table, players, layout, notes)
    entries = [replace(each, rows=[*map(with_dashes_apart, each.rows)]) for each in table.entries]
    evening.read(score_lines(entries, players, bool(table.players)))
    if not evening.matches:
        raise table.rows[0].refusal("the sheet has no deal")
    require_true_claims(rules, table, evening.matches)
    evening.sums.report(table, LAYOUT, evening.numbers, notes)
    if any(match.totalled for match in evening.matches):
        table.remarks.append("A match that is given by its totals has only the dashes written.")
    return evening.matches
