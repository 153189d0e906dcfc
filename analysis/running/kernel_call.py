"""Calling a kernel that seats the players, from Python, in a few microseconds."""

from typing import Any

import numba
from numba import types

from analysis.running.seating import Seating
from simcore.decisions import DecisionType
from simcore.records import Array


class SeatedKernel:
    """A kernel of `(tables, views, players, ...)`, where `tables[0]` is a newly set table.

    One cached copy runs any strategy. The other arguments must have the same types in every call,
    since only the first call looks at them.
    """

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        self._compiled: Any = None

    @property
    def is_missing_from_cache(self) -> bool:
        return self._kernel.is_missing_from_cache

    def __call__(self, seating: Seating, seed: int, *arguments: Any) -> Any:
        """The seed is only for the message, should a strategy fail."""
        return self.at(*seating.new_table(), seating, seed, *arguments)

    def at(self, tables: Array, views: Array, seating: Seating, seed: int, *arguments: Any) -> Any:
        """Run at a table of the caller's, which the kernel may change."""
        players = seating.decisions
        if self._compiled is None:
            engine = seating.game.engine
            player = types.UniTuple(DecisionType(engine.decision_signature), len(engine.decisions))
            seated = numba.typeof(tables), numba.typeof(views), types.UniTuple(player, engine.seats)
            self._compiled = self._kernel.compile((*seated, *map(numba.typeof, arguments)))
        try:
            return self._compiled(tables, views, players, *arguments)
        except Exception as error:
            raise seating.failure(error, tables[0], seed) from None
