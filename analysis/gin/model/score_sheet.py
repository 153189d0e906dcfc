"""The engine's Hollywood sheet, kept entry by entry and spelled out for people."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from analysis.blocks import Block, Sheet
from analysis.model.rules import Rules
from simcore.engine import NOBODY
from simcore.gin import sheet
from simcore.gin.rules import SEATS
from simcore.records import blank

_BONUSES = {"entry_bonus": "entries", "closing_bonus": "closing", "shutout_bonus": "shutout"}


def sheet_facts(rules: Rules, kept: Any) -> dict[str, Any]:
    """The engine's sheet, as a record has it."""
    columns = {key: kept[key][:, : int(rules["columns"])].tolist() for key in ("totals", "entries")}
    return columns | {"wins": kept["wins"].tolist()}


class ScoreSheet:
    def __init__(self, rules: Rules, begun: Mapping[str, Any] | None = None) -> None:
        """It is empty, or `begun` as a record's `sheet` says."""
        self._rules, self.sheet = rules.packed(), blank(sheet.Sheet, 1)[0]
        self._columns = int(rules["columns"])
        for key, by_seat in (begun or {}).items():
            self.sheet[key][..., : np.shape(by_seat)[-1]] = by_seat
        self.carry_over()

    def carry_over(self) -> None:
        """Write all that has been entered so far as one line."""
        self._written = [[row["points"]] * bool(row["points"]) for row in self.settlement()]

    @property
    def finished(self) -> bool:
        return bool(sheet.all_closed(self.sheet, self._rules))

    def closer(self, column: int) -> int:
        return sheet.closer(self.sheet, self._rules, column)

    def reach(self, seat: int) -> list[int]:
        """The columns that this seat's next win goes into."""
        reached = range(sheet.reach(self.sheet, self._rules, seat))
        return [column for column in reached if self.closer(column) == NOBODY]

    def total(self, seat: int) -> int:
        return int(sheet.settled_total(self.sheet, self._rules, seat))

    def enter(self, seat: int, points: int) -> dict[int, int]:
        """Enter a won hand. Returns the new total of each column that it went into."""
        before = self.sheet["entries"][seat].copy()
        sheet.enter(self.sheet, self._rules, seat, points)
        entered = np.flatnonzero(self.sheet["entries"][seat] != before).tolist()
        totals = {column: int(self.sheet["totals"][seat, column]) for column in entered}
        for column, total in totals.items():
            self._written[column * SEATS + seat].append(total)
        return totals

    def enter_aloud(self, seat: int, points: int) -> str:
        entered = [
            f"column {column + 1}: {total}{' (closed)' * (self.closer(column) != NOBODY)}"
            for column, total in self.enter(seat, points).items()
        ]
        return ", ".join(entered) or "no open column"

    def settlement(self) -> list[dict[str, Any]]:
        return [
            self._settled(column, seat) for column in range(self._columns) for seat in range(SEATS)
        ]

    def _settled(self, column: int, seat: int) -> dict[str, Any]:
        points = int(self.sheet["totals"][seat, column])
        bonuses = [int(each) for each in sheet.bonuses(self.sheet, self._rules, seat, column)]
        return {
            "column": column + 1,
            "seat": seat,
            "points": points,
            "entries": int(self.sheet["entries"][seat, column]),
            **dict(zip(_BONUSES, bonuses, strict=True)),
            "total": points + sum(bonuses),
        }

    def on_paper(self, players: Sequence[str], plainly: Sequence[Block]) -> Sheet:
        """Running totals, each below the last, and then the bonuses."""
        settled = self.settlement()
        entries = [("", *row) for row in zip_longest(*self._written, fillvalue="")]
        sums = [
            (title, *(f"+{row[key]}" if row[key] else "" for row in settled))
            for key, title in _BONUSES.items()
            if any(row[key] for row in settled)
        ]
        sums.append(("total", *(row["total"] for row in settled)))
        titles = [f"column {column + 1}" for column in range(self._columns)]
        return Sheet(titles, players, entries, sums, plainly)
