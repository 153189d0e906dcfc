"""The worlds that fit one view, given who sits at the table, and rollouts in them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from analysis.advice.calling import SeatedKernel
from analysis.playing.seating import Seating
from simcore.records import Array, blank, copied
from simcore.rinjonas.advice import finding, history, rollouts, worlds
from simcore.rinjonas.rows import DealRow, MatchRow
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.table import Table
from simcore.rinjonas.view import View

MOST_LISTED = 13_000
"""With up to so many splits, weighing them all is cheaper than trying them at random."""
_PILOT_SPLITS = 1_000
_SPARE_TABLES = 3

_FIND = SeatedKernel(finding.find)
_RETRACE = SeatedKernel(history.retrace)
_USUAL_MOVE = SeatedKernel(history.usual_move)
_WEIGH = SeatedKernel(worlds.weigh)
_DRAW = SeatedKernel(worlds.draw_worlds)
_ROLL_OUT = SeatedKernel(rollouts.roll_out)


class Found(NamedTuple):
    """A decision of seat 0, with what that seat does not know."""

    view: Any
    table: Any
    log: Array
    """The table after each deal of the match, as it was played out."""


def find(seating: Seating, kind: int, seed: int, number: int) -> Found:
    (tables, views), log = seating.new_table(), blank(Table, DEALS)
    rows = blank(MatchRow, 1), blank(DealRow, 0)
    _FIND.at(tables, views, seating, seed, kind, seed, number, rows, log)
    return Found(views[0], tables[0], log)


class Worlds:
    """`known` and `hidden` are arrays of one record. Every call works on copies of its own."""

    def __init__(self, seating: Seating, known: Array, hidden: Array, trumps: int) -> None:
        self._seating, self._hidden = seating, hidden
        self._tables, self._views = seating.new_table()
        self._past = blank(View, 1 + int(known["played"][0]).bit_count())
        _RETRACE.at(self._tables, self._views, seating, 0, known, self._past)
        self._tables["trumps"] = trumps  # to name the cards, should a strategy fail

    def _run(self, kernel: SeatedKernel, seed: int, *arguments: Any) -> Any:
        tables, views, past = map(copied, (self._tables, self._views, self._past))
        return kernel.at(tables, views, self._seating, seed, past, *arguments)

    @cached_property
    def _weighed(self) -> tuple[Array, tuple[float, float]]:
        splits = int(self._hidden["splits"][0])
        weights = np.empty((2, splits if splits <= MOST_LISTED else _PILOT_SPLITS))
        ceilings = self._run(_WEIGH, 0, self._hidden, weights)
        return weights[worlds.USUAL], ceilings

    def usual(self, seed: int) -> int:
        return self._run(_USUAL_MOVE, seed, seed)

    def draw(self, seed: int, first: int, count: int) -> Array:
        """By world, each seat's hand and then the cards laid aside."""
        drawn = np.empty((count, SEATS + 1), np.int64)
        self._run(_DRAW, seed, self._hidden, *self._weighed, seed, first, drawn)
        return drawn

    def roll_out(self, moves: Sequence[int], seed: int, first: int, count: int) -> Array:
        """By world and move, an outcome of `simcore.rinjonas.advice.rollouts`."""
        outcomes = np.zeros((count, len(moves), rollouts.FIRST_STEP + len(rollouts.STEPS)))
        spare = blank(Table, _SPARE_TABLES), blank(View, SEATS), blank(MatchRow, 1)
        drawn, made = self.draw(seed, first, count), np.array(moves, np.int64)
        self._run(_ROLL_OUT, seed, drawn, made, seed, first, spare, outcomes)
        return outcomes
