"""The decisions of a record as arrays, and how well a strategy foretells them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.reading.records.referee import Stop
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.answers import answer_each
from simcore.records import Array, layout
from simcore.stepper import Stepper

UNSEEN = -1


class Decision(NamedTuple):
    view: Any
    kind: int
    answer: int
    """Or UNSEEN."""
    options: int
    deal: int
    is_known: bool
    """Whether the view has the seat's true cards."""


def decisions_at(stepper: Stepper, stop: Stop, deal: int) -> Iterator[Decision]:
    """One for each part of the move. The stepper stays where it is."""
    ahead = stepper.copy()
    for part, answer in enumerate(() if stop.pending else stop.move or (UNSEEN,)):
        if part and stop.move:
            ahead.make(stop.move[part - 1])
        kind, options = ahead.decision or 0, len(ahead.answers())
        yield Decision(ahead.seen(), kind, answer, options, deal, stop.known)


@cache
def _asking(_game: Game) -> SeatedKernel:
    return SeatedKernel(answer_each)


@dataclass(frozen=True)
class Decisions:
    """A column for each field of a `Decision`."""

    rules: Rules
    views: Array
    kinds: Array
    answers: Array
    options: Array
    deals: Array
    known: Array

    @classmethod
    def of(cls, rules: Rules, rows: Sequence[Decision]) -> Self:
        packed = bytearray().join(each.view.tobytes() for each in rows)
        numbers = np.array([each[1:] for each in rows], np.int64).reshape(-1, 5).T.copy()
        kinds, answers, options, deals, known = numbers
        views = np.frombuffer(packed, layout(rules.game.engine.view))
        return cls(rules, views, kinds, answers, options, deals, known > 0)

    def answers_of(self, strategy: Strategy, wanted: Array | None = None) -> Array:
        """UNSEEN where there is no choice, or none is `wanted`."""
        places = np.flatnonzero((self.options > 1) & (True if wanted is None else wanted))
        game, answers = self.rules.game, np.full_like(self.answers, UNSEEN)
        seating = Seating(self.rules, (strategy,) * game.seats)
        _asking(game)(seating, 0, self.views, self.kinds, places, answers)
        return answers

    def log_chances(self, answers: Array, odd: float) -> Array:
        """Of the moves made, if a share of them is any legal one and the rest are these answers."""
        chances = odd / self.options + (1 - odd) * (answers == self.answers)
        return np.where((self.options > 1) & (self.answers != UNSEEN), np.log(chances), 0)


def without_slips(strategy: Strategy) -> Strategy:
    return strategy.with_values({"slips": 0.0}) if strategy.slips else strategy
