"""For learning agents: numbered actions, and a view as numbers, which never sees the table.

A card's place is its rank among the 32 of this deal, so the same place always has the same power.
"""

from typing import Annotated

import numpy as np

from simcore.bits import NO_CARD, bit, count, first, rest
from simcore.cards import SUITS
from simcore.episodes import Number, Progress, advancing, mark, mark_actions, place_in, places_in
from simcore.jit import kernel, kernel_apart
from simcore.records import Array, Record, layout
from simcore.rinjonas.later_deals import add_later_deals
from simcore.rinjonas.match import ORDER
from simcore.rinjonas.pack import suit_cards
from simcore.rinjonas.play import show
from simcore.rinjonas.rows import MatchRow
from simcore.rinjonas.rules import DECK_SIZE, SEATS
from simcore.rinjonas.settlement import HALVES, settlement
from simcore.rinjonas.table import Table, show_turn
from simcore.rinjonas.tricks import beating, partners
from simcore.rinjonas.view import DECISIONS, LAY_ASIDE, View, left_of

ACTIONS = DECK_SIZE
_SUITS = len(SUITS)
_ENDINGS = 256

Cards = Annotated[Array, np.float32, (DECK_SIZE,)]
ByPlayer = Annotated[Array, np.float32, (SEATS,)]


class Episode(Progress):
    row: MatchRow


class Observation(Record):
    """The manual is made from the comments."""

    decision: Annotated[Array, np.float32, (len(DECISIONS),)]  # 1 for lay aside, lead or follow.
    hand: Cards  # My cards.
    turned: Cards  # The turned card.
    aside: Cards  # What I have laid aside, if I dealt.
    trick_cards: Cards  # The cards in this trick.
    led: Cards  # Its first card.
    best: Cards  # The card that is winning it.
    played_by: Annotated[Array, np.float32, (SEATS, DECK_SIZE)]  # By player, in this deal.
    played_in: Cards  # The trick in which each card was played, from 1; else 0.
    voids: Annotated[Array, np.float32, (SEATS, _SUITS)]  # By player and suit, 1 if shown void.
    dealer: ByPlayer  # A 1 for the dealer.
    points: ByPlayer  # Taken in this deal's tricks.
    tricks: ByPlayer  # Taken in this deal.
    totals: ByPlayer  # Points of the earlier deals.
    dashes: ByPlayer  # In the match so far.
    deal: Number  # Its number, from 0.
    trick: Number  # Tricks finished.
    trick_points: Number  # Points lying in this trick.


_LAYOUT = layout(Observation)


@kernel
def _player(view: View, seat: int) -> int:
    """0 is this seat, 1 the one on its left."""
    return (seat + SEATS - view.seat) % SEATS


@kernel
def legal_actions(view: View, decision: int, begun: int) -> int:
    """As bits. The dealer lays two cards aside in two actions, and `begun` has the first."""
    if decision < 0:
        return 0
    cards = partners(view.rules, view.hand, first(begun)) if begun else view.legal
    return places_in(view.deck, cards)


@kernel
def answer_of(view: View, decision: int, begun: int, action: int) -> tuple[int, bool]:
    """The answer that a legal action gives, and whether it is whole."""
    cards = view.deck
    for _ in range(action):
        cards = rest(cards)
    if decision == LAY_ASIDE:
        return begun | bit(first(cards)), begun != 0
    return first(cards), True


@kernel
def _note_plays(view: View, seen: Observation) -> None:
    seat, winner, best = left_of(view.dealer), 0, NO_CARD
    for play in range(count(view.played)):
        card, position = view.plays[play], play % SEATS
        seen.played_by[_player(view, seat), place_in(view.deck, card)] = 1
        seen.played_in[place_in(view.deck, card)] = play // SEATS + 1
        if position == 0 or beating(bit(card), best):
            winner, best = seat, card
        seat = winner if position == SEATS - 1 else left_of(seat)


@kernel
def _note_players(view: View, seen: Observation) -> None:
    for seat in range(SEATS):
        player = _player(view, seat)
        seen.dealer[player] = seat == view.dealer
        seen.points[player], seen.tricks[player] = view.points[seat], view.tricks[seat]
        seen.totals[player], seen.dashes[player] = view.totals[seat], view.dashes[seat]
        for suit in range(_SUITS):
            seen.voids[player, suit] = view.voids[seat] & suit_cards(suit) != 0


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
    mark(view.deck, seen.hand, view.hand & ~begun)
    mark(view.deck, seen.turned, bit(view.turned))
    mark(view.deck, seen.aside, view.aside | begun)
    mark(view.deck, seen.trick_cards, view.trick_cards)
    if view.position:
        mark(view.deck, seen.led, bit(view.led))
        mark(view.deck, seen.best, bit(view.best))
    _note_plays(view, seen)
    _note_players(view, seen)
    seen.deal[0], seen.trick[0], seen.trick_points[0] = view.deal, view.trick, view.trick_points


@kernel
def _show_all(table: Table, views: Array) -> None:
    """The engine tells a seat of the trick only at its turn, but an agent may look at any time."""
    mover = table.seat
    for seat in range(SEATS):
        table.seat = seat
        show_turn(table, views[seat], 0)
    table.seat = mover
    show(table, views[mover])


@kernel_apart
def expect_settlement(tables: Array, spares: Array, pool: Array, cents: Array) -> None:
    """Add each seat's, as the deals that are over leave it, with the others from the pool."""
    table, ending = tables[0], spares[0]
    for _ in range(_ENDINGS):
        add_later_deals(ending, table, pool, table.number, table.dealer)
        for seat in range(SEATS):
            settled = settlement(table.rules, ending.totals, ending.dashes, seat)
            cents[seat] += settled / (HALVES * _ENDINGS)


advance = advancing(ORDER, answer_of, legal_actions, _show_all)
