"""The worlds that fit a Gin position, and rollouts in them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from analysis.advice.worlds import Worlds
from analysis.errors import InputError, quoted
from analysis.gin.advice import columns
from analysis.gin.advice.opponents import PAST_HANDS, past_of, sampler_for
from analysis.gin.model.position import GinPosition
from analysis.model.metric import Metric
from analysis.model.position import Move, PlayedMove
from analysis.model.strategy import Strategy
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.cards import NAMES
from simcore.gin.advice import finding, rollouts
from simcore.gin.rows import MatchRow
from simcore.gin.rules import SEATS
from simcore.gin.table import Table
from simcore.gin.view import DISCARD, View
from simcore.records import Array, alone, blank, copied

_ROLL_OUT, _USUAL, _FIND = map(SeatedKernel, (rollouts.roll_out, rollouts.usual_move, finding.find))
_NO_LATER_HANDS = blank(rollouts.PastHand, 0).reshape(SEATS, 0)

_BONUSES = "The hand's points leave out what a win earns on the sheet; --metric points counts that."
_LATER_HANDS = (
    f"Later hands are drawn from {PAST_HANDS:,} that these strategies played, which can shift the "
    "match figures of all moves alike, by more than their intervals."
)
_HAND_POINTS = Metric(
    "hand_points", "points", 20, unit="points in the hand", precision=0.5, caveat=_BONUSES
)
_MATCH = (
    Metric(
        "points", "margin", 150, unit="points of the final margin", precision=4, caveat=_LATER_HANDS
    ),
    Metric(
        "win_rate",
        "wins match",
        0.1,
        is_rate=True,
        unit="in matches won",
        precision=0.005,
        caveat=_LATER_HANDS,
    ),
)
_CHANCES = (
    Metric("hand_won", "wins hand", 0.5, is_rate=True),
    Metric("undercut", "is undercut", 0.3, is_rate=True),
    Metric("gin", "goes gin", 0.4, is_rate=True),
    Metric("undercutting", "undercuts them", 0.2, is_rate=True),
    Metric("their_gin", "they go gin", 0.4, is_rate=True),
)
_METRICS = {
    _HAND_POINTS.name: (_HAND_POINTS, *_CHANCES),
    **{each.name: (each, other, _HAND_POINTS, *_CHANCES) for each, other in (_MATCH, _MATCH[::-1])},
}
_PLACES = {
    metric: np.array([rollouts.RESULTS.index(each.name) for each in metrics])
    for metric, metrics in _METRICS.items()
}


class Found(NamedTuple):
    """A decision from simulated play, with the truth that its seat could not see."""

    made: PlayedMove
    table: Any
    views: Array
    end: Any
    """The table when that hand was over."""


def find(seating: Seating, kind: str, seed: int, number: int) -> Found:
    tables, views, past = blank(Table, 2), blank(View, SEATS), past_of(seating).hands
    place = finding.KINDS.index(kind)
    found, answer, knocks = _FIND(seating, seed, tables, views, past, place, seed, number)
    if not found:
        raise InputError(
            f"{quoted(seating.players[0].name)} met no {kind} decision in "
            f"{finding.MOST_HANDS:,} hands under {quoted(seating.rules.name)} rules"
        )
    table = tables[0]
    decision = int(table["phase"])
    position = GinPosition(seating.rules, views[0], decision, NAMES, scored=True)
    move = (answer, knocks) if decision == DISCARD else (answer,)
    made = PlayedMove(int(table["number"]), int(table["passes"] + table["turns"]), position, move)
    return Found(made, table, views, tables[1])


class GinWorlds(Worlds):
    KINDS: ClassVar = {
        "upcard": "Take the first upcard, or pass.",
        "draw": "Take the upcard, or draw from the stock.",
        "discard": "Which card to discard, with or without a knock.",
        "knock": "Knock or play on, after a discard that allows it.",
    }
    METRICS: ClassVar = {name: metrics[0] for name, metrics in _METRICS.items()}
    HOLDERS = ("opponent",)

    position: GinPosition

    def __init__(self, position: GinPosition, metric: str) -> None:
        super().__init__(position, metric)
        self._seen = alone(position.view)
        self._samplers: dict[Strategy, Array] = {}

    @classmethod
    def find(cls, seating: Seating, kind: str, seed: int, number: int) -> PlayedMove:
        return find(seating, kind, seed, number).made

    @property
    def metrics(self) -> Sequence[Metric]:
        return _METRICS[self.metric]

    @property
    def _for_the_match(self) -> bool:
        return self.metric != _HAND_POINTS.name

    def usual(self, seating: Seating, seed: int) -> Move:
        decision = self.position.decision
        move = _USUAL(seating, seed, blank(View, SEATS), self._seen, decision, seed)
        return self.position.listed(move) if decision == DISCARD else move[:1]

    def _sampler(self, seating: Seating) -> Array:
        """A copy, since it holds a call's random stream."""
        opponent = seating.players[1 - self.position.seat]
        if opponent not in self._samplers:
            self._samplers[opponent] = sampler_for(self._seen, opponent)
        return copied(self._samplers[opponent])

    def roll_out(
        self, seating: Seating, moves: Sequence[Move], seed: int, first: int, count: int
    ) -> Array:
        spares = blank(Table, rollouts.SPARE_TABLES), blank(View, rollouts.SPARE_VIEWS)
        worlds = (self._seen, self.position.decision, seed, first, self._sampler(seating))
        later = past_of(seating).by_dealer if self._for_the_match else _NO_LATER_HANDS
        results = np.zeros((count, len(moves), len(rollouts.RESULTS)))
        if results.size:
            tried = np.array(moves, np.int64)
            _ROLL_OUT(seating, seed, *spares, *worlds, tried, later, blank(MatchRow, 1), results)
        return results[..., _PLACES[self.metric]]

    def holdings(self, seating: Seating, seed: int, first: int, count: int) -> Array:
        hands = np.empty(count, np.int64)
        rollouts.hold(self._sampler(seating), seed, first, hands)
        return hands[:, None]

    @cached_property
    def _columns(self) -> dict[str, Any]:
        return columns.of_position(self.position)

    def columns(self, move: Move) -> dict[str, Any]:
        return self._columns | columns.of_move(self.position, move)
