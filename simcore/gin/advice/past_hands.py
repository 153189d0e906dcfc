"""The hands that a player held, from those shown at the end and a guess at what was drawn when."""

from simcore.bits import NO_CARD, bit, count
from simcore.gin.melds import deadwood
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.jit import kernel
from simcore.records import Array


@kernel
def fill_hands(
    views: Array, kinds: Array, deals: Array, pools: Array, drawn: Array, options: Array
) -> None:
    """Give the views of one player, in the order of play, the cards held in each.

    A pool has those and all that the deal's later turns draw from the stock; with none, the view
    stays as it is. `drawn` has each discard's card from the stock, or NO_CARD.
    """
    later = 0
    for at in range(len(views) - 1, -1, -1):
        view, kind = views[at], kinds[at]
        if at + 1 < len(views) and deals[at + 1] != deals[at]:
            later = 0
        if not pools[at]:
            continue
        view.hand = pools[at] & ~later
        if kind == KNOCK_NOW and drawn[at - 1] != NO_CARD:
            view.drawn = view.drew[view.turns] = drawn[at - 1]
        if kind == DISCARD and drawn[at] != NO_CARD:
            view.drawn = view.drew[view.turns] = drawn[at]
            later |= bit(drawn[at])
        if kind == DISCARD:
            view.deadwood = deadwood(view.hand ^ bit(view.drawn))
            view.legal = view.hand ^ bit(view.drawn) * (drawn[at] == NO_CARD)
            options[at] = count(view.legal)
        else:
            view.deadwood = deadwood(view.hand)
            options[at] = 1 + (kind == TAKE or view.deadwood <= view.knock_limit)
