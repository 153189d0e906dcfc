"""Hands that add up to a sheet, since a start has only its totals and a record needs the hands."""

from typing import Any

import numpy as np
import scipy  # which loads `optimize` on first use

from analysis.errors import InputError
from analysis.gin.practice.score_sheet import sheet_after
from analysis.gin.reading.read_sheet import point_range
from analysis.model.rules import Rules
from analysis.practice.board import Json
from simcore.gin.rules import SEATS
from simcore.records import Array

_MISFIT = "no hands add up to that sheet; give the hands won in order, as in me:37 them:16"


def _points(rules: Rules, totals: Array, begins: Array, ends: Array, wins: int) -> list[int]:
    """As even as can be. A column holds the wins from its beginning to its end."""
    places = np.arange(wins + 1)  # the last unknown is the largest win
    entered = (begins[:, None] <= places) & (places < ends[:, None])
    before_the_last = entered & (places < ends[:, None] - 1)
    below_the_largest = np.eye(wins, wins + 1) - (places == wins)
    found = scipy.optimize.milp(
        places == wins,
        integrality=1,
        bounds=point_range(rules),
        constraints=[
            (entered, totals, totals),
            (before_the_last, 0, int(rules["target"]) - 1),
            (below_the_largest, -np.inf, 0),
        ],
    )
    if not found.success:
        raise InputError(_MISFIT)
    return np.rint(found.x[:wins]).astype(int).tolist()


def earlier_wins(rules: Rules, sheet: Any) -> list[Json]:
    columns = int(rules["columns"])
    totals, entries = sheet["totals"][:, :columns], sheet["entries"][:, :columns]
    closes = totals >= rules["target"]
    ordered = []
    for seat in filter(sheet["wins"].__getitem__, range(SEATS)):
        begun = np.ones(columns, int) if rules["strict_count"] else entries[seat] > 0
        begins = np.cumsum(begun) - begun
        ends, wins = begins + entries[seat], int(sheet["wins"][seat])
        for place, points in enumerate(_points(rules, totals[seat], begins, ends, wins)):
            closed_before = int((closes.any(axis=0) & (ends <= place)).sum())
            is_closing = bool((closes[seat] & (ends == place + 1)).any())
            ordered.append((closed_before, is_closing, place, seat, points))
    won = [{"seat": seat, "points": points} for *_, seat, points in sorted(ordered)]
    made = sheet_after(rules, won).sheet
    if any((made[field] != sheet[field]).any() for field in ("totals", "entries")):
        raise InputError(_MISFIT)
    return won
