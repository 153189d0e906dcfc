"""The Hollywood score sheet."""

from typing import Annotated

import numpy as np

from simcore.engine import NOBODY
from simcore.gin.rules import MAX_COLUMNS, SEATS, Rules
from simcore.jit import kernel
from simcore.records import Array, Record


class Sheet(Record):
    wins: Annotated[Array, np.int64, (SEATS,)]
    totals: Annotated[Array, np.int16, (SEATS, MAX_COLUMNS)]
    entries: Annotated[Array, np.int16, (SEATS, MAX_COLUMNS)]


@kernel
def clear(sheet: Sheet, rules: Rules) -> None:
    for seat in range(SEATS):
        sheet.wins[seat] = 0
        for column in range(rules.columns):
            sheet.totals[seat, column] = sheet.entries[seat, column] = 0


@kernel
def closer(sheet: Sheet, rules: Rules, column: int) -> int:
    """The seat that closed the column, or NOBODY while it is open."""
    for seat in range(SEATS):
        if sheet.totals[seat, column] >= rules.target:
            return seat
    return NOBODY


@kernel
def all_closed(sheet: Sheet, rules: Rules) -> bool:
    for column in range(rules.columns):  # noqa: SIM110 (numba has no generators)
        if closer(sheet, rules, column) == NOBODY:
            return False
    return True


@kernel
def reach(sheet: Sheet, rules: Rules, seat: int) -> int:
    """This seat's next win is entered in the open ones of the first so many columns."""
    if rules.strict_count:
        return min(sheet.wins[seat] + 1, rules.columns)
    for column in range(rules.columns):
        if closer(sheet, rules, column) == NOBODY and sheet.entries[seat, column] == 0:
            return column + 1
    return rules.columns


@kernel
def enter(sheet: Sheet, rules: Rules, seat: int, points: int) -> None:
    for column in range(reach(sheet, rules, seat)):
        if closer(sheet, rules, column) == NOBODY:
            sheet.totals[seat, column] += points
            sheet.entries[seat, column] += 1
    sheet.wins[seat] += 1


@kernel
def is_shutout(sheet: Sheet, rules: Rules, seat: int, column: int) -> bool:
    return closer(sheet, rules, column) == seat and sheet.entries[1 - seat, column] == 0


@kernel
def bonuses(sheet: Sheet, rules: Rules, seat: int, column: int) -> tuple[int, int, int]:
    """For entries, for closing and for a shutout. A column that is still open has none."""
    closed_by = closer(sheet, rules, column)
    if closed_by == NOBODY:
        return 0, 0, 0
    shutout = 0
    if is_shutout(sheet, rules, seat, column):
        shutout = rules.shutout_bonus + sheet.totals[seat, column] * rules.shutout_doubles
    closing = rules.closing_bonus if closed_by == seat else 0
    return rules.entry_bonus * sheet.entries[seat, column], closing, shutout


@kernel
def settled_total(sheet: Sheet, rules: Rules, seat: int) -> int:
    total = 0
    for column in range(rules.columns):
        entries, closing, shutout = bonuses(sheet, rules, seat, column)
        total += sheet.totals[seat, column] + entries + closing + shutout
    return total
