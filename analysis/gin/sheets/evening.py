"""Gin's `sheet`: the score sheets of a real evening, from each hand's winner and points."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.display import Block, Grid, Lines, counted
from analysis.errors import InputError, quoted
from analysis.gin.description import GIN
from analysis.gin.scoring import ScoreSheet
from analysis.rules import Rules, RulesLike, read_rules
from analysis.sheets.cells import NOTHING, folded
from analysis.sheets.evening import Evening
from analysis.sheets.expectation import Position, read_request
from analysis.sheets.players import Players, find_players, read_names
from analysis.sheets.source import SheetLike, read_sheet
from analysis.sheets.table import Layout, Row
from analysis.sizes import Size
from analysis.strategies.lookup import StrategyLike
from simcore.engine import NOBODY
from simcore.gin.finish import FINISHING
from simcore.gin.rules import SEATS
from simcore.gin.sheet import all_closed, closer
from simcore.gin.showdown import score
from simcore.records import blank

LAYOUT = Layout(("winner", "points"), ("match", "hand"), "winner", ("winner", "points"))
_NO_WINNER = (*NOTHING, "dead", "draw", "tie", "nobody", "none")
_UNNAMED = ("opponent", "player")
WORST_DEADWOOD = 98
_COLUMNS_SIDE_BY_SIDE = 5


def point_range(rules: Rules) -> tuple[int, int]:
    """The least and the most that a hand can score for its winner."""
    packed, limit = rules._packed(), int(rules["knock_limit"])
    # Only a bonus of nothing lets a hand be won with no points.
    free = not (rules["gin_bonus"] and rules["big_gin_bonus"] and rules["undercut_bonus"])
    extremes = ((0, WORST_DEADWOOD, False), (0, WORST_DEADWOOD, True), (limit, 0, False))
    most = max(score(packed, *showdown)[1] for showdown in extremes)
    return 0 if free else 1, most * (2 if rules["spade_doubles"] else 1)


def _lead(totals: dict[str, int], finished: bool) -> str:
    (loser, less), (winner, more) = sorted(totals.items(), key=lambda each: each[1])
    if more == less:
        return f"A draw at {more:,} each, so nobody pays." if finished else f"Level at {more:,}."
    margin = counted(more - less, "point")
    if finished:
        return f"{winner} wins, {more:,} to {less:,}: {loser} pays {winner} for {margin}."
    return f"{winner} leads by {margin}, {more:,} to {less:,}."


class _Match:
    def __init__(self, rules: Rules, players: Sequence[str], label: str) -> None:
        self.label, self.last_winner = label, NOBODY
        self._rules, self._players, self._score = rules, players, ScoreSheet(rules)
        self._columns = range(int(rules["columns"]))
        self._hands: list[dict[str, Any]] = []

    @property
    def finished(self) -> bool:
        return bool(all_closed(self._score._sheet, self._score._rules))

    @property
    def amounts(self) -> list[int]:
        settled = self._score.settlement()
        return [sum(row["total"] for row in settled if row["seat"] == at) for at in range(SEATS)]

    def enter(self, seat: int, points: int) -> None:
        reached = {}
        if seat != NOBODY:
            entries, totals = (self._score._sheet[key][seat] for key in ("entries", "totals"))
            before = entries.copy()
            self._score.enter(seat, points)
            reached = {at: int(totals[at]) for at in self._columns if entries[at] != before[at]}
            self.last_winner = seat
        winner = None if seat == NOBODY else self._players[seat]
        running = [reached.get(column) for column in self._columns]
        self._hands.append({"winner": winner, "points": points, "columns": running})

    def position(self, dealer: int) -> Position:
        start = blank(FINISHING.table, 1)
        start["rules"], start["sheet"] = self._score._rules, self._score._sheet
        start["winner"], start["dealer"] = self.last_winner, dealer
        if dealer != NOBODY:
            dealing = f"{self._players[dealer]} deals next."
        elif self.last_winner == NOBODY or self._rules["next_dealer"] == "alternate":
            dealing = "The next dealer is drawn; name one with --dealer."
        else:
            dealing = f"The last hand's {self._rules['next_dealer']} deals next."
        return Position(FINISHING, start, dealing)

    def _closers(self) -> list[str | None]:
        seats = [closer(self._score._sheet, self._score._rules, at) for at in self._columns]
        return [None if seat == NOBODY else self._players[seat] for seat in seats]

    def _totals(self) -> dict[str, int]:
        return dict(zip(self._players, self.amounts, strict=True))

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"column": row.pop("column"), "player": self._players[row.pop("seat")], **row}
            for row in self._score.settlement()
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "finished": self.finished,
            "totals": self._totals(),
            "hands": [{**hand, "columns": list(hand["columns"])} for hand in self._hands],
            "closed_by": self._closers(),
            "settlement": self.rows(),
        }

    def _running(self, columns: range) -> Grid:
        rows = [
            (
                number,
                hand["winner"] or "(nobody)",
                hand["points"],
                *("" if hand["columns"][at] is None else hand["columns"][at] for at in columns),
            )
            for number, hand in enumerate(self._hands, 1)
        ]
        return Grid(
            ("hand", "winner", "points", *(f"column {c + 1}" for c in columns)), rows, "rlr"
        )

    def _sum(self, row: dict[str, Any]) -> str:
        entries = f"{row['entries']} {'entry' if row['entries'] == 1 else 'entries'}"
        reasons = {
            "entry_bonus": f"{entries} at {self._rules['entry_bonus']}",
            "closing_bonus": "closing",
            "shutout_bonus": "the shutout",
        }
        terms = "".join(f" + {row[key]} for {why}" for key, why in reasons.items() if row[key])
        total = f" = {row['total']}" if terms else ""
        return f"  {row['player']}: {row['points']}{terms}{total}"

    def blocks(self) -> Iterator[Block]:
        running = [
            self._running(self._columns[first : first + _COLUMNS_SIDE_BY_SIDE])
            for first in self._columns[::_COLUMNS_SIDE_BY_SIDE]
        ]
        yield self._score.on_paper(self._players, running)
        lines, rows = [], self.rows()
        for column, name in enumerate(self._closers(), 1):
            state = f"closed by {name}" if name else f"open until {self._rules['target']}"
            lines.append(f"Column {column}, {state}")
            lines.extend(self._sum(row) for row in rows if row["column"] == column)
        yield Lines(lines)
        unfinished = "The match is unfinished, and open columns have no bonuses yet. "
        yield ("" if self.finished else unfinished) + _lead(self._totals(), self.finished)


class GinEvening(Evening[_Match]):
    """Each match's sheet with its bonuses, and the players' totals."""

    def _amount_name(self) -> str:
        return "totals"

    def _amount_text(self, amount: float) -> str:
        return f"{amount:,}"

    def _verdict(self) -> Block:
        return _lead(self._amounts(), self._matches[-1].finished)


def has_winner(row: Row) -> bool:
    scored = row["points"] not in (*NOTHING, "0", "0.0", "0,0")
    if row["winner"] in NOTHING and scored:
        raise row.refusal(f"{quoted(row['points'])} points have no winner")
    return scored or row["winner"].casefold() not in _NO_WINNER


def named_players(rows: Sequence[Row], named: Sequence[str]) -> Players:
    found = find_players(GIN, [row for row in rows if has_winner(row)], "winner", named).names
    taken = set(map(folded, found))
    if not named and len(taken) < len(found):
        raise InputError(
            f"{' and '.join(map(quoted, found))} may be one player; name both with --players"
        )
    return Players([*found, *(name for name in _UNNAMED if name not in taken)][:SEATS])


def _check_boundary(row: Row, match: _Match, counted_back: bool) -> None:
    """A match ends when its columns close; the sheet's own marks must agree with that."""
    label = row["match"].casefold() or match.label  # a blank continues, as merged cells do
    if match.finished:
        if label and label == match.label:
            raise row.refusal(f"match {quoted(label)} was over before this hand")
    elif counted_back:
        raise row.refusal(
            f"hand {row['hand']} is out of order, or starts a match before the last is finished"
        )
    elif label != match.label or (row.below_header and not label):
        raise row.refusal("a new match starts here, but the one above is unfinished")


def score_rows(rules: Rules, rows: Sequence[Row], players: Players) -> list[_Match]:
    matches: list[_Match] = []
    allowed, last_hand = point_range(rules), -1
    for row in rows:
        if not (row["winner"] or row["points"]):
            continue  # a line numbered in advance
        # A column of this name may hold other things, such as the cards.
        hand = row.count("hand") if row["hand"].strip("#.").isdecimal() else None
        if matches:
            _check_boundary(row, matches[-1], hand is not None and hand <= last_hand)
        if not matches or matches[-1].finished:
            matches.append(_Match(rules, players.names, row["match"].casefold()))
        last_hand = -1 if hand is None else hand
        if has_winner(row):
            matches[-1].enter(players.seat(row, "winner"), row.number("points", *allowed))
        else:
            matches[-1].enter(NOBODY, 0)
    return matches or [_Match(rules, players.names, "")]


def sheet(
    *entries: SheetLike,
    players: str | Sequence[str] | None = None,
    rules: RulesLike = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    expect: bool = False,
    strategy: StrategyLike | Sequence[StrategyLike] | None = None,
    dealer: str | None = None,
    matches: Size | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> GinEvening:
    """Score an evening: `sheet("evening.csv")` or `sheet("Ana:37", "Bo:16")`.

    A file or DataFrame has the columns winner and points. With `expect`, an unfinished match is
    played out `matches` times by `strategy`: one for both players, or one for each.
    """
    checked, named = read_rules(GIN, rules), read_names(GIN, players)
    request = read_request(checked, expect, strategy, dealer, matches, seed, workers)
    rows = read_sheet(entries, LAYOUT, encoding, worksheet, named)
    notes: list[str] = []
    seated = named_players(rows, named)
    scored, expectation = score_rows(checked, rows, seated), None
    if request and scored[-1].finished:
        notes.append("The match is finished, so there is nothing to estimate.")
    elif request:
        position = scored[-1].position(NOBODY if dealer is None else seated.dealer(dealer))
        expectation = request.run(position, seated.names)
    return GinEvening(checked, seated.names, scored, notes, expectation)
