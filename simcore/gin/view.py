"""All that one seat may know. A strategy is given this and nothing else."""

from typing import Annotated

import numpy as np

from simcore.branchless import either
from simcore.cards import DECK
from simcore.engine import MEMORY_WORDS
from simcore.gin.rules import HISTORY, Rules
from simcore.gin.sheet import Sheet, is_open, reach, settled_total
from simcore.jit import kernel
from simcore.parameters import SETTINGS
from simcore.records import Array, Record

DECISIONS = ("take", "discard", "knock")
TAKE, DISCARD, KNOCK_NOW = range(len(DECISIONS))


class View(Record):
    """The fields are described in docs/own-strategies.md."""

    seat: int
    dealer: int
    hand: int
    legal: int
    deadwood: int
    upcard: int
    drawn: int
    pile: int
    stock: int
    turn: int
    turns: int
    knock_limit: int
    multiplier: int
    my_known: int
    my_discards: int
    their_known: int
    their_discards: int
    their_passes: int
    rng: int
    memory: Annotated[Array, np.int64, (MEMORY_WORDS,)]
    drew: Annotated[Array, np.int8, (HISTORY,)]
    threw: Annotated[Array, np.int8, (HISTORY,)]
    settings: Annotated[Array, np.float64, (SETTINGS,)]
    rules: Rules
    sheet: Sheet


@kernel
def unseen(view: View) -> int:
    """The cards that are in the stock or, unknown to me, in the opponent's hand."""
    return DECK & ~(view.hand | view.pile | view.their_known)


@kernel
def lead(view: View) -> int:
    """My total on the sheet less the opponent's, with the bonuses of closed columns."""
    mine = settled_total(view.sheet, view.rules, view.seat)
    return mine - settled_total(view.sheet, view.rules, 1 - view.seat)


@kernel
def points_to_close(view: View, seat: int) -> int:
    """The fewest points with which this seat's next win would close a column."""
    best, reached = 0, reach(view.sheet, view.rules, seat)
    for column in range(view.rules.columns):
        entered = is_open(view.sheet, view.rules, column) & (column < reached)
        best = max(best, either(entered, view.sheet.totals[seat, column], 0))
    return view.rules.target - best


@kernel
def off_the_board(view: View, seat: int) -> bool:
    """Whether this seat has no entry in an open column where the other seat has one."""
    entries, found = view.sheet.entries, False
    for column in range(view.rules.columns):
        behind = (entries[seat, column] == 0) & (entries[1 - seat, column] > 0)
        found |= behind & is_open(view.sheet, view.rules, column)
    return found
