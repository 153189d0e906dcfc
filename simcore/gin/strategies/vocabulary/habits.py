"""Ways to choose a discard that a player can follow at the table."""

from math import inf

from simcore.bits import NO_CARD, bit, first, rest
from simcore.gin.melds import deadwood, likely_discards
from simcore.gin.strategies.vocabulary.terms import prospects, ways_to_meld
from simcore.gin.view import View
from simcore.jit import kernel_apart


@kernel_apart
def counted_discard(view: View, live_draw: int, loose_card: int, danger: int) -> int:
    """The discard that leaves the least deadwood, less so much for each unseen card that would
    meld, and plus so much for each loose card and for each way in which they could meld it.
    """
    best, least, cards = NO_CARD, inf, likely_discards(view.hand, view.legal)
    while cards:
        card, cards = first(cards), rest(cards)
        loose, draws, extensions = prospects(view, card)
        if not loose:
            return card
        cost = deadwood(view.hand ^ bit(card)) - live_draw * (draws + extensions)
        cost += loose_card * loose + danger * ways_to_meld(view, card)
        if cost < least:
            best, least = card, cost
    return best
