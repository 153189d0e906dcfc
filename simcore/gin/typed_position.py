"""Playing up to a position that a player has typed, in one call where the stepper would take many.

Views come as arrays of one, which unbox faster.
"""

from simcore.bits import NO_CARD, TOP_BIT
from simcore.cards import DECK
from simcore.gin.melds import deadwood
from simcore.gin.play import make
from simcore.gin.rules import DECK_SIZE
from simcore.gin.stepper import sit_down
from simcore.gin.table import DRAWING, hand_limit, hand_multiplier
from simcore.jit import kernel
from simcore.records import Array


@kernel
def work_out(seen: Array, first_upcard: int) -> None:
    """What follows from the cards, in a view from before the draw."""
    view = seen[0]
    view.knock_limit = hand_limit(view.rules, first_upcard)
    view.multiplier = hand_multiplier(view.rules, first_upcard)
    view.deadwood = deadwood(view.hand)


@kernel
def draw(tables: Array, views: Array, seen: Array, card: int, takes: bool) -> None:
    """Bring the view past its draw of this card, in a hand that is neither dead nor stalled."""
    table, seat = tables[0], seen[0].seat
    sit_down(table, views, seen[0], DRAWING, views)
    table.deck[DECK_SIZE - table.stock] = card
    if table.upcard == NO_CARD:
        table.upcard = TOP_BIT  # forgotten, and no card has this number
    while table.phase == DRAWING:  # on the first turn, the passes come before the draw
        make(table, views, int(takes))
    views[seat].their_passes &= DECK
    seen[0] = views[seat]
