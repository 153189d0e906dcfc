"""Which cards lie near which, and in how many ways they could meld."""

from simcore.bits import bit, count
from simcore.cards import DECK, EVERY_SUIT, rank_of
from simcore.gin.melds import same_rank
from simcore.jit import kernel


@kernel
def adjacent(cards: int) -> int:
    return (cards << 1 | cards >> 1) & DECK


@kernel
def one_apart(cards: int) -> int:
    return (cards << 2 | cards >> 2) & DECK


@kernel
def neighbours(cards: int) -> int:
    """The cards that could share a meld of three with one of these, and these themselves."""
    return same_rank(cards) | adjacent(cards) | one_apart(cards)


@kernel
def set_mates(card: int) -> int:
    return EVERY_SUIT << rank_of(card) ^ bit(card)


@kernel
def run_starts(cards: int, added: int) -> int:
    """The lowest card of each run of three that the one added card makes with the others."""
    with_it = cards | added
    return with_it & with_it >> 1 & with_it >> 2 & (added | added >> 1 | added >> 2)


@kernel
def ways_in_runs(cards: int, card: int) -> int:
    return count(run_starts(cards, bit(card)))


@kernel
def ways_in_sets(cards: int, card: int) -> int:
    mates = count(cards & set_mates(card))
    return mates * (mates - 1) // 2


@kernel
def ways_to_meld(cards: int, card: int) -> int:
    """How many pairs among the cards make a meld with this one."""
    return ways_in_runs(cards, card) + ways_in_sets(cards, card)
