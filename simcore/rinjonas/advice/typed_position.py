"""Playing up to a position that a player has typed, in one call where the stepper takes many."""

from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.advice.splits import count_splits
from simcore.rinjonas.play import make, pending, show
from simcore.rinjonas.rules import DECK_SIZE, SEATS
from simcore.rinjonas.table import deal, lay_aside


@kernel
def play_through(
    tables: Array, views: Array, turned: int, aside: int, plays: Array, hidden: Array
) -> tuple[int, bool]:
    """From a table with its score, dealer and known `hands`, to the decision after the plays.

    `turned` is a printed card, and `aside` is 0 if unseen, or -1 if still to be chosen. Also says
    whether any world fits, and raises IllegalMove.
    """
    table = tables[0]
    known = table.hands[0], table.hands[1], table.hands[2]
    for place in range(DECK_SIZE):
        table.deck[place] = (turned + place) % DECK_SIZE
    deal(table, views)
    for seat in range(SEATS):
        table.hands[seat] = known[seat]
    if aside > 0:
        make(table, views, aside)
    elif aside == 0:
        lay_aside(table, views[table.dealer], 0)
    for card in plays:
        make(table, views, card)
    show(table, views[table.seat])
    return pending(table), count_splits(views[table.seat], hidden[0]) != 0
