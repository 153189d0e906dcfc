"""What a network is told about ten cards kept and one thrown, as small whole numbers."""

from simcore.bits import count
from simcore.branchless import either
from simcore.cards import EVERY_SUIT
from simcore.gin.melds import (
    in_runs,
    in_sets,
    melding_cards,
    paired_ranks,
    same_rank,
    top_value,
    total_value,
    value,
    worth_at_least,
)
from simcore.gin.neighbours import adjacent, neighbours, one_apart, run_starts
from simcore.gin.rules import SEATS
from simcore.gin.showdown import fits
from simcore.gin.view import View, unseen
from simcore.jit import kernel

SITUATION_FEATURES, CHOICE_FEATURES = 12, 40
SELDOM_IN_CHOICE = (2, 3, 4, 8, 12, 13, 24, 30, 32, 35, 36, 37)
"""The places of those that are mostly all 0, such as the ones that tell of a knock being near."""

ACES_AND_TWOS = EVERY_SUIT * 0b11
_THREES_AND_FOURS = EVERY_SUIT * 0b1100
_HIGH = 8
_NEAR_A_KNOCK = 12
_UNTHROWN = 11
LAST_TURN = 16  # exchanges of upcards can make a hand longer than any that was learned from


@kernel
def _their_discard(view: View, turns_ago: int) -> int:
    turn = view.turns - 1 - turns_ago * SEATS
    return either(turn >= 0, value(view.threw[max(turn, 0)]), _UNTHROWN)


@kernel
def situation(view: View) -> tuple[int, ...]:
    """What is the same for every choice in this turn."""
    hidden, theirs = unseen(view), view.their_known
    return (
        min(view.turn, LAST_TURN),
        view.stock,
        count(theirs),
        total_value(theirs),
        count(theirs & (adjacent(theirs) | paired_ranks(theirs))),
        _their_discard(view, 0),
        _their_discard(view, 1),
        _their_discard(view, 2),
        count(view.their_discards ^ worth_at_least(view.their_discards, _HIGH)),
        count(hidden & ACES_AND_TWOS),
        count(hidden & _THREES_AND_FOURS),
        view.knock_limit,
    )


@kernel
def spare_cards(melded: int) -> int:
    """The cards that their meld could do without: any of a set of four, the ends of a long run."""
    sets = in_sets(melded)
    runs = melded ^ sets
    fours = runs & runs >> 1 & runs >> 2 & runs >> 3
    ends = (fours | fours << 3) & ~(runs << 1 & runs >> 1)
    return ends | sets & ~same_rank(same_rank(sets) ^ sets)


@kernel
def idle_cards(loose: int, hidden: int) -> int:
    """The unmelded cards that no single draw could meld with the others."""
    in_a_run = in_runs(loose | melding_cards(loose) & hidden)
    return loose & ~(in_a_run | same_rank(paired_ranks(loose) & hidden))


@kernel
def _shape(loose: int, limit: int) -> tuple[int, ...]:
    size, points, top = count(loose), total_value(loose), top_value(loose)
    return (
        points,
        size,
        int(size == 1),
        int(size == 2),
        int(size == 3),
        int(size == 4),
        top,
        min(points, _NEAR_A_KNOCK),
        int(points - top < limit),
    )


@kernel
def _prospects(view: View, kept: int, loose: int) -> tuple[int, ...]:
    hidden, melded = unseen(view), kept ^ loose
    sets, spare = in_sets(melded), spare_cards(melded)
    new_melds = melding_cards(loose) & hidden
    borrowing = melding_cards(loose | spare) & ~melding_cards(spare) & hidden & ~new_melds
    extending = fits(sets, melded ^ sets)
    draws = new_melds | borrowing
    set_draws = paired_ranks(loose) & hidden
    idle = idle_cards(loose, hidden)
    theirs, refused = view.their_known, view.their_discards | view.their_passes
    return (
        count(new_melds),
        total_value(new_melds),
        count(set_draws),
        count(borrowing),
        total_value(borrowing),
        count(extending & hidden),
        count(new_melds & extending | new_melds & adjacent(new_melds)),
        count(draws & (same_rank(theirs) | adjacent(theirs))),
        count(draws & same_rank(refused)),
        count(draws & adjacent(refused)),
        count(idle),
        total_value(idle),
        count(adjacent(loose) & hidden),
        count((same_rank(loose) | one_apart(loose)) & hidden),
        total_value(extending & (hidden | theirs)),
        count(extending & theirs),
        total_value(loose & (same_rank(theirs) | adjacent(theirs))),
    )


@kernel
def _danger(view: View, loose: int, thrown: int) -> tuple[int, ...]:
    theirs, refused = view.their_known, view.their_discards | view.their_passes
    possible = unseen(view) | theirs
    mates, starts = same_rank(thrown) ^ thrown, run_starts(possible, thrown)
    # Whoever refused the card three away did not then hold the two between.
    unrefuted = starts & ~(refused << 1 & thrown >> 2 | refused >> 3 & thrown)
    return (
        count(thrown),
        top_value(thrown),
        int(count(mates & possible) >= 2),
        int(count(mates & possible) == 3),
        count(mates & theirs),
        count(mates & view.their_discards),
        count(mates & view.their_passes),
        count(starts),
        count(unrefuted),
        count(starts & (theirs | theirs >> 1 | theirs >> 2)),
        count(adjacent(thrown) & theirs),
        int(melding_cards(theirs) & thrown != 0),
        count((adjacent(thrown) | one_apart(thrown)) & view.their_discards),
        count(neighbours(thrown) & melding_cards(loose) & unseen(view)),
    )


@kernel
def choice(view: View, kept: int, loose: int, thrown: int) -> tuple[int, ...]:
    """`loose` is unmelded among those kept. `thrown` is empty before a draw from the stock.

    Each set may be lanes of sets, for as many choices.
    """
    shape = _shape(loose, view.knock_limit)
    return shape + _prospects(view, kept, loose) + _danger(view, loose, thrown)
