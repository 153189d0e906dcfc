"""Melds and deadwood, exactly."""

import numpy as np

from simcore.bits import bit, count, first, last, next_subset, rest, rotated, when
from simcore.branchless import either, natural
from simcore.cards import DECK, FULL_LANE, LANE, NAMES, RANKS, rank_of
from simcore.jit import kernel, kernel_apart

PICTURE_VALUE = 10
NO_HAND_IS_WORSE = 111

_VALUES = {card: min(RANKS.index(name[0]) + 1, PICTURE_VALUE) for card, name in NAMES.items()}
# The cards whose value has each binary digit: four population counts then add up a whole hand.
_ONES, _TWOS, _FOURS, _EIGHTS = (
    sum(1 << card for card, worth in _VALUES.items() if worth & digit) for digit in (1, 2, 4, 8)
)
_WORTH_AT_LEAST = np.array(
    [
        sum(1 << card for card, worth in _VALUES.items() if worth >= least)
        for least in range(PICTURE_VALUE + 2)
    ]
)
_WORTH_AS_MUCH = _WORTH_AT_LEAST[np.minimum(np.arange(LANE + 1), PICTURE_VALUE)]  # as so many pips


@kernel
def value(card: int) -> int:
    """What a card counts: the ace 1, pictures 10, the rest their pips."""
    return min(rank_of(card) + 1, PICTURE_VALUE)


@kernel
def total_value(cards: int) -> int:
    """What the cards count together, melded or not."""
    low = count(cards & _ONES) + 2 * count(cards & _TWOS)
    return low + 4 * count(cards & _FOURS) + 8 * count(cards & _EIGHTS)


@kernel
def _in_other_suits(cards: int) -> tuple[int, int, int]:
    """The cards moved round by one suit, by two and by three."""
    return rotated(cards, LANE), rotated(cards, 2 * LANE), rotated(cards, 3 * LANE)


@kernel
def same_rank(cards: int) -> int:
    """Every card of the ranks that are held."""
    one, two, three = _in_other_suits(cards)
    return cards | one | two | three


@kernel
def ranks_held(cards: int) -> int:
    return same_rank(cards) & FULL_LANE


@kernel
def top_value(cards: int) -> int:
    """The value of the highest card, or 0 of none."""
    return min(last(ranks_held(cards)) + 1, PICTURE_VALUE)


@kernel
def worth_at_least(cards: int, least: int) -> int:
    """Those of the cards that count this much or more."""
    return cards & _WORTH_AT_LEAST[max(0, min(least, PICTURE_VALUE + 1))]


@kernel
def in_runs(cards: int) -> int:
    starts = cards & cards >> 1 & cards >> 2
    return starts | starts << 1 | starts << 2


@kernel
def in_sets(cards: int) -> int:
    one, two, three = _in_other_suits(cards)
    return cards & (one & two | three & (one | two))


@kernel
def paired_ranks(cards: int) -> int:
    """Every card of the ranks that are held twice or more."""
    one, two, three = _in_other_suits(cards)
    return (cards | two) & (one | three) | cards & two | one & three


@kernel
def melding_cards(cards: int) -> int:
    """The cards outside the set that would be part of some meld with it."""
    runs = cards << 1 & cards << 2 | cards >> 1 & cards >> 2 | cards << 1 & cards >> 1
    return (runs | paired_ranks(cards)) & DECK & ~cards


@kernel
def arrange(cards: int, kept_for_runs: int) -> tuple[int, int]:
    """The cards in sets and those in runs, when some are kept out of the sets."""
    sets = in_sets(cards & ~kept_for_runs)
    return sets, in_runs(cards & ~sets)


@kernel_apart
def _least_left(cards: int, contested: int) -> int:
    """Try every way to share the contested cards between sets and runs."""
    best, least, kept = cards, total_value(DECK), 0
    while True:
        sets, runs = arrange(cards, kept)
        left = cards & ~(sets | runs)
        points = total_value(left)
        best, least = either(points < least, left, best), min(points, least)
        kept = next_subset(kept, contested)
        if not kept:
            return best


@kernel
def unmelded(cards: int) -> int:
    """The cards left over by one arrangement of least deadwood."""
    sets, runs = in_sets(cards), in_runs(cards)
    # Only a card that fits both a set and a run poses a choice.
    return _least_left(cards, sets & runs) if sets & runs else cards & ~(sets | runs)


@kernel
def deadwood(cards: int) -> int:
    """The least deadwood of the cards, all of them kept."""
    return total_value(unmelded(cards))


@kernel
def _highest(cards: int) -> int:
    """Those of the cards that count the most."""
    return cards & _WORTH_AS_MUCH[natural(last(ranks_held(cards)) + 1)]


@kernel_apart
def _best_of_each_sharing(hand: int, allowed: int, contested: int) -> int:
    """Every arrangement leaves an allowed card over here, so breaking a meld is never best."""
    best, least, kept = 0, total_value(DECK), 0
    while True:
        sets, runs = arrange(hand, kept)
        left = hand & ~(sets | runs)
        points, highest = total_value(left) - top_value(left & allowed), _highest(left & allowed)
        best = when(points >= least, best) | when(points <= least, highest)
        least, kept = min(points, least), next_subset(kept, contested)
        if not kept:
            return best


@kernel_apart
def _best_of_each_card(hand: int, allowed: int) -> int:
    best, least = 0, NO_HAND_IS_WORSE
    while allowed:
        card, allowed = bit(first(allowed)), rest(allowed)
        points = deadwood(hand ^ card)
        best = when(points >= least, best) | when(points <= least, card)
        least = min(points, least)
    return best


@kernel
def best_discards(hand: int, allowed: int) -> int:
    """Those of the allowed cards whose discard leaves the least deadwood."""
    sets, runs = in_sets(hand), in_runs(hand)
    loose = allowed & ~(sets | runs)
    if not loose:
        return _best_of_each_card(sets | runs, allowed)
    return _best_of_each_sharing(hand, allowed, sets & runs) if sets & runs else _highest(loose)


@kernel
def likely_discards(hand: int, allowed: int) -> int:
    """Those of the allowed cards that are in no meld, or leave the least deadwood."""
    return best_discards(hand, allowed) | unmelded(hand) & allowed


@kernel
def deadwood_after_discard(hand: int, allowed: int) -> int:
    """The least deadwood that discarding one of the allowed cards can leave."""
    return deadwood(hand ^ bit(last(best_discards(hand, allowed))))


@kernel
def deadwood_after_draw(hand: int, card: int) -> int:
    """The least deadwood after taking this card and discarding another."""
    return deadwood_after_discard(hand | bit(card), hand)
