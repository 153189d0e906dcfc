"""Deals that strategies play on trial. They stand for a match's later deals."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from analysis.advice.opponents import seated
from analysis.advice.trial_play import SEED, once
from analysis.advice.worlds import Guess
from analysis.running.seating import Seating
from simcore.records import Array, blank, layout
from simcore.rinjonas.later_deals import PastDeal
from simcore.rinjonas.rules import DEALS, SEATS

PAST_DEALS, _PAST_DEALS_OF_A_GUESS = 3_000, 150
"""Of each number and dealer."""
_SPARE_MATCHES = 1.3  # since the first dealer is drawn
_KEPT = 1_024


class Later(NamedTuple):
    pool: Array
    fines: Array
    """To be expected after a deal, by its number, its dealer and seat."""


PLAYED_OUT = Later(blank(PastDeal, 0).reshape(0, SEATS, 0), np.zeros((DEALS, SEATS, SEATS)))
"""With no pool, the later deals are played."""


@once
def _trial(seating: Seating) -> Array:
    """By number less one, dealer, deal, fact and seat. The facts are points, dashes and fines."""
    size = _PAST_DEALS_OF_A_GUESS if isinstance(seating, Guess) else PAST_DEALS
    rows = seating.play_deals(SEED, 0, round(_SPARE_MATCHES * SEATS * size))
    fines = rows["bower_fines"] + rows["trickless_fines"]
    facts = np.stack([rows["points"], rows["dashes"], fines], axis=1).astype(np.int16)

    def cell(number: int, dealer: int) -> Array:
        return facts[(rows["number"] == number) & (rows["dealer"] == dealer)][:size]

    return np.array([[cell(n, dealer) for dealer in range(SEATS)] for n in range(1, DEALS)])


@lru_cache(_KEPT)
def later_of(seating: Seating, seat: int) -> Later:
    """Guesses are many, so each gets the deals of this seat against two of each opponent."""
    own, *others = seating.players[seat:] + seating.players[:seat]
    is_guess = isinstance(seating, Guess)
    kind: Any = type(seating)
    tables = [(own, each, each) for each in others] if is_guess else [(own, *others)]
    trials = [_trial(seated(seating.rules, each, 0, kind)) for each in tables]
    facts = np.roll(np.concatenate(trials, axis=2), seat, axis=(1, -1))
    pool = np.ascontiguousarray(facts[..., :2, :]).reshape(*facts.shape[:3], -1)
    usual, fines = facts[..., 2, :].mean(axis=2), PLAYED_OUT.fines.copy()
    for number in reversed(range(DEALS - 1)):
        fines[number] = np.roll(usual[number] + fines[number + 1], -1, axis=0)
    return Later(pool.view(layout(PastDeal))[..., 0], fines)
