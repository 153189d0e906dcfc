"""Who judges a seat's cards: of several strategies, the one that plays most like its player."""

from collections.abc import Sequence

import numpy as np

from analysis.model.position import Move
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.running.seating import Seating
from simcore.stepper import Stepper

STYLES = ("master", "expert", "heuristic", "simple")


class Judges:
    """It is told a record's moves in order. Between equals, the first strategy judges."""

    def __init__(self, rules: Rules, strategies: Sequence[Strategy]) -> None:
        self._rules, self._strategies, seats = rules, strategies, rules.game.seats
        seatings = [Seating(rules, (each,) * seats) for each in strategies]
        self._seated = [(each.decisions, each.new_table()[1]["settings"]) for each in seatings]
        self._agreed = np.zeros((seats, len(strategies)), np.int64)

    def watch(self, stepper: Stepper, move: Move) -> None:
        """The stepper stands before the move, and stays there."""
        if len(self._strategies) == 1:
            return
        ahead, seat = stepper.copy(), stepper.seat
        for part, answer in enumerate(move):
            if part:
                ahead.make(move[part - 1])
            for place, (players, settings) in enumerate(self._seated):
                ahead.views["settings"] = settings
                self._agreed[seat, place] += ahead.ask(players) == answer

    def so_far(self) -> Seating:
        likest = self._agreed.argmax(axis=1)
        return Seating(self._rules, tuple(self._strategies[place] for place in likest))
