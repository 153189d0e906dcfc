"""Hands that strategies play on trial. They stand for a match's later hands."""

import numpy as np

from analysis.advice.trial_play import SEED, once
from analysis.advice.worlds import Guess
from analysis.running.seating import Seating
from simcore.gin.advice.rollouts import PastHand
from simcore.gin.rules import SEATS
from simcore.records import Array, blank

PAST_HANDS, _PAST_HANDS_OF_A_GUESS = 30_000, 1_200
_QUANTILES = 4096
_FIRST_MATCHES = 8


def trial_hands(seating: Seating, wanted: int) -> Array:
    """The rows of whole matches, so many at least."""
    rows = seating.play_deals(SEED, 0, _FIRST_MATCHES)
    while len(rows) < wanted:
        played = int(rows[-1]["match"]) + 1
        more = -((len(rows) - wanted) * played // len(rows))
        rows = np.concatenate([rows, seating.play_deals(SEED, played, min(more, played * 8))])
    return rows


def _play_hands(seating: Seating, wanted: int) -> Array:
    rows = trial_hands(seating, wanted)
    hands = blank(PastHand, len(rows))
    for name in hands.dtype.names or ():
        hands[name] = rows[name]
    return hands


def _seats_exchanged(hands: Array) -> Array:
    exchanged = hands.copy()
    for name in ("dealer", "winner"):
        exchanged[name] = np.where(hands[name] < 0, hands[name], 1 - hands[name])
    return exchanged


def _quantiles(hands: Array) -> Array:
    sign = (hands["winner"] == 0).astype(int) - (hands["winner"] == 1)
    ranked = hands[np.lexsort((sign, sign * hands["points"]))]
    return ranked[((np.arange(_QUANTILES) + 1 / 2) * len(ranked) / _QUANTILES).astype(int)]


@once
def past_of(seating: Seating) -> Array:
    """By dealer, quantiles of these players' hands in matches, from seat 0's worst to its best.

    Like players are made exactly even.
    """
    first, second = seating.players
    wanted = _PAST_HANDS_OF_A_GUESS if isinstance(seating, Guess) else PAST_HANDS
    if first.plays_like(second):
        hands = _play_hands(seating, wanted // SEATS)
        hands = np.concatenate([hands, _seats_exchanged(hands)])
    else:
        hands = _play_hands(seating, wanted)
    return np.stack([_quantiles(hands[hands["dealer"] == seat]) for seat in range(SEATS)])
