"""What the others' cards so far tell of the suits that they still hold."""

from typing import NamedTuple

import numpy as np

from simcore.bits import bit, otherwise, shifted_down, when, wrapped_sum
from simcore.branchless import either, natural
from simcore.cards import EVERY_SUIT, FULL_LANE, LANE
from simcore.jit import kernel
from simcore.rinjonas.pack import BLANKS, JACKS, KINGS, QUEENS, TRUMPS, same_suit
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.strategies.learned.suits import pattern
from simcore.rinjonas.view import View, left_of

SIGNALS = 6
"""A player has shown nothing of a suit, led it, given a blank, a picture or more, or lacks it.

Whoever gives points to a trick that they cannot win has little else of the suit.
"""
_ALL_PLACES = EVERY_SUIT * (FULL_LANE >> 1)
_WRAPPED = np.arange(2 * SEATS, dtype=np.uint8) % SEATS


class Shown(NamedTuple):
    """By the players on my left and my right. A suit's signal is a number in that suit's lane."""

    by_left: int
    by_right: int
    left_signals: int
    right_signals: int
    given: int
    """The cards that followed suit, and did not beat the best one."""


@kernel
def _in_each_suit(cards: int) -> int:
    """1 in the lane of each suit that has any of the cards."""
    return shifted_down(wrapped_sum(cards, _ALL_PLACES), LANE - 1) & EVERY_SUIT


@kernel
def _signals(led: int, given: int, voids: int) -> int:
    """`given` followed suit, and did not beat the best card. A signal counts all weaker ones."""
    pictures = given & ~BLANKS | voids
    much = given & ~(BLANKS | JACKS | QUEENS | KINGS) | voids
    weak = _in_each_suit(led | given | voids) + _in_each_suit(given | voids)
    return weak + _in_each_suit(pictures) + _in_each_suit(much) + _in_each_suit(voids)


@kernel
def _played(view: View, play: int) -> int:
    return bit(view.plays[natural(play)])


@kernel
def shown(view: View) -> Shown:
    by_left = by_right = leads = given = 0
    place = _WRAPPED[natural(view.seat + SEATS - 1 - view.dealer)]  # mine, in the first trick
    for trick in range(view.trick):
        start = trick * SEATS
        led = _played(view, start)
        second, third = _played(view, start + 1), _played(view, start + 2)
        suit = same_suit(view.plays[natural(start)])
        # Of single cards that could win, the larger set is the stronger card.
        best = max(led, second & (suit | TRUMPS))
        winner = max(best, third & (suit | TRUMPS))
        leads, given = leads | led, given | (second & ~best | third & ~winner) & suit
        by_left |= _played(view, start + _WRAPPED[natural(place + 1)])
        by_right |= _played(view, start + _WRAPPED[natural(place + 2)])
        place = _WRAPPED[natural(place + SEATS - either(winner == best, best != led, 2))]
    led = when(view.position > 0, bit(max(view.led, 0)))
    second = view.trick_cards ^ led
    by_left, by_right = by_left | when(second != 0, led), by_right | otherwise(second, led)
    given |= when(view.best == view.led, second & same_suit(view.led))
    leads, left = leads | led, natural(left_of(view.seat))
    return Shown(
        by_left,
        by_right,
        _signals(by_left & leads, by_left & given, view.voids[left]),
        _signals(by_right & leads, by_right & given, view.voids[natural(left_of(left))]),
        given,
    )


@kernel
def signals(seen: Shown, suit: int) -> tuple[int, int]:
    """Of the player on my left, and of the one on my right."""
    return pattern(seen.left_signals, suit), pattern(seen.right_signals, suit)
