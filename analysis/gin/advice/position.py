"""A Gin decision, as advice needs it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from analysis.advice.calling import SeatedKernel
from analysis.advice.position import Measure, Position
from analysis.display import Block
from analysis.errors import InputError, quoted
from analysis.gin.advice import columns
from analysis.gin.advice.opponents import PAST_HANDS, past_of, sampler_for
from analysis.gin.positions.situation import Situation
from analysis.playing.seating import Seating
from analysis.positions.knowledge import Knowledge, Moment, Move
from analysis.strategies.strategy import Strategy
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
_HAND_POINTS = Measure(
    "hand_points", "points", 20, unit="points in the hand", precision=0.5, caveat=_BONUSES
)
_MATCH = (
    Measure(
        "points", "margin", 150, unit="points of the final margin", precision=4, caveat=_LATER_HANDS
    ),
    Measure(
        "win_rate",
        "wins match",
        0.1,
        chance=True,
        unit="in matches won",
        precision=0.005,
        caveat=_LATER_HANDS,
    ),
)
_CHANCES = (
    Measure("hand_won", "wins hand", 0.5, chance=True),
    Measure("undercut", "is undercut", 0.3, chance=True),
    Measure("gin", "goes gin", 0.4, chance=True),
    Measure("undercutting", "undercuts them", 0.2, chance=True),
    Measure("their_gin", "they go gin", 0.4, chance=True),
)
_MEASURES = {
    _HAND_POINTS.name: (_HAND_POINTS, *_CHANCES),
    **{each.name: (each, other, _HAND_POINTS, *_CHANCES) for each, other in (_MATCH, _MATCH[::-1])},
}
_PLACES = {
    metric: np.array([rollouts.RESULTS.index(each.name) for each in measures])
    for metric, measures in _MEASURES.items()
}


class Encounter(NamedTuple):
    """A decision from simulated play, with the truth that its seat could not see."""

    moment: Moment
    table: Any
    views: Array
    end: Any
    """The table when that hand was over."""


def encounter(seating: Seating, kind: str, seed: int, number: int) -> Encounter:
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
    knowledge = Knowledge(seating.rules, views[0], decision, NAMES, scored=True)
    move = (answer, knocks) if decision == DISCARD else (answer,)
    moment = Moment(int(table["number"]), int(table["passes"] + table["turns"]), knowledge, move)
    return Encounter(moment, table, views, tables[1])


class GinPosition(Position):
    KINDS: ClassVar = {
        "upcard": "Take the first upcard, or pass.",
        "draw": "Take the upcard, or draw from the stock.",
        "discard": "Which card to discard, with or without a knock.",
        "knock": "Knock or play on, after a discard that allows it.",
    }
    METRICS: ClassVar = {name: measures[0] for name, measures in _MEASURES.items()}
    HOLDERS = ("opponent",)

    def __init__(self, knowledge: Knowledge, metric: str) -> None:
        super().__init__(knowledge, metric)
        self._seen = alone(knowledge.view)
        self._situation = Situation(self._seen[0], knowledge.decision)
        self._samplers: dict[Strategy, Array] = {}

    @classmethod
    def find(cls, seating: Seating, kind: str, seed: int, number: int) -> Moment:
        return encounter(seating, kind, seed, number).moment

    @cached_property
    def moves(self) -> Sequence[Move]:
        return self._situation.moves()

    @property
    def measures(self) -> Sequence[Measure]:
        return _MEASURES[self.metric]

    @property
    def _for_the_match(self) -> bool:
        return self.metric != _HAND_POINTS.name

    def listed(self, move: Move) -> Move:
        return self._situation.listed(move)

    def usual(self, seating: Seating, seed: int) -> Move:
        decision = self.knowledge.decision
        move = _USUAL(seating, seed, blank(View, SEATS), self._seen, decision, seed)
        return self.listed(move) if decision == DISCARD else move[:1]

    def _sampler(self, seating: Seating) -> Array:
        """A copy, since it holds a call's random stream."""
        opponent = seating.players[1 - self._situation.seat]
        if opponent not in self._samplers:
            self._samplers[opponent] = sampler_for(self._seen, opponent)
        return copied(self._samplers[opponent])

    def roll_out(
        self, seating: Seating, moves: Sequence[Move], seed: int, first: int, count: int
    ) -> Array:
        spares = blank(Table, rollouts.SPARE_TABLES), blank(View, rollouts.SPARE_VIEWS)
        worlds = (self._seen, self.knowledge.decision, seed, first, self._sampler(seating))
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

    def label(self, move: Move) -> str:
        return self._situation.label(move)

    def facts(self, move: Move) -> dict[str, Any]:
        return self._situation.facts(move)

    @cached_property
    def _columns(self) -> dict[str, Any]:
        return columns.of_position(self._situation)

    def columns(self, move: Move) -> dict[str, Any]:
        return self._columns | columns.of_move(self._situation, move)

    def to_dict(self) -> dict[str, Any]:
        return self._situation.to_dict(self.knowledge.scored)

    def blocks(self) -> Iterator[Block]:
        yield self._situation.lines(self.knowledge.scored)
