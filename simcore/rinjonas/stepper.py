"""A deal of Rinjonas one decision at a time. The kernels serve compiled callers too."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from simcore.bits import holds
from simcore.cards import members
from simcore.engine import IllegalMove, Players
from simcore.hints import at_seat
from simcore.jit import kernel, kernel_apart
from simcore.records import Array, blank
from simcore.rinjonas.pack import PACK, TENS
from simcore.rinjonas.rules import DEALS, LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.table import Table, deal, lay_aside, play_card, score_deal, show_turn
from simcore.rinjonas.tricks import discardable, legal_cards, may_lay_aside
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD, View, left_of
from simcore.stepper import Stepper

_OVER = -1


@kernel
def pending(table: Table) -> int:
    if table.trick == TRICKS:
        return _OVER
    # Not told by `aside`, which stays empty where the two cards are unknown.
    if not table.played and table.seat == table.dealer:
        return LAY_ASIDE
    return FOLLOW if table.position else LEAD


@kernel
def _legal(table: Table) -> int:
    hand = table.hands[table.seat]
    return discardable(hand) if pending(table) == LAY_ASIDE else legal_cards(hand, table.led)


@kernel
def show(table: Table, view: View) -> None:
    """Tell the seat whose move it is what it has to decide."""
    show_turn(table, view, _legal(table))


@kernel
def _check(table: Table, move: int) -> None:
    table.move = move
    if pending(table) == LAY_ASIDE:
        legal = may_lay_aside(table.rules, table.hands[table.seat], move)
    else:
        legal = holds(_legal(table), move)
    if not legal:
        raise IllegalMove


@kernel_apart
def make(table: Table, views: Array, move: int) -> None:
    _check(table, move)
    if pending(table) == LAY_ASIDE:
        lay_aside(table, views[table.seat], move)
    else:
        play_card(table, views, move)


@kernel_apart
def ask(table: Table, view: View, players: Players) -> int:
    """The move of the strategy whose turn it is, checked but not made."""
    show(table, view)
    _check(table, at_seat(players, table.seat)[pending(table)](view))
    return table.move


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

    @property
    def decision(self) -> int | None:
        decision = pending(self.table)
        return None if decision == _OVER else decision

    @property
    def match_is_over(self) -> bool:
        return bool(self.table["number"] == DEALS)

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
        table = self.table
        if self.decision is None:
            raise IllegalMove
        make(table, self.views, answer)
        if self.decision is not None:
            self._show()
            return
        table["aside"] = self.view["deck"] & ~table["played"]
        table["dealt"][table["dealer"]] |= table["aside"]
        score_deal(table)

    def lay_aside_unseen(self, known: int, kept: int) -> None:
        """Of the dealer's cards, fewer than two are `known` to go, and only some to be `kept`."""
        self.table["hands"][self.seat] &= known | kept
        lay_aside(self.table, self.view, known)
        self._show()

    def pass_the_deal(self) -> None:
        table = self.table
        table["number"], table["dealer"] = table["number"] + 1, left_of(table["dealer"])

    def _show(self) -> None:
        show(self.table, self.view)
