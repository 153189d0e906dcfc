"""Gin's side of `check`: exchanging the cards that a seat has not seen."""

from collections.abc import Sequence
from random import Random
from typing import Any

from analysis.authoring.no_peeking import Redeal, Step
from simcore.cards import members
from simcore.gin.table import UPCARD_PLACE
from simcore.gin.view import DISCARD
from simcore.records import Array


class GinRedeal(Redeal):
    TRIAL_RULES = (
        "hollywood:max_hands=40",
        "eaai:max_hands=40",
        "oklahoma:spade_doubles=true,last_discard_knock=true,max_hands=40",
        "modern:columns=5,strict_count=true,equal_deadwood=tie,max_hands=40",
    )
    ENDING = ("hands", "pile", "turns", "outcome", "points")

    def restore_score(self, logged: Any) -> None:
        # A hand is logged before it is entered on the sheet.
        self.table["sheet"] = self.views["sheet"] = logged["sheet"]

    def exchange(self, steps: Sequence[Step], seat: int, rng: Random) -> tuple[Array, list[int]]:
        deck = self.table["deck"].copy()
        # Whatever the seat has held, it either still holds or has discarded.
        seen = {deck[UPCARD_PLACE], *members(self.table["hands"][seat])}
        seen |= {step.move for step in steps if step.decision == DISCARD}
        hidden = [place for place, card in enumerate(deck) if card not in seen]
        deck[hidden] = deck[rng.sample(hidden, len(hidden))]
        return deck, [step.move for step in steps]
