"""The facts kept of each decision."""

from typing import Annotated, Any, TypeAlias

import numpy as np

from simcore.bits import NO_CARD, count, holds, last
from simcore.cards import rank_of
from simcore.jit import kernel
from simcore.records import Array, Record
from simcore.rinjonas.pack import (
    ACES,
    BOWERS,
    LEFT_BOWER,
    RIGHT_BOWER,
    TENS,
    TRUMPS,
    points,
    same_suit,
    total_points,
)
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.strategies.vocabulary import terms
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import LAY_ASIDE, unseen

Small: TypeAlias = Annotated[Array, np.int16, ()]
"""One number. Rows are read field by field, so narrow ones are much quicker."""


class MoveRow(Record):
    # Noted in play. What it shares with a view is named alike, so that the terms can read it.
    match: int
    number: Small
    step: int
    seat: Small
    dealer: Small
    decision: Small
    kind: Small
    trumps: Small
    deck: int
    turned: Small
    hand: int
    legal: int
    aside: int
    played: int
    trick: Small
    trick_points: Small
    led: Small
    best: Small
    dashes: Small
    tricks_taken: Small
    cards: int
    deal_points: Small
    deal_stake: int  # half cents, as is the next
    stake: int
    share: Small
    voids: Annotated[Array, np.int64, (SEATS,)]
    points: Annotated[Array, np.int16, (SEATS,)]
    totals: Annotated[Array, np.int16, (SEATS,)]
    forced: bool
    last_to_play: bool
    # Worked out from those.
    right_bower_held: bool
    left_bower_held: bool
    right_bower_unseen: bool
    left_bower_unseen: bool
    one_suit: bool
    trump: bool
    bower: bool
    ace: bool
    follows_suit: bool
    wins_so_far: bool
    total: Small
    standing: Small
    hand_points: Small
    trumps_held: Small
    bowers_held: Small
    aces_held: Small
    bare_tens_held: Small
    voids_held: Small
    points_banked: Small
    tens_banked: Small
    bare_tens_banked: Small
    bare_tens_kept: Small
    voids_made: Small
    trumps_laid_aside: Small
    role: Small
    rank: Small
    card_points: Small
    suit_length: Small
    higher_held: Small
    higher_unseen: Small
    suit_unseen: Small
    trumps_unseen: Small
    opponents_void: Small


@kernel
def _describe_hand(row: Any) -> None:
    hand = row.hand
    row.total, row.standing = row.totals[row.seat] + row.points[row.seat], terms.standing(row)
    row.hand_points, row.aces_held = total_points(hand), count(hand & ACES & ~TRUMPS)
    row.trumps_held, row.bowers_held = count(hand & TRUMPS), count(hand & BOWERS)
    row.right_bower_held, row.left_bower_held = holds(hand, RIGHT_BOWER), holds(hand, LEFT_BOWER)
    row.bare_tens_held, row.voids_held = terms.bare_tens(hand), terms.voids(hand)


@kernel
def _describe_discards(row: Any) -> None:
    pair, kept = row.cards, row.hand ^ row.cards
    row.points_banked, row.tens_banked = total_points(pair), count(pair & TENS)
    row.bare_tens_kept = terms.bare_tens(kept)
    row.bare_tens_banked = row.bare_tens_held - row.bare_tens_kept
    row.voids_made = terms.voids(kept) - row.voids_held
    row.trumps_laid_aside, row.one_suit = count(pair & TRUMPS), not pair & ~same_suit(last(pair))


@kernel
def _describe_card(row: Any) -> None:
    card = last(row.cards)
    suit, hidden = same_suit(card), unseen(row)
    row.role, row.rank, row.card_points = terms.role_number(row), rank_of(card), points(card)
    row.trump, row.bower, row.ace = holds(TRUMPS, card), holds(BOWERS, card), holds(ACES, card)
    row.suit_length, row.suit_unseen = count(row.hand & suit), count(hidden & suit)
    row.higher_held, row.higher_unseen = terms.higher(row.hand, card), terms.higher(hidden, card)
    row.trumps_unseen, row.opponents_void = count(hidden & TRUMPS), terms.opponents_void(row, card)
    row.right_bower_unseen = holds(hidden, RIGHT_BOWER)
    row.left_bower_unseen = holds(hidden, LEFT_BOWER)
    if row.led != NO_CARD:
        row.follows_suit = holds(suit, row.led)
        row.wins_so_far = beating(row.cards, row.best) != 0


@kernel
def describe(rows: Array) -> None:
    for place in range(len(rows)):
        row = rows[place]
        _describe_hand(row)
        if row.decision == LAY_ASIDE:
            _describe_discards(row)
        else:
            _describe_card(row)
