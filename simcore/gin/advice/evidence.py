"""What a view tells about the opponent's hand."""

from typing import Annotated

import numpy as np

from simcore.bits import NO_CARD, bit, count, first
from simcore.cards import DECK, EVERY_SUIT, RANKS
from simcore.gin.melds import (
    PICTURE_VALUE,
    in_runs,
    in_sets,
    melding_cards,
    paired_ranks,
    ranks_held,
    top_value,
    total_value,
    value,
    worth_at_least,
)
from simcore.gin.rules import HAND_SIZE, SEATS, STOCK_SIZE
from simcore.gin.view import View, off_the_board, points_to_close, unseen
from simcore.jit import kernel
from simcore.records import Array, Record

TRAITS = 14  # numbers that describe how the opponent plays
_RANKS = len(RANKS)
GROUPS = _RANKS + 29
CONTEXT = TRAITS + 34

# Counts are cut off where simulated play, and so the fit, runs out of examples.
_MOST_TURNS, _MOST_TAKEN, _MOST_ENTRY_BONUS, _MOST_SHUTOUT_BONUS = 16, 5, 25, 100
_LOW, _MIDDLING, _NEAR_THE_TARGET = 4, 7, 30


class Evidence(Record):
    known: int
    unseen: int
    pile: int
    forgotten: int  # how many of the unseen cards are really in the pile
    knock_limit: int
    has_moved: bool
    discards: int
    passes: int
    last_discard: int  # a set, as is the next, and empty if unknown
    last_pass: int
    groups: Annotated[Array, np.int64, (GROUPS,)]  # sets of cards that share a weight
    context: Annotated[Array, np.float32, (CONTEXT,)]  # the numbers on which all weights depend


@kernel
def forgotten(view: View) -> int:
    return count(unseen(view)) - view.stock - (HAND_SIZE - count(view.their_known))


@kernel
def _ago(view: View, history: Array, turns: int) -> int:
    """The card of so many turns ago as a set, which is empty if it is not known."""
    card = history[view.turns - turns] if turns <= view.turns else NO_CARD
    return 0 if card == NO_CARD else bit(card)


@kernel
def _kin(cards: int) -> tuple[int, int, int]:
    """The cards of the same rank, those next in the suit, and those next but one."""
    return ranks_held(cards) * EVERY_SUIT, cards << 1 | cards >> 1, cards << 2 | cards >> 2


@kernel
def _least_value(cards: int) -> int:
    return value(first(ranks_held(cards))) if cards else PICTURE_VALUE


@kernel
def _above(cards: int) -> int:
    return worth_at_least(DECK, _least_value(cards) + 1)


@kernel
def _groups(view: View, last: int, second: int, third: int) -> tuple[int, ...]:
    known, discards = view.their_known, view.their_discards
    taken = (known, _ago(view, view.drew, 1), melding_cards(known))
    higher = (_above(last), _above(second), _above(third), _above(discards))
    refused = _kin(discards) + _kin(last) + _kin(second) + _kin(view.their_passes)
    pile, hand = _kin(view.pile), _kin(view.hand)
    blocked = (paired_ranks(view.pile), paired_ranks(view.hand), hand[0], hand[1])
    return taken + _kin(known) + higher + refused + pile + blocked


@kernel
def _stage(view: View) -> tuple[int, ...]:
    turns = min((view.turns + 1) // SEATS, _MOST_TURNS)
    takes = view.turns - (STOCK_SIZE - view.stock)
    return (
        turns,
        int(turns == 0),
        int(turns <= 1),
        int(turns <= 3),
        view.stock,
        max(min(takes - count(view.my_known), _MOST_TAKEN), 0),
        forgotten(view),
    )


@kernel
def _moves(view: View, last: int, second: int, third: int) -> tuple[int, ...]:
    known, discards = view.their_known, view.their_discards
    return (
        min(count(known), _MOST_TAKEN),
        int(known != 0),
        top_value(known),
        min(count(known & melding_cards(unseen(view))), _MOST_TAKEN),
        int(_ago(view, view.drew, 1) != 0),
        int(last != 0),
        int(second != 0),
        _least_value(last),
        _least_value(second),
        _least_value(third),
        _least_value(discards),
        count(discards),
        count(discards & ~worth_at_least(discards, _LOW + 1)),
        count(discards & ~worth_at_least(discards, _MIDDLING + 1)),
        count(view.their_passes),
        count(known & _ago(view, view.drew, max(view.turns, 1))),  # the first upcard says less
    )


@kernel
def _supply(view: View) -> tuple[int, ...]:
    possible = unseen(view) | view.their_known
    return (
        count(possible & ~worth_at_least(possible, _LOW + 1)),
        total_value(possible),
        count(in_runs(possible)),
        count(in_sets(possible)),
    )


@kernel
def _stakes(view: View) -> tuple[int, ...]:
    """What makes a player readier to knock."""
    rules, them = view.rules, 1 - view.seat
    return (
        view.knock_limit,
        int(view.knock_limit == 0),
        min(rules.entry_bonus, _MOST_ENTRY_BONUS),
        min(rules.shutout_bonus, _MOST_SHUTOUT_BONUS) * off_the_board(view, them),
        min(points_to_close(view, them), _NEAR_THE_TARGET),
        min(points_to_close(view, view.seat), _NEAR_THE_TARGET),
        int(view.seat == view.dealer),
    )


@kernel
def gather_evidence(evidence: Evidence, view: View, traits: Array) -> None:
    last = _ago(view, view.threw, 1)
    second, third = _ago(view, view.threw, 1 + SEATS), _ago(view, view.threw, 1 + 2 * SEATS)
    evidence.known, evidence.unseen, evidence.pile = view.their_known, unseen(view), view.pile
    evidence.forgotten, evidence.knock_limit = forgotten(view), view.knock_limit
    evidence.has_moved = view.turns > 0 or view.their_passes != 0
    evidence.discards, evidence.passes = view.their_discards, view.their_passes
    evidence.last_discard = last
    evidence.last_pass = _ago(view, view.threw, SEATS) & view.their_passes
    for rank in range(_RANKS):
        evidence.groups[rank] = EVERY_SUIT << rank
    for at, group in enumerate(_groups(view, last, second, third)):
        evidence.groups[_RANKS + at] = group & (evidence.unseen | evidence.known)
    for each in range(TRAITS):
        evidence.context[each] = traits[each]
    numbers = _stage(view) + _moves(view, last, second, third) + _supply(view) + _stakes(view)
    for at, number in enumerate(numbers):
        evidence.context[TRAITS + at] = number
