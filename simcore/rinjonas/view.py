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
    """The fields are described in docs/own-strategies.md."""

    seat: int
    dealer: int
    deal: int
    deck: int
    turned: int
    hand: int
    legal: int
    aside: int
    played: int
    trick: int
    position: int
    trick_cards: int
    trick_points: int
    led: int
    best: int
    winning: int
    rng: int
    voids: Annotated[Array, np.int64, (SEATS,)]
    points: Annotated[Array, np.int64, (SEATS,)]
    tricks: Annotated[Array, np.int64, (SEATS,)]
    totals: Annotated[Array, np.int64, (SEATS,)]
    dashes: Annotated[Array, np.int64, (SEATS,)]
    memory: Annotated[Array, np.int64, (MEMORY_WORDS,)]
    plays: Annotated[Array, np.int8, (PLAYS,)]
    settings: Annotated[Array, np.float64, (SETTINGS,)]
    rules: Rules


@kernel
def left_of(seat: int) -> int:
    """The seat that plays after this one."""
    return either(seat + 1 < SEATS, seat + 1, 0)


@kernel
def unseen(view: View) -> int:
    """The cards in the other hands and, unless I dealt, the two laid aside."""
    return view.deck & ~(view.hand | view.played | view.aside)
