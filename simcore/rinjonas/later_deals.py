"""The deals still to come, drawn from a pool of deals that were played before."""

from typing import Annotated

import numpy as np

from simcore.jit import kernel
from simcore.records import Array, Record
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.table import Table
from simcore.rinjonas.view import left_of
from simcore.rng import random_below


class PastDeal(Record):
    """A pool has them by the deal's number less one, by dealer, and then in any order."""

    points: Annotated[Array, np.int16, (SEATS,)]
    dashes: Annotated[Array, np.int16, (SEATS,)]


@kernel
def add_later_deals(ending: Table, table: Table, pool: Array, played: int, dealer: int) -> None:
    """Give `ending` a final score, by its own random stream, with the next deal by `dealer`."""
    for seat in range(SEATS):
        ending.totals[seat], ending.dashes[seat] = table.totals[seat], table.dashes[seat]
    for number in range(played, DEALS):
        past, dealer = (
            pool[number - 1, dealer, random_below(ending, pool.shape[2])],
            left_of(dealer),
        )
        for seat in range(SEATS):
            ending.totals[seat] += past.points[seat]
            ending.dashes[seat] += past.dashes[seat]
