"""The Hollywood score sheet."""

from typing import Annotated

import numpy as np

from simcore.branchless import either
from simcore.engine import NOBODY
from simcore.gin.rules import MAX_COLUMNS, SEATS, Rules
from simcore.jit import kernel, kernel_apart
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
def copy_sheet(sheet: Sheet, original: Sheet, rules: Rules) -> None:
    for seat in range(SEATS):
        sheet.wins[seat] = original.wins[seat]
    for column in range(rules.columns):
        for seat in range(SEATS):
            sheet.totals[seat, column] = original.totals[seat, column]
            sheet.entries[seat, column] = original.entries[seat, column]


@kernel
def closer(sheet: Sheet, rules: Rules, column: int) -> int:
    """The seat that closed the column, or NOBODY while it is open."""
    for seat in range(SEATS):
        if sheet.totals[seat, column] >= rules.target:
            return seat
    return NOBODY


@kernel
def is_open(sheet: Sheet, rules: Rules, column: int) -> bool:
    return max(sheet.totals[0, column], sheet.totals[1, column]) < rules.target


@kernel
def all_closed(sheet: Sheet, rules: Rules) -> bool:
    for column in range(rules.columns - 1, -1, -1):  # noqa: SIM110 (numba has no generators)
        if is_open(sheet, rules, column):
            return False
    return True


@kernel
def reach(sheet: Sheet, rules: Rules, seat: int) -> int:
    """This seat's next win is entered in the open ones of the first so many columns."""
    if rules.strict_count:
        return min(sheet.wins[seat] + 1, rules.columns)
    for column in range(rules.columns - 1):
        if is_open(sheet, rules, column) & (sheet.entries[seat, column] == 0):
            return column + 1
    return rules.columns


@kernel_apart
def enter(sheet: Sheet, rules: Rules, seat: int, points: int) -> None:
    reached = reach(sheet, rules, seat)
    for column in range(rules.columns):
        entered = is_open(sheet, rules, column) & (column < reached)
        sheet.totals[seat, column] += either(entered, points, 0)
        sheet.entries[seat, column] += entered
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
