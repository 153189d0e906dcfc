"""The columns of Rinjonas's `simulate`."""

import numpy as np

from analysis.rows.columns import (
    DEALER,
    FIRST_DEALER,
    MATCH,
    WIN,
    CardText,
    Column,
    RowKind,
    fraction,
    whole,
    word,
)
from simcore.cards import SUITS
from simcore.records import Array
from simcore.rinjonas.pack import names
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.settlement import HALVES
from simcore.rinjonas.strategies.vocabulary.terms import ROLES

# The ten's two places never clash, so one naming for each trump suit serves both rules.
_NAMINGS = [names(suit, False) | names(suit, True) for suit in range(len(SUITS))]
TEXT = CardText(_NAMINGS, lambda rows: rows["trumps"], downwards=True)
CENTS = fraction(HALVES)
_PAYMENTS = "settlement", "bower_fines", "trickless_fines"


def _half_cents(rows: Array) -> Array:
    # Copied by seat first, or numpy would loop over three numbers at a time.
    settled, *fines = (rows[each].T.copy() for each in _PAYMENTS)
    return (settled + HALVES * (fines[0] + fines[1])).T


def _role(meaning: str, dealer: str) -> Column:
    def of_seats(rows: Array) -> Array:
        return (np.arange(SEATS, dtype=np.int8)[:, None] - rows[dealer].astype(np.int8)).T % SEATS

    return Column("role", meaning, word(ROLES), of_seats)


_ACCOUNTS = (
    Column("points", "Points, with the last trick and the dealer's discards.", whole),
    Column("dashes", "Dashes.", whole),
    Column("bower_fines", "Net cents from the left bower's fine.", whole),
    Column("trickless_fines", "Net cents from the fine for no trick.", whole),
    Column("settlement", "Net cents from the settlement, booked in a match's last deal.", CENTS),
    Column("cents", "The settlement plus both fines.", CENTS, _half_cents),
)
DEALS = RowKind(
    "deal",
    (
        MATCH,
        Column("deal", "The deal's number in its match, from 0.", whole, "number"),
        DEALER,
        _role("dealer, forehand (on the dealer's left) or middlehand.", "dealer"),
        Column("trumps", "The trump suit's letter.", word(list(SUITS))),
        Column("turned", "The turned card.", TEXT.card),
        Column("dealt", "The cards dealt, trumps first; the dealer's twelve.", TEXT.cards),
        Column("dealt_trumps", "Trumps among them.", whole),
        Column("dealt_points", "Points among them.", whole),
        Column("right_bower", "The seat that held the right bower.", whole),
        Column("left_bower", "The seat that held the left bower.", whole),
        Column("discards", "The two cards that the dealer laid aside.", TEXT.cards, "aside"),
        Column("discard_points", "Their points.", whole, "aside_points"),
        Column("opening_lead", "The first card led.", TEXT.card),
        Column("last_trick", "The seat that took the last trick.", whole),
        Column("tricks", "Tricks taken.", whole),
        *_ACCOUNTS,
    ),
    ("match", "deal", "dealer", "turned", "discards", "points_0", "points_1", "points_2"),
    matches_per_chunk=10_000,
)
MATCHES = RowKind(
    "match",
    (
        MATCH,
        FIRST_DEALER,
        _role("That of the first deal.", "first_dealer"),
        Column("turns", "Cards played.", whole),
        WIN,
        *_ACCOUNTS,
    ),
    ("match", "points_0", "points_1", "points_2", "cents_0", "cents_1", "cents_2"),
)
