"""All that one seat may know. A strategy is given this and nothing else."""

from typing import Annotated

import numpy as np

from simcore.branchless import either
from simcore.engine import MEMORY_WORDS
from simcore.jit import kernel
from simcore.parameters import SETTINGS
from simcore.records import Array, Record
from simcore.rinjonas.rules import PLAYS, SEATS, Rules

DECISIONS = ("lay_aside", "lead", "follow")
LAY_ASIDE, LEAD, FOLLOW = range(len(DECISIONS))


class View(Record):
    """The manual is made from the comments. Users are not told of a field that has none."""

    seat: int  # My seat.
    dealer: int  # The dealer's seat.
    deal: int  # The deal, from 0.
    deck: int  # All 32 cards.
    turned: int  # The turned card.
    hand: int  # My cards.
    legal: int  # The cards that I may play or lay aside now.
    aside: int  # The two laid aside, if I dealt.
    played: int  # The cards played in this deal.
    trick: int  # The trick, from 0.
    position: int  # How many cards are in this trick so far.
    trick_cards: int  # Those cards.
    trick_points: int  # Their points.
    led: int  # This trick's first card.
    best: int  # The card that is winning it.
    winning: int  # That card's seat.
    rng: int
    voids: Annotated[Array, np.int64, (SEATS,)]  # By seat, the cards that it cannot hold.
    points: Annotated[Array, np.int64, (SEATS,)]  # By seat, won in this deal's tricks.
    tricks: Annotated[Array, np.int64, (SEATS,)]  # By seat, won in this deal.
    totals: Annotated[Array, np.int64, (SEATS,)]  # By seat, the points of earlier deals.
    dashes: Annotated[Array, np.int64, (SEATS,)]  # By seat, in the match so far.
    memory: Annotated[Array, np.int64, (MEMORY_WORDS,)]  # 16 numbers of my own, zero at each deal.
    plays: Annotated[Array, np.int8, (PLAYS,)]  # The cards of `played`, in order.
    settings: Annotated[Array, np.float64, (SETTINGS,)]
    rules: Rules  # By field, as `view.rules.ten_low`. A word is its place among the choices.


@kernel
def left_of(seat: int) -> int:
    """The seat that plays after this one."""
    return either(seat + 1 < SEATS, seat + 1, 0)


@kernel
def unseen(view: View) -> int:
    """The cards in the other hands and, unless I dealt, the two laid aside."""
    return view.deck & ~(view.hand | view.played | view.aside)
