"""The facts kept of each decision."""

from typing import Annotated, TypeAlias

import numpy as np

from simcore.bits import NO_CARD, count
from simcore.gin.melds import value
from simcore.gin.strategies.vocabulary import terms
from simcore.gin.view import TAKE
from simcore.jit import kernel
from simcore.records import Array, Record

Small: TypeAlias = Annotated[Array, np.int16, ()]
"""One number. Rows are read field by field, so narrow ones are much quicker."""


class MoveRow(Record):
    # Noted in play. What it shares with a view is named alike, so that the terms can read it.
    match: int
    number: Small
    step: int
    seat: Small
    decision: Small
    kind: Small
    hand: int
    legal: int
    upcard: Small
    drawn: Small
    pile: int
    stock: Small
    turn: Small
    knock_limit: Small
    their_known: int
    their_discards: int
    their_passes: int
    lead: int
    to_close: Small
    their_to_close: Small
    card: Small
    outcome: Small
    hand_points: Small
    stake: int
    share: Small
    dealing: bool
    forced: bool
    off_the_board: bool
    they_off_the_board: bool
    take: bool
    knock: bool
    eleven: bool
    # Worked out from those.
    rank_thrown: bool
    melds: bool
    speculative: bool
    stage: Small
    deadwood: Small
    they_took: Small
    card_value: Small
    shape: Small
    card_draws: Small
    ways_to_meld: Small
    near_taken: Small
    near_thrown: Small
    near_passed: Small
    unmelded: Small
    live_draws: Small
    live_extensions: Small
    gin_cards: Small
    deadwood_after: Small
    reduces_by: Small


@kernel
def describe(rows: Array) -> None:
    for place in range(len(rows)):
        row = rows[place]
        card, near = row.card, terms.near(row.card)
        row.stage, row.they_took = terms.stage_number(row.turn), count(row.their_known)
        row.deadwood = terms.deadwood_kept(row, NO_CARD)
        row.card_value, row.shape = value(card), terms.shape_number(row, card)
        row.card_draws = terms.card_draws(row, card)
        row.ways_to_meld = terms.ways_to_meld(row, card)
        row.near_taken = count(near & row.their_known)
        row.near_thrown = count(near & row.their_discards)
        row.near_passed = count(near & row.their_passes)
        row.rank_thrown = terms.rank_thrown(row, card)
        row.unmelded, row.live_draws, row.live_extensions = terms.prospects(row, card)
        row.gin_cards = terms.gin_cards(row, card)
        if row.decision == TAKE:
            row.melds, row.speculative = terms.melds(row), terms.speculative(row)
            row.reduces_by = terms.reduces_by(row)
        else:
            row.deadwood_after = terms.deadwood_kept(row, card)
