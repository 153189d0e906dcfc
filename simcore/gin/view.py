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
    """The manual is made from the comments. Users are not told of a field that has none."""

    seat: int  # My seat.
    dealer: int  # The dealer's seat.
    hand: int  # My cards.
    legal: int  # The cards that I may discard now.
    deadwood: int  # Of my ten cards: before the draw, or in `knock` after the discard.
    upcard: int  # The top of the pile. In `knock` it is my discard; once I took it, `NO_CARD`.
    drawn: int  # My last draw.
    pile: int  # The cards in the pile.
    stock: int  # How many cards are in the stock.
    turn: int  # My own turn, from 1.
    turns: int  # Turns completed by both players.
    knock_limit: int  # This hand's limit.
    multiplier: int  # 2 if this hand counts double, else 1.
    my_known: int  # Cards that I took from the pile and still hold.
    my_discards: int  # All that I have thrown.
    their_known: int  # Cards that they took from the pile and still hold.
    their_discards: int  # All that they have thrown.
    their_passes: int  # Upcards that they left.
    rng: int
    memory: Annotated[Array, np.int64, (MEMORY_WORDS,)]  # 16 numbers of my own, zero at each deal.
    drew: Annotated[Array, np.int8, (HISTORY,)]  # By turn. Their stock draws are `NO_CARD`.
    threw: Annotated[Array, np.int8, (HISTORY,)]  # By turn. The last is `threw[turns - 1]`.
    settings: Annotated[Array, np.float64, (SETTINGS,)]
    rules: Rules  # By field, as `view.rules.gin_bonus`. A word is its place among the choices.
    sheet: Sheet  # It has `totals[seat, column]`, `entries[seat, column]` and `wins[seat]`.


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
