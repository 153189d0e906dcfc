"""The course of a hand: who is asked what, and which answers are legal."""

from collections.abc import Sequence

from simcore.bits import bit, holds
from simcore.engine import Decision, IllegalMove, Players
from simcore.gin.melds import deadwood, deadwood_after_draw
from simcore.gin.rules import DEAD, DEAD_STOCK, SEATS, STALLED
from simcore.gin.table import (
    DISCARDING,
    DRAWING,
    OVER,
    Table,
    abandon,
    discard,
    draw_from_stock,
    end_turn,
    knock,
    pass_upcard,
    take_upcard,
)
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE, View
from simcore.hints import at_seat, natural
from simcore.jit import kernel, kernel_apart
from simcore.records import Array


@kernel
def must_draw_from_stock(table: Table) -> bool:
    return table.turns == 0 and table.passes == SEATS


@kernel
def draw(table: Table, mine: View, theirs: View, takes: bool) -> None:
    if takes:
        take_upcard(table, mine, theirs)
    elif table.turns == 0 and table.passes < SEATS:
        pass_upcard(table, theirs)
    else:
        draw_from_stock(table, mine, theirs)


@kernel
def may_knock(table: Table) -> bool:
    return table.deadwood[natural(table.seat)] <= table.knock_limit


@kernel
def _retract_last_call(table: Table) -> None:
    taken, thrown = table.drew[table.turns], table.upcard
    table.hands[table.seat] ^= bit(taken) | bit(thrown)
    table.pile ^= bit(taken) | bit(thrown)
    table.deadwood[table.seat] = deadwood(table.hands[table.seat])
    abandon(table, DEAD)


@kernel_apart
def _play_on_with_dead_stock(table: Table, mine: View, theirs: View) -> None:
    if table.from_pile[table.turns]:  # so this turn began with the stock already dead
        _retract_last_call(table)
        return
    end_turn(table, mine, theirs)
    if (
        table.rules.last_discard_knock
        and deadwood_after_draw(table.hands[table.seat], table.upcard) <= table.knock_limit
    ):
        # Taking it shows the player nothing new, so the take is undone unless a knock follows.
        take_upcard(table, theirs, mine)
    else:
        abandon(table, DEAD)


@kernel
def play_on(table: Table, mine: View, theirs: View) -> None:
    """End a turn without a knock."""
    if table.stock <= DEAD_STOCK:
        _play_on_with_dead_stock(table, mine, theirs)
        return
    end_turn(table, mine, theirs)
    if table.turns >= table.rules.max_turns:
        abandon(table, STALLED)


@kernel
def play_turn(table: Table, mine: View, theirs: View, player: Sequence[Decision]) -> None:
    if table.phase == DRAWING:
        draw(table, mine, theirs, not must_draw_from_stock(table) and player[TAKE](mine) != 0)
        if table.phase == DRAWING:
            return
    if table.phase == DISCARDING:
        table.move = player[DISCARD](mine)
        if not holds(table.legal, table.move):
            raise IllegalMove
        discard(table, mine, theirs, table.move)
    if may_knock(table) and player[KNOCK_NOW](mine) != 0:
        knock(table)
    else:
        play_on(table, mine, theirs)


@kernel_apart
def play_hand(table: Table, views: Array, players: Players) -> None:
    """Play from any position to the end of the hand."""
    seat = table.seat
    mine, player = views[seat], at_seat(players, seat)
    theirs, opponent = views[1 - seat], at_seat(players, 1 - seat)
    # A whole round at a time, so that neither seat's view and player have to be found again.
    while table.phase != OVER:
        play_turn(table, mine, theirs, player)
        if table.phase != OVER:
            play_turn(table, theirs, mine, opponent)
