"""Counting and numbering the legal ways to place the cards that a seat cannot see.

A split gives one opponent, who did not deal, a hand. The rest is the other's pool: a hand and, if
that opponent dealt, the two cards laid aside.
"""

from math import comb

import numpy as np

from simcore.bits import bit, count, first, otherwise, rest, when
from simcore.jit import kernel, kernel_apart
from simcore.records import Record
from simcore.rinjonas.rules import DECK_SIZE, LAID_ASIDE, SEATS, TRICKS, Rules
from simcore.rinjonas.tricks import discardable, may_lay_aside, partners
from simcore.rinjonas.view import View, left_of, unseen
from simcore.rng import Source, random_card

_CHOOSE = np.array([[comb(n, k) for k in range(DECK_SIZE)] for n in range(DECK_SIZE)])


class Hidden(Record):
    cards: int
    hand_seat: int
    pool_seat: int
    room: int  # how many of the pool were laid aside
    pool_voids: int
    sure: int  # in the hand, since the pool cannot take them
    strays: int  # in the hand or laid aside
    free: int  # anywhere
    wanted: int  # how many strays and free cards the hand takes
    splits: int
    rules: Rules


@kernel
def hand_size(view: View, seat: int) -> int:
    """How many cards another seat holds."""
    has_played = (view.seat - seat) % SEATS <= view.position
    return TRICKS - view.trick - has_played


@kernel
def _choose(cards: int, size: int) -> int:
    return _CHOOSE[count(cards), size] if size >= 0 else 0


@kernel
def _nth_choice(cards: int, size: int, number: int) -> int:
    chosen = 0
    while size:
        card, cards = first(cards), rest(cards)
        including = _CHOOSE[count(cards), size - 1]
        taken = number < including
        chosen |= when(taken, bit(card))
        number -= when(not taken, including)
        size -= taken
    return chosen


@kernel
def _ways(hidden: Hidden, strays: int) -> int:
    """The splits that put so many strays in the hand."""
    return _choose(hidden.strays, strays) * _choose(hidden.free, hidden.wanted - strays)


@kernel_apart
def nth_hand(hidden: Hidden, number: int) -> int:
    """The hand of a split. They are numbered from 0, each once."""
    strays = count(hidden.strays)
    while number >= _ways(hidden, strays):
        number -= _ways(hidden, strays)
        strays -= 1
    choices = _choose(hidden.strays, strays)
    taken = _nth_choice(hidden.strays, strays, number % choices)
    return hidden.sure | taken | _nth_choice(hidden.free, hidden.wanted - strays, number // choices)


@kernel_apart
def count_pairs(rules: Rules, cards: int, forced: int) -> int:
    """How many pairs of the cards may be laid aside and include the forced ones."""
    if rest(forced):
        return int(may_lay_aside(rules, cards, forced))
    if forced:
        return count(partners(rules, cards, first(forced))) if discardable(forced) else 0
    ends, left = 0, discardable(cards)
    while left:
        ends += count(partners(rules, cards, first(left)))
        left = rest(left)
    return ends // LAID_ASIDE


@kernel_apart
def random_pair(source: Source, rules: Rules, cards: int, forced: int) -> int:
    """One of the pairs that `count_pairs` counts, of which there must be some."""
    while True:
        pair = bit(random_card(source, otherwise(forced, discardable(cards))))
        pair |= bit(random_card(source, otherwise(forced & ~pair, discardable(cards))))
        if may_lay_aside(rules, cards, pair):
            return pair


@kernel
def _has_world(hidden: Hidden) -> bool:
    for number in range(hidden.splits):
        pool = hidden.cards ^ nth_hand(hidden, number)
        if not hidden.room or count_pairs(hidden.rules, pool, pool & hidden.pool_voids):
            return True
    return False


@kernel
def count_splits(view: View, hidden: Hidden) -> bool:
    """Fill a blank record, and tell whether any world fits the view."""
    hidden.cards, hidden.rules = unseen(view), view.rules
    after, before = left_of(view.seat), left_of(left_of(view.seat))
    hand_seat, pool_seat = (before, after) if after == view.dealer else (after, before)
    hidden.hand_seat, hidden.pool_seat = hand_seat, pool_seat
    hidden.room = LAID_ASIDE if pool_seat == view.dealer else 0
    hidden.pool_voids = hidden.cards & view.voids[pool_seat]
    allowed = hidden.cards & ~view.voids[hand_seat] & ~bit(view.turned)
    hidden.sure = hidden.pool_voids & ~when(hidden.room > 0, discardable(hidden.cards))
    hidden.strays = allowed & hidden.pool_voids & ~hidden.sure
    hidden.free = allowed & ~hidden.pool_voids
    hidden.wanted = hand_size(view, hand_seat) - count(hidden.sure)
    places = hand_size(view, hand_seat) + hand_size(view, pool_seat) + hidden.room
    if hidden.sure & ~allowed or count(hidden.cards) != places:
        return False
    for laid in range(hidden.room + 1):
        hidden.splits += _ways(hidden, count(hidden.strays) - laid)
    return _has_world(hidden)
