"""One match of a real evening of Gin, as it is entered, settled and shown."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.blocks import Block, Grid, Lines, counted
from analysis.gin.model.score_sheet import ScoreSheet
from analysis.model.match import Match, Resumption
from analysis.model.rules import Rules
from simcore.engine import NOBODY
from simcore.gin.rules import SEATS
from simcore.gin.table import Table
from simcore.records import blank

_COLUMNS_SIDE_BY_SIDE = 5


def standing(totals: dict[str, int], finished: bool) -> str:
    (loser, less), (winner, more) = sorted(totals.items(), key=lambda each: each[1])
    if more == less:
        return f"A draw at {more:,} each, so nobody pays." if finished else f"Level at {more:,}."
    margin = counted(more - less, "point")
    if finished:
        return f"{winner} wins, {more:,} to {less:,}: {loser} pays {winner} for {margin}."
    return f"{winner} leads by {margin}, {more:,} to {less:,}."


class GinMatch(Match):
    def __init__(self, rules: Rules, players: Sequence[str], label: str) -> None:
        self.label, self.last_winner = label, NOBODY
        self._rules, self.players, self._score = rules, players, ScoreSheet(rules)
        self._columns = range(int(rules["columns"]))
        self._hands: list[dict[str, Any]] = []

    @property
    def finished(self) -> bool:
        return self._score.finished

    @property
    def amounts(self) -> list[int]:
        return [self._score.total(seat) for seat in range(SEATS)]

    def tallies(self) -> list[Sequence[float]]:
        won = [[h["points"] for h in self._hands if h["winner"] == name] for name in self.players]
        return [self.amounts, [*map(sum, won)], [*map(len, won)]]

    def enter(self, seat: int, points: int) -> None:
        reached = {}
        if seat != NOBODY:
            reached, self.last_winner = self._score.enter(seat, points), seat
        winner = None if seat == NOBODY else self.players[seat]
        running = [reached.get(column) for column in self._columns]
        self._hands.append({"winner": winner, "points": points, "columns": running})

    def reach(self, seat: int) -> list[int]:
        return self._score.reach(seat)

    def closes(self, seat: int, column: int, points: int) -> bool:
        return int(self._score.sheet["totals"][seat, column]) + points >= int(self._rules["target"])

    def resumption(self, dealer: int) -> Resumption:
        start = blank(Table, 1)
        start["rules"], start["sheet"] = self._rules.packed(), self._score.sheet
        start["winner"], start["dealer"] = self.last_winner, dealer
        if dealer != NOBODY:
            dealing = f"{self.players[dealer]} deals next."
        elif self.last_winner == NOBODY or self._rules["next_dealer"] == "alternate":
            dealing = "The next dealer is drawn; name one with --dealer."
        else:
            dealing = f"The last hand's {self._rules['next_dealer']} deals next."
        return Resumption(start, dealing)

    def _closers(self) -> list[str | None]:
        seats = map(self._score.closer, self._columns)
        return [None if seat == NOBODY else self.players[seat] for seat in seats]

    def _totals(self) -> dict[str, int]:
        return dict(zip(self.players, self.amounts, strict=True))

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"column": row.pop("column"), "player": self.players[row.pop("seat")], **row}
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
        yield self._score.on_paper(self.players, running)
        lines, rows = [], self.rows()
        for column, name in enumerate(self._closers(), 1):
            state = f"closed by {name}" if name else f"open until {self._rules['target']}"
            lines.append(f"Column {column}, {state}")
            lines.extend(self._sum(row) for row in rows if row["column"] == column)
        yield Lines(lines)
        unfinished = "The match is unfinished, and open columns have no bonuses yet. "
        yield ("" if self.finished else unfinished) + standing(self._totals(), self.finished)
