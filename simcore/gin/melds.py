"""Melds and deadwood, exactly."""

import numpy as np

from simcore.bits import bit, count, last, next_subset
from simcore.cards import DECK, EVERY_SUIT, FULL_LANE, LANE, NAMES, RANKS, rank_of
from simcore.jit import kernel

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
def ranks_held(cards: int) -> int:
    cards |= cards >> 2 * LANE
    return (cards | cards >> LANE) & FULL_LANE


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
    both, either = cards & cards >> 2 * LANE, cards | cards >> 2 * LANE
    thrice = (both & either >> LANE | either & both >> LANE) & FULL_LANE
    return cards & thrice * EVERY_SUIT


@kernel
def paired_ranks(cards: int) -> int:
    """Every card of the ranks that are held twice or more."""
    both, either = cards & cards >> 2 * LANE, cards | cards >> 2 * LANE
    return ((both | both >> LANE | either & either >> LANE) & FULL_LANE) * EVERY_SUIT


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


@kernel
def unmelded(cards: int) -> int:
    """The cards left over by one arrangement of least deadwood."""
    sets, runs = in_sets(cards), in_runs(cards)
    contested = sets & runs
    if not contested:
        return cards & ~(sets | runs)
    # Only a card that fits both a set and a run poses a choice. Try every way to share those.
    best, least, kept = cards, total_value(cards), 0
    while True:
        sets, runs = arrange(cards, kept)
        left = cards & ~(sets | runs)
        if total_value(left) < least:
            best, least = left, total_value(left)
        kept = next_subset(kept, contested)
        if not kept:
            return best


@kernel
def deadwood(cards: int) -> int:
    """The least deadwood of the cards, all of them kept."""
    return total_value(unmelded(cards))


@kernel
def best_discards(hand: int, allowed: int) -> int:
    """Those of the allowed cards whose discard leaves the least deadwood."""
    sets, runs = in_sets(hand), in_runs(hand)
    meldable = sets | runs
    gain = top_value(allowed & ~meldable)
    best = worth_at_least(allowed & ~meldable, gain)
    if best and not sets & runs:
        return best
    # A card that fits a meld can still be the best discard, but never gains more than its value.
    within = deadwood(meldable)
    least = within - gain if best else NO_HAND_IS_WORSE
    rivals = worth_at_least(allowed & meldable, gain) if least >= 0 else 0
    while rivals:
        card = bit(last(rivals))
        rivals ^= card
        left = deadwood(meldable ^ card)
        if left < least:
            best, least = card, left
        elif left == least:
            best |= card
    return best


@kernel
def deadwood_after_discard(hand: int, allowed: int) -> int:
    """The least deadwood that discarding one of the allowed cards can leave."""
    return deadwood(hand ^ bit(last(best_discards(hand, allowed))))


@kernel
def deadwood_after_draw(hand: int, card: int) -> int:
    """The least deadwood after taking this card and discarding another."""
    return deadwood_after_discard(hand | bit(card), hand)
