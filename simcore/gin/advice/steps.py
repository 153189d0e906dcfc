"""A hand one decision at a time, so that play can stop at one, or go on from a given move."""

from simcore.bits import holds
from simcore.engine import IllegalMove, Players
from simcore.gin.play import draw, may_knock, must_draw_from_stock, play_on
from simcore.gin.rules import SEATS
from simcore.gin.table import DISCARDING, DRAWING, Table, discard, knock
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.jit import kernel
from simcore.records import Array


@kernel
def copy_table(tables: Array, views: Array, other_tables: Array, other_views: Array) -> None:
    """Make the first of the other tables, and its views, the same as the first of these."""
    other_tables[0] = tables[0]
    for seat in range(SEATS):
        other_views[seat] = views[seat]


@kernel
def make(table: Table, views: Array, answer: int) -> None:
    mine, theirs = views[table.seat], views[1 - table.seat]
    if table.phase == DRAWING:
        draw(table, mine, theirs, answer != 0)
    elif table.phase == DISCARDING:
        table.move = answer
        if not holds(table.legal, answer):
            raise IllegalMove
        discard(table, mine, theirs, answer)
    elif answer:
        knock(table)
    else:
        play_on(table, mine, theirs)


@kernel
def ask(table: Table, views: Array, players: Players) -> int:
    """The answer of the seat whose move it is, who is not asked where there is no choice."""
    view, player = views[table.seat], players[table.seat]
    if table.phase == DRAWING:
        return int(not must_draw_from_stock(table) and player[TAKE](view) != 0)
    if table.phase == DISCARDING:
        return player[DISCARD](view)
    return int(may_knock(table) and player[KNOCK_NOW](view) != 0)


@kernel
def choose(table: Table, views: Array, players: Players) -> tuple[int, int]:
    """A whole move: the answer, and with a discard whether to knock. Only a discard is made."""
    answer = ask(table, views, players)
    if table.phase != DISCARDING:
        return answer, 0
    make(table, views, answer)
    return answer, ask(table, views, players)
