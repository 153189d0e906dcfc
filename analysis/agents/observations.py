"""A game's side of `env` and `as_strategy`: its views as numbers, and its numbered actions."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numba
import numpy as np

from analysis.errors import InputError, quoted
from analysis.model.game import Side
from analysis.model.position import Position
from analysis.model.rules import Rules
from analysis.running.kernel_call import SeatedKernel
from simcore.cards import members
from simcore.records import Array, Record, blank, layout

Observation: TypeAlias = dict[str, Array]
WAITING = -1
"""The decision of a seat whose move it is not."""
_BYTES = np.float32().itemsize


def read_action(given: Any, legal: int) -> int:
    """`legal` has a bit for each action."""
    try:
        action = operator.index(given)
    except TypeError:
        raise InputError(f"an action is a whole number, not {quoted(given)}") from None
    if action < 0 or not legal >> action & 1:
        raise InputError(f"action {quoted(action)} is illegal here; the mask has {members(legal)}")
    return action


class Coding(ABC):
    """The kernels are those of the game's `environment` folder in the core."""

    view: type[Record]
    observation: type[Record]
    episode: type[Record]
    actions: int
    advance: SeatedKernel
    answer_of: Any
    fill: Any

    def size(self, rules: Any) -> int:
        """Of an observation, under rules that are packed or not."""
        return self.whole_size

    @abstractmethod
    def highest(self, rules: Rules) -> Mapping[str, Any]:
        """For each field of an observation that can be more than 1."""

    @abstractmethod
    def standing(self, rules: Rules, tables: Array, row: Any) -> Array:
        """By seat, what the deals that are over are worth. After the last, that is the stake."""

    @abstractmethod
    def position(self, rules: Rules, table: Any, view: Any, decision: int) -> Position: ...

    @abstractmethod
    def label(self, position: Position, action: int) -> str: ...

    def is_cut_short(self, row: Any) -> bool:
        return False

    def fields(self, rules: Rules) -> dict[str, slice]:
        places: Mapping[str, Any] = layout(self.observation).fields or {}
        starts = {name: place[1] // _BYTES for name, place in places.items()}
        stops = [*list(starts.values())[1:], self.size(rules)]
        return dict(zip(starts, map(slice, starts.values(), stops), strict=True))

    def bounds(self, rules: Rules, size: int) -> Array:
        highs = blank(self.observation, 1)
        highs.view(np.float32)[:] = 1
        for name, high in self.highest(rules).items():
            highs[name] = high
        return highs.view(np.float32)[:size]

    @cached_property
    def whole_size(self) -> int:
        """With room for any rules."""
        return layout(self.observation).itemsize // _BYTES

    @cached_property
    def compiled(self) -> Any:
        """`fill`, which if called in this way is spared a look at the types in every call."""
        view = numba.from_dtype(layout(self.view))
        filled = numba.float32[::1], numba.int8[::1]
        return self.fill.compile((view[::1], numba.int64, numba.int64, *filled))

    def observe(self, view: Array, decision: int, begun: int, size: int) -> Observation:
        """The view is an array of one."""
        seen, mask = np.zeros(self.whole_size, np.float32), np.zeros(self.actions, np.int8)
        self.compiled(view, decision, begun, seen, mask)
        return {"observation": seen[:size], "action_mask": mask}


ENVIRONMENT = Side[Coding]("environment")
