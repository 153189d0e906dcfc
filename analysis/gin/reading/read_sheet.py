"""Reading a Gin sheet into matches, in each way that its numbers may be meant."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import factorial, prod

from analysis.errors import InputError, quoted
from analysis.gin.model.match import GinMatch
from analysis.gin.reading.sheet_grid import GridReading
from analysis.gin.reading.sheet_hands import HandsOrSums, HandsReading, Reading
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import folded, number_in
from analysis.reading.sheets.players import Players, bare, find_players
from analysis.reading.sheets.sums import require_true_claims
from analysis.reading.sheets.table import POINTS, RUNNING, Layout, Row, ScoreTable, span
from analysis.reading.sheets.words import NO_WINNER
from simcore.gin.rules import SEATS
from simcore.gin.showdown import score

LAYOUT = Layout(("winner", "points"), ("match", "hand"))
WORST_DEADWOOD = 98
_UNNAMED = ("opponent", "player")
_LONG_ODDS, _TELLING_HANDS = 100, 4


def point_range(rules: Rules) -> tuple[int, int]:
    """The least and the most that a hand can score for its winner."""
    packed, limit = rules.packed(), int(rules["knock_limit"])
    # Only a bonus of nothing lets a hand be won with no points.
    free = not (rules["gin_bonus"] and rules["big_gin_bonus"] and rules["undercut_bonus"])
    extremes = ((0, WORST_DEADWOOD, False), (0, WORST_DEADWOOD, True), (limit, 0, False))
    most = max(score(packed, *showdown)[1] for showdown in extremes)
    return 0 if free else 1, most * (2 if rules["spade_doubles"] else 1)


def sheet_names(table: ScoreTable, named: Sequence[str]) -> list[str]:
    """Those named, or else those on the sheet, who may be too few."""
    if table.players:
        return list(named or table.players)
    found = list(
        find_players(LAYOUT.people, [*filter(_is_named, table.played)], "winner", named).names
    )
    if not named and len(found) == SEATS:
        short, long = sorted(found, key=len)
        stem = re.split(r" ?(?:[(\[+]|\d)", folded(long))[0]
        if folded(short) in (folded(long), folded(bare(long)), stem):
            raise InputError(
                f"{' and '.join(map(quoted, found))} may be one player; name both with --players"
            )
    return found


def _is_named(row: Row) -> bool:
    scored = bool(number_in(row["points"]))
    return row["winner"].casefold() not in NO_WINNER or (scored and row["winner"].isalpha())


def named_players(table: ScoreTable, named: Sequence[str]) -> Players:
    found = sheet_names(table, named)
    taken = set(map(folded, found))
    return Players([*found, *(name for name in _UNNAMED if name not in taken)][:SEATS])


def _readings(rules: Rules, table: ScoreTable, players: Players, numbers: str) -> list[Reading]:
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


def _only_rises(table: ScoreTable) -> bool:
    """Whether a list of hands would seldom be in such an order by chance."""
    points: dict[str, list[int]] = {}
    for row in table.played:
        if number := number_in(row["points"]):
            points.setdefault(folded(row["winner"]), []).append(number)
    rises = all(own == sorted({*own}) for own in points.values())
    return rises and prod(factorial(len(own)) for own in points.values()) >= _LONG_ODDS


def _require_no_balance(table: ScoreTable) -> None:
    """Points with both signs may be each hand's, or the lead so far, which moves in small steps."""
    sides = [[number_in(row["points"]) or 0 for row in each.rows] for each in table.entries]
    own = [side[0] for side in sides if len(side) == SEATS and side[0] == -side[1] != 0]
    steps = sum(abs(after - before) for before, after in pairwise([0, *own]))
    if len(own) >= _TELLING_HANDS and 2 * steps < sum(map(abs, own)):
        raise span(table.rows).refusal(
            "the numbers may be each hand's points, or the lead so far; "
            "write each hand's points, and add --layout points"
        )


def score_table(
    rules: Rules, table: ScoreTable, players: Players, layout: str | None, notes: list[str]
) -> list[GinMatch]:
    def fitting(*meant: str) -> list[Reading]:
        return _fitting([one for each in meant for one in _readings(rules, table, players, each)])

    if layout is None:
        _require_no_balance(table)
    is_unsure = bool(table.shape) and layout is None and table.readings == (POINTS,)
    try:
        taken, *others = fitting(*table.readings if layout is None else (layout,))
    except InputError as refusal:
        hint = "; if the numbers are running totals, add --layout running"
        raise InputError(f"{refusal}{hint * (is_unsure and 'from 1 to' in str(refusal))}") from None
    if is_unsure and _only_rises(table):
        taken, *others = fitting(POINTS, RUNNING)
    for other in others if layout is None else ():
        if other.scores() != taken.scores():
            raise InputError(
                f"the numbers may be {taken.meaning}, which gives {taken.outcome()}, or "
                f"{other.meaning}, which gives {other.outcome()}; "
                "say which with --layout points or --layout running"
            )
    require_true_claims(rules, table, taken.matches)
    taken.sums.report(table, LAYOUT, taken.numbers, notes)
    return taken.matches
