"""The columns of Gin's `simulate`."""

import numpy as np

from analysis.rows.columns import (
    DEALER,
    FIRST_DEALER,
    MATCH,
    WIN,
    CardText,
    Column,
    RowKind,
    as_is,
    seat_or_nobody,
    whole,
    word,
)
from simcore.cards import NAMES
from simcore.gin.rules import DEAD, OUTCOMES, STALLED

TEXT = CardText([NAMES], lambda rows: np.zeros(len(rows), np.int8), downwards=False)

HANDS = RowKind(
    "hand",
    (
        MATCH,
        Column("hand", "The hand's number in its match, from 0.", whole, "number"),
        DEALER,
        Column("outcome", "knock, gin, undercut, tie, dead or stalled.", word(OUTCOMES)),
        Column("turns", "Draws by both players.", whole),
        Column("knocker", "The seat that knocked, if any.", seat_or_nobody),
        Column("winner", "The seat that scored, if any.", seat_or_nobody),
        Column("points", "The winner's points, or 0.", whole),
        Column("total_before", "The sheet's total before, with closed columns' bonuses.", whole),
        Column("upcard", "The first upcard.", TEXT.card),
        Column("knock_limit", "The limit in this hand.", whole),
        Column("dealt", "The cards dealt.", TEXT.cards),
        Column("dealt_deadwood", "Their least deadwood.", whole),
        Column("upcards_taken", "Draws from the pile.", whole),
        Column("first_discard", "The seat's first discard, if any.", TEXT.card),
        Column("discards", "Every card that the seat discarded, sorted.", TEXT.cards),
        Column("last_discard", "The hand's last; missing after an eleven-card gin.", TEXT.card),
        Column("stock", "Cards left in the stock.", whole),
        Column("final", "The cards held at the end.", TEXT.cards),
        Column("deadwood", "Their deadwood; the defender's is after layoffs.", whole),
        Column("melded", "The cards in the knocker's spread.", TEXT.cards),
        Column("layoffs", "The cards that the defender laid off.", TEXT.cards),
    ),
    ("match", "hand", "dealer", "outcome", "turns", "knocker", "winner", "points"),
    matches_per_chunk=1_000,
    costly=(
        *("total_before", "dealt", "dealt_deadwood"),
        *("upcards_taken", "first_discard", "discards"),
    ),
)
MATCHES = RowKind(
    "match",
    (
        MATCH,
        FIRST_DEALER,
        Column("hands", "Hands played.", whole, "deals"),
        Column("turns", "Draws by both players, in all of them.", whole),
        Column("finished", "False if the cap on hands ended it, which is a draw.", as_is),
        WIN,
        Column("total", "The final total, with all bonuses.", whole),
        Column("margin", "Seat 0's total less seat 1's.", whole, lambda rows: rows["stake"][:, 0]),
        Column("hands_won", "Hands that the seat won.", whole),
        Column("closed", "Columns that it closed.", whole),
        Column("shutouts", "Those of them that were shutouts.", whole),
        Column("dead", "Dead hands.", whole, lambda rows: rows["outcomes"][:, DEAD]),
        Column("stalled", "Stalled hands.", whole, lambda rows: rows["outcomes"][:, STALLED]),
    ),
    ("match", "hands", "finished", "total_0", "total_1", "margin"),
)
