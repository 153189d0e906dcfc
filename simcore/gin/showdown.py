"""After a knock: the knocker's spread, the defender's layoffs, and the score."""

from simcore.bits import next_subset
from simcore.cards import DECK
from simcore.gin.melds import (
    NO_HAND_IS_WORSE,
    arrange,
    deadwood,
    in_runs,
    in_sets,
    same_rank,
    total_value,
)
from simcore.gin.rules import EQUAL_TIES, GIN, KNOCK, TIE, UNDERCUT, Rules
from simcore.jit import kernel


@kernel
def fits(sets: int, runs: int) -> int:
    """The cards that could be laid directly on these melds."""
    return (same_rank(sets) | runs << 1 | runs >> 1) & DECK & ~(sets | runs)


@kernel
def spread(hand: int, pile: int) -> tuple[int, int]:
    """The knocker's sets and runs: least deadwood, then fewest layoff points open.

    A remaining tie goes to the spread with the highest-numbered card in a set.
    """
    contested = in_sets(hand) & in_runs(hand)
    best_sets, best_runs, kept = 0, 0, 0
    least = (NO_HAND_IS_WORSE, 0, 0)
    while True:
        sets, runs = arrange(hand, kept)
        left_open = total_value(fits(sets, runs) & ~(hand | pile))
        cost = (total_value(hand & ~(sets | runs)), left_open, -sets)
        if cost < least:
            best_sets, best_runs, least = sets, runs, cost
        kept = next_subset(kept, contested)
        if not kept:
            return best_sets, best_runs


@kernel
def layable(cards: int, sets: int, runs: int) -> int:
    """Those of the cards that can be laid off on the melds, in chains too."""
    runs |= (runs << 1 | runs >> 1) & cards  # most chains end here, which spares a wrong guess
    while (runs << 1 | runs >> 1) & cards & ~runs:
        runs |= (runs << 1 | runs >> 1) & cards
    return cards & (runs | same_rank(sets))


@kernel
def best_layoffs(hand: int, sets: int, runs: int) -> int:
    """The layoffs that leave the defender least deadwood, which may mean breaking a meld."""
    candidates = layable(hand, sets, runs)
    if not candidates & (in_sets(hand) | in_runs(hand)):
        return candidates
    best, least, laid = 0, NO_HAND_IS_WORSE, 0
    while True:
        left = deadwood(hand ^ laid)
        if left < least and layable(laid, sets, runs) == laid:
            best, least = laid, left
        laid = next_subset(laid, candidates)
        if not laid:
            return best


@kernel
def score(rules: Rules, knocker: int, defender: int, eleven_cards: bool) -> tuple[int, int]:
    """The outcome and the winner's points, from both players' final deadwood."""
    if knocker == 0:
        return GIN, defender + (rules.big_gin_bonus if eleven_cards else rules.gin_bonus)
    if knocker < defender:
        return KNOCK, defender - knocker
    if knocker == defender and rules.equal_deadwood == EQUAL_TIES:
        return TIE, 0
    return UNDERCUT, knocker - defender + rules.undercut_bonus
