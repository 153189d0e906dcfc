"""What the describing columns count. Of a number that is no card, each says 0 or false."""

from simcore.bits import NO_CARD, bit, count, first, holds, last, rest, when
from simcore.cards import DECK
from simcore.gin import neighbours as nearby
from simcore.gin.melds import (
    best_discards,
    deadwood,
    deadwood_after_draw,
    in_runs,
    in_sets,
    melding_cards,
    unmelded,
)
from simcore.gin.neighbours import adjacent, neighbours, one_apart, set_mates
from simcore.gin.rules import HAND_SIZE
from simcore.gin.showdown import fits, spread
from simcore.gin.view import View, unseen
from simcore.jit import kernel, kernel_apart

SHAPES = ("melded", "triangle", "pair", "run", "gap", "lone")
_MELDED, _TRIANGLE, _PAIR, _RUN, _GAP, _LONE = range(len(SHAPES))
STAGES = ("early", "middle", "late")
_LAST_EARLY_TURN, _LAST_MIDDLE_TURN = 3, 7


@kernel
def _alone(card: int) -> int:
    return when(holds(DECK, card), bit(card))


@kernel_apart
def _kept(view: View, discard: int) -> int:
    """My ten cards. Of eleven, those without this discard or else without the best."""
    if count(view.hand) <= HAND_SIZE:
        return view.hand
    if not holds(view.hand, discard):
        discard = last(best_discards(view.hand, view.legal))
    return view.hand ^ bit(discard)


@kernel
def stage_number(turn: int) -> int:
    return int(turn > _LAST_EARLY_TURN) + int(turn > _LAST_MIDDLE_TURN)


@kernel_apart
def deadwood_kept(view: View, discard: int = NO_CARD) -> int:
    """The deadwood of my ten cards; of eleven, after this discard or else the best."""
    return deadwood(_kept(view, discard))


@kernel_apart
def gin_cards(view: View, discard: int = NO_CARD) -> int:
    """How many unseen cards would give me gin on the next draw, after this discard if any."""
    kept, found = _kept(view, discard), 0
    draws = melding_cards(kept) & unseen(view)
    while draws:
        card, draws = first(draws), rest(draws)
        eleven = kept | bit(card)
        if count(eleven & ~(in_sets(eleven) | in_runs(eleven))) <= 1:
            found += deadwood_after_draw(kept, card) == 0
    return found


@kernel_apart
def prospects(view: View, discard: int) -> tuple[int, int, int]:
    """The next three terms at once."""
    kept, hidden = _kept(view, discard), unseen(view)
    sets, runs = spread(kept, view.pile)
    loose = kept & ~(sets | runs)
    return count(loose), count(melding_cards(loose) & hidden), count(fits(sets, runs) & hidden)


@kernel
def loose_cards(view: View, discard: int = NO_CARD) -> int:
    """How many of my ten cards are in no meld."""
    return prospects(view, discard)[0]


@kernel
def live_draws(view: View, discard: int = NO_CARD) -> int:
    """How many unseen cards make a new meld with my ten."""
    return prospects(view, discard)[1]


@kernel
def live_extensions(view: View, discard: int = NO_CARD) -> int:
    """How many unseen cards extend a meld of my ten."""
    return prospects(view, discard)[2]


@kernel_apart
def shape_number(view: View, card: int) -> int:
    own = _alone(card)
    if not own:
        return _LONE
    loose = unmelded(view.hand | own)
    if not own & loose:
        return _MELDED
    run, gap = loose & adjacent(own), loose & one_apart(own)
    if loose & set_mates(card):
        return _TRIANGLE if run | gap else _PAIR
    return _RUN if run else _GAP if gap else _LONE


@kernel_apart
def card_draws(view: View, card: int) -> int:
    """How many unseen cards make a new meld only if I hold this one."""
    own = _alone(card)
    loose = unmelded(view.hand | own)
    return count(melding_cards(loose) & ~melding_cards(loose & ~own) & unseen(view))


@kernel
def ways_to_meld(view: View, card: int) -> int:
    """How many pairs that the opponent might hold meld with this card."""
    return nearby.ways_to_meld(unseen(view) | view.their_known, card) if _alone(card) else 0


@kernel
def near(card: int) -> int:
    """The other cards of its rank, and those within two in its suit."""
    return neighbours(_alone(card)) & ~_alone(card)


@kernel
def rank_thrown(view: View, card: int) -> bool:
    """Whether the opponent threw another card of this rank."""
    return _alone(card) != 0 and set_mates(card) & view.their_discards != 0


@kernel
def melds(view: View) -> bool:
    """Whether the upcard would be in a meld of my hand."""
    return shape_number(view, view.upcard) == _MELDED


@kernel_apart
def reduces_by(view: View) -> int:
    """The most by which taking the upcard lowers my deadwood."""
    if not _alone(view.upcard) or count(view.hand) != HAND_SIZE:
        return 0
    return deadwood(view.hand) - deadwood_after_draw(view.hand, view.upcard)


@kernel
def speculative(view: View) -> bool:
    """Whether the upcard does not meld, but adds a live draw."""
    return not melds(view) and card_draws(view, view.upcard) > 0
