"""Playing up to a position that a player has typed, in one call where the stepper would take many.

Views come as arrays of one, which unbox faster.
"""

from simcore.bits import NO_CARD
from simcore.cards import DECK, LANE
from simcore.gin.melds import deadwood
from simcore.gin.play import make
from simcore.gin.rules import DECK_SIZE
from simcore.gin.stepper import sit_down
from simcore.gin.table import DRAWING, KNOCKING, hand_limit, hand_multiplier
from simcore.jit import kernel
from simcore.records import Array

_FORGOTTEN = LANE - 1  # no card has this number


@kernel
def play_up_to(
    tables: Array, views: Array, seen: Array, first_upcard: int, card: int, takes: bool
) -> int:
    """Bring a view from the beginning of its turn to the decision, past its draw of any `card`.

    Returns the phase in which the rules let the turn begin, which may be OVER.
    """
    table, view, seat = tables[0], seen[0], seen[0].seat
    view.knock_limit = hand_limit(view.rules, first_upcard)
    view.multiplier = hand_multiplier(view.rules, first_upcard)
    view.deadwood = deadwood(view.hand)
    sit_down(table, views, view, DRAWING, views)
    table.deck[DECK_SIZE - table.stock] = card
    if table.upcard == NO_CARD:
        table.upcard = _FORGOTTEN
    if table.turns:  # the end of the turn before decides whether this one begins
        table.turns, table.seat, table.phase = table.turns - 1, 1 - seat, KNOCKING
        make(table, views, 0)
    begun = table.phase
    while card != NO_CARD and table.phase == DRAWING:  # any passes come before the first draw
        make(table, views, int(takes))
    views[seat].their_passes &= DECK
    seen[0] = views[seat]
    return begun
