"""A deal of Rinjonas one decision at a time."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from simcore.cards import members
from simcore.engine import IllegalMove
from simcore.jit import kernel
from simcore.records import Array, blank
from simcore.rinjonas.match import ORDER
from simcore.rinjonas.pack import PACK, TENS
from simcore.rinjonas.play import make, show
from simcore.rinjonas.rules import LAID_ASIDE, SEATS
from simcore.rinjonas.table import Table, deal, lay_aside, play_card
from simcore.rinjonas.tricks import may_lay_aside
from simcore.rinjonas.view import LAY_ASIDE, View
from simcore.stepper import Stepper


@kernel
def _note_seats(tables: Array, views: Array, dealer: int, plays: Array, seats: Array) -> None:
    table = tables[0]
    table.dealer = dealer
    lay_aside(table, views[dealer], 0)
    seats[0] = table.seat
    for play in range(len(plays)):
        play_card(table, views, plays[play])
        seats[play + 1] = table.seat


def order_of_play(plays: Sequence[int], dealer: int) -> list[int]:
    """Who played each card, and then who plays next, whatever the hands were."""
    seats = np.empty(len(plays) + 1, np.int64)
    _note_seats(blank(Table, 1), blank(View, SEATS), dealer, np.array(plays, np.int64), seats)
    return seats.tolist()


def legal_answers(view: Any, decision: int) -> list[int]:
    cards = members(view["legal"])[::-1]
    if decision != LAY_ASIDE:
        return cards
    pairs = (1 << one | 1 << other for one, other in combinations(cards, LAID_ASIDE))
    return [two for two in pairs if two & ~TENS or may_lay_aside(view["rules"], view["hand"], two)]


class RinjonasStepper(Stepper):
    """Where the teller never saw a card, the hands lack it.

    That is enough to find a revoke, and no view depends on the rest.
    """

    order = ORDER

    def deal(self, dealer: int, deck: Sequence[int]) -> None:
        self.table["dealer"], self.table["deck"] = dealer, deck
        deal(self.table, self.views)
        self._show()

    def deal_known(self, dealer: int, turned: int, hands: Sequence[int]) -> None:
        """`turned` is a printed card, and `hands` has the cards that each is known to get."""
        self.deal(dealer, np.roll(PACK, -turned).tolist())
        self.table["hands"] = self.table["dealt"] = hands
        self._show()

    def answers(self) -> list[int]:
        return [] if self.decision is None else legal_answers(self.view, self.decision)

    def make(self, answer: int) -> None:
        if self.decision is None:
            raise IllegalMove
        make(self.table, self.views, answer)
        if self.decision is not None:
            self._show()

    def lay_aside_unseen(self, known: int, kept: int) -> None:
        """Of the dealer's cards, fewer than two are `known` to go, and only some to be `kept`."""
        self.table["hands"][self.seat] &= known | kept
        lay_aside(self.table, self.view, known)
        self._show()

    def _show(self) -> None:
        show(self.table, self.view)
