"""Gin's `check`: stepping through a hand, and exchanging the cards that a seat has not seen."""

from collections.abc import Sequence
from random import Random
from typing import Any

from analysis.strategies.redealing import Course, Step
from simcore.cards import members
from simcore.gin.advice.steps import make
from simcore.gin.play import may_knock, must_draw_from_stock
from simcore.gin.table import DISCARDING, DRAWING, KNOCKING, UPCARD_PLACE, deal
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.records import Array


class GinCourse(Course):
    TRIAL_RULES = (
        "hollywood:max_hands=40",
        "eaai:max_hands=40",
        "oklahoma:spade_doubles=true,last_discard_knock=true,max_hands=40",
        "modern:columns=5,strict_count=true,equal_deadwood=tie,max_hands=40",
    )
    ENDING = ("hands", "pile", "turns", "outcome", "points")

    def begin(self, logged: Any) -> None:
        # A hand is logged before it is entered on the sheet.
        self.table["sheet"] = self.views["sheet"] = logged["sheet"]
        deal(self.table, self.views)

    def pending(self) -> tuple[int, bool] | None:
        phase = self.table["phase"]
        if phase == DRAWING:
            return TAKE, not must_draw_from_stock(self.table)
        if phase == DISCARDING:
            return DISCARD, True
        return (KNOCK_NOW, may_knock(self.table)) if phase == KNOCKING else None

    def make(self, move: int) -> None:
        make(self.table, self.views, move)

    def exchange(self, steps: Sequence[Step], seat: int, rng: Random) -> tuple[Array, list[int]]:
        deck = self.table["deck"].copy()
        # Whatever the seat has held, it either still holds or has discarded.
        seen = {deck[UPCARD_PLACE], *members(self.table["hands"][seat])}
        seen |= {step.move for step in steps if step.decision == DISCARD}
        hidden = [place for place, card in enumerate(deck) if card not in seen]
        deck[hidden] = deck[rng.sample(hidden, len(hidden))]
        return deck, [step.move for step in steps]
