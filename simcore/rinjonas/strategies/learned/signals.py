"""What the others' cards so far tell of the suits that they still hold."""

from typing import NamedTuple

import numpy as np

from simcore.bits import bit, when
from simcore.cards import FULL_LANE
from simcore.hints import either, natural
from simcore.jit import kernel
from simcore.rinjonas.pack import BLANKS, JACKS, KINGS, QUEENS, same_suit
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.strategies.learned.suits import RANKS, pattern
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import View, left_of

_NOTHING, _LED, _GAVE_BLANK, _GAVE_COURT, _GAVE_MUCH, _VOID = range(6)
SIGNALS = _VOID + 1
"""Whoever gives points to a trick that they cannot win has little else of the suit."""

_PATTERNS = np.arange(1 << RANKS)
_COURTS = (JACKS | QUEENS | KINGS) & FULL_LANE
_GIVEN = np.select(
    [_PATTERNS & ~(_COURTS | BLANKS & FULL_LANE) != 0, _PATTERNS & _COURTS != 0, _PATTERNS != 0],
    [_GAVE_MUCH, _GAVE_COURT, _GAVE_BLANK],
).astype(np.uint8)


class Shown(NamedTuple):
    """Sets of the cards played so far."""

    by_left: int
    by_right: int
    led: int
    given: int
    """Those that followed suit, and did not beat the best card."""


@kernel
def shown(view: View) -> Shown:
    left = left_of(view.seat)
    right, seat = left_of(left), left_of(view.dealer)
    by_left = by_right = leads = given = 0
    for trick in range(view.trick + 1):
        led = best = view.plays[natural(trick * SEATS)]
        winner = seat
        for position in range(SEATS if trick < view.trick else view.position):
            card = view.plays[natural(trick * SEATS + position)]
            by_left |= when(seat == left, bit(card))
            by_right |= when(seat == right, bit(card))
            wins = beating(bit(card), best) != 0
            leads |= when(position == 0, bit(card))
            given |= when(not wins, bit(card) & same_suit(led))
            best, winner, seat = either(wins, card, best), either(wins, seat, winner), left_of(seat)
        seat = winner
    return Shown(by_left, by_right, leads, given & ~leads)


@kernel
def _signal(seen: Shown, played: int, voids: int, suit: int) -> int:
    led = pattern(played & seen.led, suit) != 0
    signal = max(_GIVEN[natural(pattern(played & seen.given, suit))], _LED * led)
    return either(pattern(voids, suit), _VOID, signal)


@kernel
def signals(view: View, seen: Shown, suit: int) -> tuple[int, int]:
    """Of the player on my left, and of the one on my right."""
    left = natural(left_of(view.seat))
    return (
        _signal(seen, seen.by_left, view.voids[left], suit),
        _signal(seen, seen.by_right, view.voids[natural(left_of(left))], suit),
    )
