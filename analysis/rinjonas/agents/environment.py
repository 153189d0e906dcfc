"""Rinjonas's side of `env`."""

from collections.abc import Mapping
from typing import Any

from analysis.agents.observations import Coding
from analysis.model.position import Position
from analysis.model.rules import Rules
from analysis.rinjonas.advice.trial_deals import later_of
from analysis.rinjonas.model.cards import naming
from analysis.rinjonas.model.position import RinjonasPosition
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import all_of
from simcore.records import Array, blank
from simcore.rinjonas.environment import (
    ACTIONS,
    Episode,
    Observation,
    advance,
    answer_of,
    expect_settlement,
    observe,
)
from simcore.rinjonas.rules import DEAL_POINTS, DEALS, TRICKS
from simcore.rinjonas.table import Table
from simcore.rinjonas.view import View

_BOTH_BOWERS = 24


class RinjonasCoding(Coding):
    view, observation, episode = View, Observation, Episode
    actions = ACTIONS
    advance = SeatedKernel(advance)
    answer_of, fill = staticmethod(answer_of), staticmethod(observe)

    def highest(self, rules: Rules) -> Mapping[str, Any]:
        return {
            **dict.fromkeys(("played_in", "tricks", "trick"), TRICKS),
            "points": DEAL_POINTS,
            "totals": (DEALS - 1) * DEAL_POINTS,
            "dashes": DEALS * TRICKS,
            "deal": DEALS - 1,
            "trick_points": _BOTH_BOWERS,
        }

    def standing(self, rules: Rules, tables: Array, row: Any) -> Array:
        """The fines so far, and the settlement to expect if `heuristic` played the other deals."""
        cents = (row["bower_fines"] + row["trickless_fines"]).astype(float)
        pool = later_of(all_of(rules, "heuristic"), 0).pool
        expect_settlement(tables, blank(Table, 1), pool, cents)
        return cents

    def position(self, rules: Rules, table: Any, view: Any, decision: int) -> Position:
        return RinjonasPosition(rules, view, decision, naming(table), scored=True)

    def label(self, position: Position, action: int) -> str:
        return position.label((answer_of(position.view, position.decision, 0, action)[0],))
