"""Gin's side of `env`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from analysis.agents.observations import Coding
from analysis.gin.model.position import GinPosition
from analysis.model.position import Position
from analysis.model.rules import Rules
from analysis.running.kernel_call import SeatedKernel
from simcore.cards import NAMES
from simcore.gin.environment import ACTIONS, Episode, Observation, advance, answer_of, observe
from simcore.gin.rules import MAX_COLUMNS, SEATS, STOCK_SIZE
from simcore.gin.sheet import settled_total
from simcore.gin.view import DISCARD, View
from simcore.records import Array

_MOST_DEADWOOD = 98


class GinCoding(Coding):
    view, observation, episode = View, Observation, Episode
    actions = ACTIONS
    advance = SeatedKernel(advance)
    answer_of, fill = staticmethod(answer_of), staticmethod(observe)

    def size(self, rules: Any) -> int:
        """The sheet comes last, and ends with its last column."""
        return self.whole_size - 2 * SEATS * (MAX_COLUMNS - int(rules["columns"]))

    def highest(self, rules: Rules) -> Mapping[str, Any]:
        values: Mapping[str, Any] = rules.values
        bonus = max(values[key] for key in ("gin_bonus", "big_gin_bonus", "undercut_bonus"))
        total, hands = values["target"] + 2 * (bonus + _MOST_DEADWOOD), values["max_hands"]
        return {
            **dict.fromkeys(("discarded_in", "turns"), values["max_turns"] + 1),
            "deadwood": _MOST_DEADWOOD,
            "stock": STOCK_SIZE,
            "knock_limit": rules.game.rule_fields["knock_limit"].high,
            "multiplier": 2,
            "wins": hands,
            "sheet": [[total], [hands]],
        }

    def standing(self, rules: Rules, tables: Array, row: Any) -> Array:
        """The margin on the sheet, with the bonuses of closed columns."""
        sheet, packed = tables[0]["sheet"], tables[0]["rules"]
        totals = np.array([settled_total(sheet, packed, seat) for seat in range(SEATS)], float)
        return totals - totals[::-1]

    def position(self, rules: Rules, table: Any, view: Any, decision: int) -> Position:
        return GinPosition(rules, view, decision, NAMES, scored=True)

    def label(self, position: Position, action: int) -> str:
        answer, _ = answer_of(position.view, position.decision, 0, action)
        return position.label((answer, 0) if position.decision == DISCARD else (answer,))

    def is_cut_short(self, row: Any) -> bool:
        return not row["finished"]
