"""For learning agents: numbered actions, and a view as numbers, which never sees the table."""

from typing import Annotated

import numpy as np

from simcore.bits import NO_CARD, bit, holds
from simcore.cards import DECK, PACK
from simcore.episodes import Number, Progress, advancing, mark, mark_actions, place_in, places_in
from simcore.gin.match import ORDER
from simcore.gin.rows import MatchRow
from simcore.gin.rules import DECK_SIZE, MAX_COLUMNS, SEATS
from simcore.gin.table import Table
from simcore.gin.view import DECISIONS, DISCARD, TAKE, View
from simcore.jit import kernel, kernel_apart
from simcore.records import Array, Record, layout

LEAVE_UPCARD, TAKE_UPCARD, PLAY_ON, KNOCK, ACTIONS = range(DECK_SIZE, DECK_SIZE + 5)
"""The actions before these discard a card."""

Cards = Annotated[Array, np.float32, (DECK_SIZE,)]


class Episode(Progress):
    row: MatchRow


class Observation(Record):
    """The manual is made from the comments."""

    decision: Annotated[Array, np.float32, (len(DECISIONS),)]  # A 1 for take, discard or knock.
    hand: Cards  # My cards.
    drawn: Cards  # The card that I last drew or took in this hand.
    upcard: Cards  # The top of the pile; none just after it was taken.
    pile: Cards  # The cards in the pile.
    my_known: Cards  # Those that I took from the pile and hold.
    my_discards: Cards  # All that I discarded.
    their_known: Cards  # Those that the opponent took and holds.
    their_discards: Cards  # All that the opponent discarded.
    their_passes: Cards  # Upcards that the opponent left.
    discarded_in: Cards  # The turn of each card's last discard, from 1 and counting both; else 0.
    dealer: Number  # 1 if I dealt.
    deadwood: Number  # Of my ten cards, without one just drawn.
    stock: Number  # Cards left in it.
    turns: Number  # Turns finished by both players.
    knock_limit: Number  # In this hand.
    multiplier: Number  # 2 if this hand counts double, else 1.
    wins: Annotated[Array, np.float32, (SEATS,)]  # Hands won, by me and by the opponent.
    sheet: Annotated[Array, np.float32, (MAX_COLUMNS, 2, SEATS)]  # By column: totals, then entries.


_LAYOUT = layout(Observation)


@kernel
def legal_actions(view: View, decision: int, begun: int) -> int:
    """As bits. No answer of Gin takes two actions, so none is ever `begun`."""
    if decision < 0:
        return 0
    if decision != DISCARD:
        return 0b11 << (LEAVE_UPCARD if decision == TAKE else PLAY_ON)
    return places_in(DECK, view.legal)


@kernel
def answer_of(view: View, decision: int, begun: int, action: int) -> tuple[int, bool]:
    """The answer that a legal action gives, and whether it is whole."""
    if decision == DISCARD:
        return PACK[action], True
    return int(action == (TAKE_UPCARD if decision == TAKE else KNOCK)), True


@kernel
def _note_discards(view: View, seen: Observation) -> None:
    for turn in range(view.turns):
        seen.discarded_in[place_in(DECK, view.threw[turn])] = turn + 1
    # A turn is counted only once its player has not knocked.
    is_new = view.turns == 0 or view.threw[view.turns - 1] != view.upcard
    if is_new and holds(view.my_discards | view.their_discards, view.upcard):
        seen.discarded_in[place_in(DECK, view.upcard)] = view.turns + 1


@kernel
def _note_sheet(view: View, seen: Observation) -> None:
    for player in range(SEATS):
        seat = view.seat ^ player
        seen.wins[player] = view.sheet.wins[seat]
        for column in range(view.rules.columns):
            seen.sheet[column, 0, player] = view.sheet.totals[seat, column]
            seen.sheet[column, 1, player] = view.sheet.entries[seat, column]


@kernel_apart
def observe(own: Array, decision: int, begun: int, numbers: Array, mask: Array) -> None:
    """Fill zeros with an observation and its mask. The decision of a seat that waits is -1.

    The view comes as an array of one, since numba takes microseconds to unbox a large record.
    """
    view = own[0]
    seen = numbers.view(_LAYOUT)[0]
    mark_actions(mask, legal_actions(view, decision, begun))
    if decision >= 0:
        seen.decision[decision] = 1
    pile = view.pile & ~view.their_known  # a waiting seat's pile still has a card just taken
    mark(DECK, seen.hand, view.hand)
    mark(DECK, seen.drawn, 0 if view.drawn == NO_CARD else bit(view.drawn))
    mark(DECK, seen.upcard, bit(view.upcard) if holds(pile, view.upcard) else 0)
    mark(DECK, seen.pile, pile)
    mark(DECK, seen.my_known, view.my_known)
    mark(DECK, seen.my_discards, view.my_discards)
    mark(DECK, seen.their_known, view.their_known)
    mark(DECK, seen.their_discards, view.their_discards)
    mark(DECK, seen.their_passes, view.their_passes)
    _note_discards(view, seen)
    seen.dealer[0], seen.deadwood[0] = view.dealer == view.seat, view.deadwood
    seen.stock[0], seen.turns[0] = view.stock, view.turns
    seen.knock_limit[0], seen.multiplier[0] = view.knock_limit, view.multiplier
    _note_sheet(view, seen)


@kernel
def _show_all(_table: Table, _views: Array) -> None:
    """Each move tells both seats at once."""


advance = advancing(ORDER, answer_of, legal_actions, _show_all)
