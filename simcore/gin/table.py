"""The whole truth of a position, and the moves that change it and tell each seat its share."""

from typing import Annotated

import numpy as np

from simcore.bits import NO_CARD, bit
from simcore.branchless import natural
from simcore.cards import SPADES, gather, suit_of
from simcore.engine import MEMORY_WORDS, NOBODY
from simcore.gin.melds import deadwood, value
from simcore.gin.rules import DECK_SIZE, HAND_SIZE, HISTORY, SEATS, STOCK_SIZE, TIE, UNDERCUT, Rules
from simcore.gin.sheet import Sheet
from simcore.gin.showdown import best_layoffs, score, spread
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE, View
from simcore.jit import kernel, kernel_apart
from simcore.order import OVER
from simcore.records import Array, Record

UPCARD_PLACE = SEATS * HAND_SIZE
DRAWING, DISCARDING, KNOCKING = TAKE, DISCARD, KNOCK_NOW
"""A phase is named for the decision that it waits for, or is OVER."""
ACE_VALUE = 1


class Table(Record):
    match: int
    number: int  # of the hand in its match
    dealer: int
    seat: int  # whose move it is
    phase: int
    move: int  # the last card that a strategy named, for the message if it is illegal
    passes: int  # of the first upcard
    turns: int
    stock: int  # cards left: the last so many of the deck
    pile: int
    upcard: int
    legal: int  # the cards that may be discarded
    knock_limit: int
    multiplier: int
    outcome: int
    knocker: int
    winner: int
    points: int
    sets: int
    runs: int
    layoffs: int
    rng: int
    hands: Annotated[Array, np.int64, (SEATS,)]
    deadwood: Annotated[Array, np.int64, (SEATS,)]
    deck: Annotated[Array, np.int8, (DECK_SIZE,)]  # seat 0, seat 1, the upcard, the stock
    drew: Annotated[Array, np.int8, (HISTORY,)]
    threw: Annotated[Array, np.int8, (HISTORY,)]
    from_pile: Annotated[Array, np.int8, (HISTORY,)]
    rules: Rules
    sheet: Sheet
    brief_rows: bool  # whether a hand's row leaves out what takes time to work out


@kernel
def hand_limit(rules: Rules, first_upcard: int) -> int:
    if not rules.upcard_sets_limit:
        return rules.knock_limit
    return 0 if value(first_upcard) == ACE_VALUE else min(value(first_upcard), rules.knock_limit)


@kernel
def hand_multiplier(rules: Rules, first_upcard: int) -> int:
    return 2 if rules.spade_doubles and suit_of(first_upcard) == SPADES else 1


@kernel
def dealt_to(table: Table, seat: int) -> int:
    return gather(table.deck, seat * HAND_SIZE, HAND_SIZE)


@kernel
def _show_deal(table: Table, view: View, seat: int) -> None:
    view.seat, view.dealer = seat, table.dealer
    view.hand, view.deadwood = table.hands[seat], table.deadwood[seat]
    view.upcard, view.pile, view.stock = table.upcard, table.pile, table.stock
    view.knock_limit, view.multiplier = table.knock_limit, table.multiplier
    view.turn, view.turns, view.drawn, view.legal = 1, 0, NO_CARD, 0
    view.my_known = view.my_discards = 0
    view.their_known = view.their_discards = view.their_passes = 0
    for word in range(MEMORY_WORDS):
        view.memory[word] = 0


@kernel_apart
def deal(table: Table, views: Array) -> None:
    """Start a hand from the deck as it lies."""
    table.upcard = table.deck[UPCARD_PLACE]
    table.pile, table.stock = bit(table.upcard), STOCK_SIZE
    table.knock_limit = hand_limit(table.rules, table.upcard)
    table.multiplier = hand_multiplier(table.rules, table.upcard)
    table.seat, table.phase = 1 - table.dealer, DRAWING
    table.passes = table.turns = table.points = table.sets = table.runs = table.layoffs = 0
    table.knocker = table.winner = NOBODY
    for seat in range(SEATS):
        table.hands[seat] = dealt_to(table, seat)
        table.deadwood[seat] = deadwood(table.hands[seat])
        _show_deal(table, views[seat], seat)


@kernel
def pass_upcard(table: Table, theirs: View) -> None:
    theirs.their_passes |= bit(table.upcard)
    table.passes += 1
    table.seat = 1 - table.seat


@kernel
def _receive(table: Table, mine: View, theirs: View, card: int, from_pile: bool) -> None:
    seat, turn = natural(table.seat), natural(table.turns)
    held = table.hands[seat]
    table.hands[seat] = mine.hand = held | bit(card)
    table.legal = mine.legal = held if from_pile else held | bit(card)
    table.drew[turn] = mine.drew[turn] = mine.drawn = card
    theirs.drew[turn] = card if from_pile else NO_CARD
    table.from_pile[turn] = from_pile
    table.phase = DISCARDING


@kernel
def take_upcard(table: Table, mine: View, theirs: View) -> None:
    card = table.upcard
    table.pile = mine.pile = table.pile ^ bit(card)
    table.upcard = mine.upcard = NO_CARD
    mine.my_known |= bit(card)
    theirs.their_known |= bit(card)
    _receive(table, mine, theirs, card, True)


@kernel
def draw_from_stock(table: Table, mine: View, theirs: View) -> None:
    card = table.deck[natural(DECK_SIZE - table.stock)]
    table.stock = mine.stock = theirs.stock = table.stock - 1
    theirs.their_passes |= bit(table.upcard)
    _receive(table, mine, theirs, card, False)


@kernel
def discard(table: Table, mine: View, theirs: View, card: int) -> None:
    seat, turn, thrown = natural(table.seat), natural(table.turns), bit(card)
    table.hands[seat] = mine.hand = kept = table.hands[seat] ^ thrown
    table.pile = mine.pile = theirs.pile = table.pile | thrown
    table.upcard = mine.upcard = theirs.upcard = card
    table.threw[turn] = mine.threw[turn] = theirs.threw[turn] = card
    mine.my_known &= ~thrown
    mine.my_discards |= thrown
    theirs.their_known &= ~thrown
    theirs.their_discards |= thrown
    table.deadwood[seat] = mine.deadwood = deadwood(kept)
    table.phase = KNOCKING


@kernel
def end_turn(table: Table, mine: View, theirs: View) -> None:
    table.turns = mine.turns = theirs.turns = table.turns + 1
    mine.turn += 1
    table.seat, table.phase = 1 - table.seat, DRAWING


@kernel
def abandon(table: Table, outcome: int) -> None:
    table.outcome, table.phase = outcome, OVER


@kernel
def _keeps_eleventh_card(table: Table) -> bool:
    """Gin is laid down with all eleven cards wherever that is possible and scores no less."""
    return (
        table.deadwood[table.seat] == 0
        and table.rules.big_gin_bonus >= table.rules.gin_bonus
        and deadwood(table.hands[table.seat] | bit(table.upcard)) == 0
    )


@kernel_apart
def knock(table: Table) -> None:
    """End the hand with the discard just made."""
    knocker, defender = table.seat, 1 - table.seat
    eleven_cards = _keeps_eleventh_card(table)
    if eleven_cards:
        table.hands[knocker] |= bit(table.upcard)
        table.pile ^= bit(table.upcard)
        table.threw[table.turns] = NO_CARD
    table.sets, table.runs = spread(table.hands[knocker], table.pile)
    if table.deadwood[knocker] > 0:
        table.layoffs = best_layoffs(table.hands[defender], table.sets, table.runs)
        table.deadwood[defender] = deadwood(table.hands[defender] ^ table.layoffs)
    table.outcome, points = score(
        table.rules, table.deadwood[knocker], table.deadwood[defender], eleven_cards
    )
    if table.outcome != TIE:
        table.winner = defender if table.outcome == UNDERCUT else knocker
    table.knocker, table.points, table.phase = knocker, points * table.multiplier, OVER
    table.turns += 1
