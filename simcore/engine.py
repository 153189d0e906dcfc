"""What both games' engines have in common, and how Python calls them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numba
import numpy as np
from numba import types

from simcore.decisions import DecisionType, prepare
from simcore.networks import Shape
from simcore.parameters import Parameter, Value
from simcore.records import Array, Record, blank, layout

Decision: TypeAlias = Callable[[Any], int]
Players: TypeAlias = Sequence[Sequence[Decision]]
"""By seat, then by kind of decision."""

WHOLE_WIN = 6
"""Wins are counted in sixths, so that shares of two or three are whole numbers."""
NOBODY = -1
MEMORY_WORDS = 16


class IllegalMove(Exception):
    """Raised by a kernel, which leaves the position and the move on the table."""


@dataclass(frozen=True)
class BuiltIn:
    """A strategy that ships with a game."""

    about: str
    decisions: tuple[Decision, ...]
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    shape: Shape | None = None
    """Of its network, if it plays by one."""


@dataclass(frozen=True)
class Engine:
    """One game's records and its kernel for whole matches."""

    seats: int
    decisions: tuple[str, ...]
    table: type[Record]
    view: type[Record]
    match_row: type[Record]
    deal_row: type[Record]
    play_matches: Any
    """A `match_loop`, whose start is an array of one table to go on from, or of none."""
    most_deals: Callable[[Mapping[str, Value]], int]

    @cached_property
    def decision_signature(self) -> Any:
        return types.int64(numba.from_dtype(layout(self.view)))

    def compile_decision(self, decision: Any) -> None:
        prepare(decision, self.decision_signature)

    @cached_property
    def compiled(self) -> Callable[..., tuple[int, int, int]]:
        """The kernel. Naming the decisions' type lets one cached copy run any strategy."""
        decision = DecisionType(self.decision_signature)
        players = types.UniTuple(types.UniTuple(decision, len(self.decisions)), self.seats)
        table, view, match_row, deal_row = (
            numba.from_dtype(layout(record))
            for record in (self.table, self.view, self.match_row, self.deal_row)
        )
        seed_and_first = (types.int64, types.int64)
        rows = (match_row[::1], deal_row[::1], table[::1], table[::1])
        return self.play_matches.compile((table, view[::1], players, *seed_and_first, *rows))

    def set_table(
        self, rules: Mapping[str, float], settings: Sequence[Sequence[float]]
    ) -> tuple[Any, Array]:
        """An empty table and its seats' views, with the rules and each seat's parameters."""
        table, views = blank(self.table, 1)[0], blank(self.view, self.seats)
        for name, value in rules.items():
            table["rules"][name] = value
        views["rules"] = table["rules"]
        for view, values in zip(views, settings, strict=True):
            view["settings"][: len(values)] = np.asarray(values)
        return table, views
