"""Reading a Gin sheet into matches, in each way that its numbers may be meant."""

import re
from collections.abc import Sequence
from contextlib import suppress

from analysis.errors import InputError, quoted
from analysis.gin.model.match import GinMatch
from analysis.gin.reading.sheet_grid import GridReading
from analysis.gin.reading.sheet_hands import HandsOrSums, HandsReading, Reading
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import folded, number_in
from analysis.reading.sheets.players import Players, bare, find_players
from analysis.reading.sheets.table import POINTS, RUNNING, Layout, Mark, Row, Table
from analysis.reading.sheets.words import NO_WINNER
from simcore.gin.rules import SEATS
from simcore.gin.showdown import score

LAYOUT = Layout(("winner", "points"), ("match", "hand"), "winner", ("winner", "points"))
WORST_DEADWOOD = 98
_UNNAMED = ("opponent", "player")
_LEFT_OUT = (Mark.SUM, Mark.FIGURE, Mark.BONUS)
_SUSPICIOUS_RISES = 4


def point_range(rules: Rules) -> tuple[int, int]:
    """The least and the most that a hand can score for its winner."""
    packed, limit = rules.packed(), int(rules["knock_limit"])
    # Only a bonus of nothing lets a hand be won with no points.
    free = not (rules["gin_bonus"] and rules["big_gin_bonus"] and rules["undercut_bonus"])
    extremes = ((0, WORST_DEADWOOD, False), (0, WORST_DEADWOOD, True), (limit, 0, False))
    most = max(score(packed, *showdown)[1] for showdown in extremes)
    return 0 if free else 1, most * (2 if rules["spade_doubles"] else 1)


def sheet_names(table: Table, named: Sequence[str]) -> list[str]:
    """Those named, or else those on the sheet, who may be too few."""
    if table.players:
        return list(named or table.players)
    rows = [
        row
        for entry in table.entries
        for row in entry.rows
        if entry.mark not in _LEFT_OUT and _is_named(row)
    ]
    found = list(find_players(LAYOUT.people, rows, "winner", named).names)
    if not named and len(found) == SEATS:
        short, long = sorted(found, key=len)
        if folded(short) in map(folded, (long, bare(long), re.split(r" ?[(\[+]", long)[0])):
            raise InputError(
                f"{' and '.join(map(quoted, found))} may be one player; name both with --players"
            )
    return found


def _is_named(row: Row) -> bool:
    scored = bool(number_in(row["points"]))
    return row["winner"].casefold() not in NO_WINNER or (scored and row["winner"].isalpha())


def named_players(table: Table, named: Sequence[str]) -> Players:
    found = sheet_names(table, named)
    taken = set(map(folded, found))
    return Players([*found, *(name for name in _UNNAMED if name not in taken)][:SEATS])


def _readings(rules: Rules, table: Table, players: Players, numbers: str) -> list[Reading]:
    given = rules, table, players, point_range(rules), numbers
    if table.rows[0]["column"]:
        return [GridReading(*given)]
    # Running totals may start again with each match, or go on through the evening.
    ways = (False,) if numbers == POINTS else (False, True)
    return [HandsReading(*given, through) for through in ways]


def _fitting(readings: Sequence[Reading]) -> list[Reading]:
    fitting, refusals = [], []
    for reading in readings:
        try:
            reading.read()
            fitting.append(reading)
        except HandsOrSums:
            raise
        except InputError as refusal:
            refusals.append((reading.progress, refusal))
    if not fitting:
        raise max(refusals, key=lambda each: each[0])[1]
    return [reading for reading in fitting if not reading.sums.disagreements] or fitting


def _runs_on(rules: Rules, table: Table, players: Players) -> bool:
    """Whether a list of hands would also do as running totals."""
    with suppress(InputError):
        if table.shape and table.readings == (POINTS,) and len(table.entries) > 2:
            return bool(_fitting(_readings(rules, table, players, RUNNING)))
    return False


def score_table(
    rules: Rules, table: Table, players: Players, layout: str | None, notes: list[str]
) -> list[GinMatch]:
    meant = table.readings if layout is None else (layout,)
    tried = [each for numbers in meant for each in _readings(rules, table, players, numbers)]
    hint = "if the numbers are running totals, add --layout running"
    try:
        taken, *others = _fitting(tried)
    except InputError as refusal:
        if layout is None and "points must be" in str(refusal) and _runs_on(rules, table, players):
            raise InputError(f"{refusal}; {hint}") from None
        raise
    for other in others if layout is None else ():
        if other.scores() != taken.scores():
            raise InputError(
                f"the numbers may be {taken.meaning}, which gives {taken.outcome()}, or "
                f"{other.meaning}, which gives {other.outcome()}; "
                "say which with --layout points or --layout running"
            )
    taken.sums.report(table, LAYOUT, taken.numbers, notes)
    is_long = len(table.entries) >= _SUSPICIOUS_RISES + SEATS
    if layout is None and is_long and _runs_on(rules, table, players):
        table.remarks.append(f"Each player's numbers only rise; {hint}.")
    return taken.matches
