"""Gathering a Rinjonas sheet's rows into lines, each with a row for every player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from analysis.errors import quoted
from analysis.reading.sheets.cells import NOTHING, folded, number_in
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import LABELLED, Entry, Mark, Row, span
from analysis.reading.sheets.words import FINE_KINDS, SITS_OUT, count_in
from simcore.rinjonas.rules import DEAL_POINTS, DEALS, SEATS

_NOBODY = -1


@dataclass
class ScoreLine:
    """A deal, or totals."""

    mark: Mark
    number: int | None = None
    starts: bool = False
    """Whether the deals' numbers start again here."""
    rows: dict[int, Row] = field(default_factory=dict)
    """By the player's place in the evening, or -1."""
    later: set[int] = field(default_factory=set)
    """If this is one deal, who has points on the next two lines."""

    @property
    def first(self) -> Row:
        return next(iter(self.rows.values()))

    @property
    def points(self) -> int:
        return sum(number_in(row["points"]) or 0 for row in self.rows.values())

    @property
    def place(self) -> Row:
        return span([*self.rows.values()])


def _require_bare(rows: Sequence[Row]) -> None:
    """Of rows that are passed over for having no points."""
    for row in rows:
        for column in ("dashes", "fines", *FINE_KINDS):
            if row[column] not in (*NOTHING, "0", *SITS_OUT):
                raise row.refusal(f"these {column} have no points; write them beside their deal")


def _across(entries: Sequence[Entry], players: Players) -> Iterator[ScoreLine]:
    for entry in entries:
        rows = {
            players.seat(row, "player"): row
            for row in entry.rows
            if folded(row["points"]) not in ("", *SITS_OUT)
        }
        if len(rows) == SEATS - 1 and len(entry.rows) == SEATS and entry.mark not in LABELLED:
            for row in entry.rows:  # with nobody to sit out, a blank is no points
                cells = row.cells | {"points": row["points"] or "0"}
                rows.setdefault(players.seat(row, "player"), Row(row.place, cells))
        number = count_in(entry.rows[0]["deal"])
        if entry.mark not in LABELLED and all(number_in(r["points"]) == 0 for r in rows.values()):
            rows = {}
        _require_bare([row for row in entry.rows if players.seat(row, "player") not in rows])
        if rows:
            yield ScoreLine(entry.mark, number, rows=rows)


def _in_order(series: Sequence[ScoreLine]) -> Iterator[ScoreLine]:
    """Numbered deals take each other's places, as a sheet may be sorted by player."""
    deals = sorted((line for line in series if line.number is not None), key=_number)
    ordered = iter(deals)
    return (line if line.number is None else next(ordered) for line in series)


def _number(line: ScoreLine) -> int:
    return line.number or 0


def _down(entries: Sequence[Entry], players: Players) -> Iterator[ScoreLine]:
    """A series ends where the match's label changes, or the deals' numbers start again."""
    series: list[ScoreLine] = []
    numbered: dict[int, ScoreLine] = {}
    label, line = "", None
    for entry in entries:
        (row,) = entry.rows
        is_labelled = entry.mark in LABELLED
        if folded(row["points"]) in SITS_OUT or (not row["points"] and len(players.names) > SEATS):
            _require_bare([row])
            continue
        if is_labelled or not row["player"]:
            found = players.find(row["player"])
            seat = _NOBODY if found is None else found
        else:
            seat = players.seat(row, "player")
        number = None
        if row["deal"] and not is_labelled and entry.mark is not Mark.DOUBT:
            number = count_in(row["deal"])
        mark = Mark.DOUBT if row["deal"] and number is None and not is_labelled else entry.mark
        is_new = not is_labelled and row["match"].casefold() not in ("", label)
        starts = not is_new and number in numbered and seat in numbered[number or 0].rows
        if starts and (label or len(numbered) % DEALS):
            raise row.refusal(
                f"{quoted(row['player'])} is in deal {number} twice, "
                "or a new match starts before the last is finished"
            )
        # The fourth may come first in the next match.
        if number in numbered and len(numbered[number or 0].rows) == SEATS and line:
            starts |= not is_new and number != line.number and len(numbered) % DEALS == 0
        if is_new or starts:
            yield from _in_order(series)
            series, numbered, line = [], {}, None
            label = row["match"].casefold() or label
        if number in numbered and seat != _NOBODY:
            line = numbered[number or 0]
        elif number is not None or not line or not _goes_on(line, seat, mark):
            line = ScoreLine(mark, None if seat == _NOBODY else number, starts)
            series.append(line)
            if line.number is not None:
                numbered[line.number] = line
        line.rows[seat] = row
    yield from _in_order(series)


def _goes_on(line: ScoreLine, seat: int, mark: Mark) -> bool:
    """A row without a number continues the line above, as merged cells do."""
    if seat in line.rows or _NOBODY in (seat, *line.rows):
        return False
    if (mark in LABELLED or line.mark in LABELLED) and mark is not line.mark:
        return False
    # The sums of a whole evening may have a fourth row.
    return len(line.rows) < SEATS or (
        line.number is None and line.points > DEAL_POINTS and line.points % DEAL_POINTS > 0
    )


def score_lines(entries: Sequence[Entry], players: Players, across: bool) -> list[ScoreLine]:
    lines = list((_across if across else _down)(entries, players))
    played = [line for line in lines if line.mark not in LABELLED]
    for at, line in enumerate(played):
        if line.points <= DEAL_POINTS:
            rows = (pair for each in played[at + 1 : at + DEALS] for pair in each.rows.items())
            line.later = {seat for seat, row in rows if number_in(row["points"])}
    return lines
