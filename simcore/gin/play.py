"""The course of a hand: who is asked what, and which answers are legal."""

from collections.abc import Sequence

from simcore.bits import bit, holds
from simcore.branchless import at_seat, natural
from simcore.engine import Decision, IllegalMove, Players
from simcore.gin.melds import deadwood, deadwood_after_draw
from simcore.gin.rules import DEAD, DEAD_STOCK, SEATS, STALLED
from simcore.gin.table import (
    DISCARDING,
    DRAWING,
    KNOCKING,
    Table,
    abandon,
    discard,
    draw_from_stock,
    end_turn,
    knock,
    pass_upcard,
    take_upcard,
)
from simcore.gin.view import View
from simcore.jit import kernel, kernel_apart
from simcore.order import OVER
from simcore.records import Array

FIRST_OFFER, STOCK_ONLY, FREE_DRAW = range(3)


@kernel
def kind_of_draw(turns: int, passes: int) -> int:
    """The first upcard is offered to each in turn. If both pass, play opens from the stock."""
    return FREE_DRAW if turns else FIRST_OFFER if passes < SEATS else STOCK_ONLY


@kernel
def _draw(table: Table, mine: View, theirs: View, takes: bool) -> None:
    if takes:
        take_upcard(table, mine, theirs)
    elif kind_of_draw(table.turns, table.passes) == FIRST_OFFER:
        pass_upcard(table, theirs)
    else:
        draw_from_stock(table, mine, theirs)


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
def _play_on(table: Table, mine: View, theirs: View) -> None:
    """End a turn without a knock."""
    if table.stock <= DEAD_STOCK:
        _play_on_with_dead_stock(table, mine, theirs)
        return
    end_turn(table, mine, theirs)
    if table.turns >= table.rules.max_turns:
        abandon(table, STALLED)


@kernel
def _is_forced(table: Table, phase: int) -> bool:
    if phase == DRAWING:
        return kind_of_draw(table.turns, table.passes) == STOCK_ONLY
    return phase == KNOCKING and table.deadwood[natural(table.seat)] > table.knock_limit


@kernel
def _ask(table: Table, view: View, player: Sequence[Decision], phase: int) -> int:
    if phase == DISCARDING:
        return player[DISCARDING](view)
    return int(not _is_forced(table, phase) and at_seat(player, phase)(view) != 0)


@kernel
def _make(table: Table, mine: View, theirs: View, phase: int, answer: int) -> None:
    if phase == DRAWING:
        _draw(table, mine, theirs, answer != 0)
    elif phase == DISCARDING:
        table.move = answer
        if not holds(table.legal, answer):
            raise IllegalMove
        discard(table, mine, theirs, answer)
    elif answer:
        knock(table)
    else:
        _play_on(table, mine, theirs)


@kernel
def pending(table: Table) -> int:
    return table.phase


@kernel
def is_forced(table: Table) -> bool:
    """Whether the seat must draw from the stock, or may not knock."""
    return _is_forced(table, table.phase)


@kernel
def ask(table: Table, views: Array, players: Players) -> int:
    """The answer of the seat whose move it is, who is not asked where there is no choice."""
    return _ask(table, views[table.seat], at_seat(players, table.seat), table.phase)


@kernel_apart
def make(table: Table, views: Array, answer: int) -> None:
    _make(table, views[table.seat], views[1 - table.seat], table.phase, answer)


@kernel
def play_turn(table: Table, mine: View, theirs: View, player: Sequence[Decision]) -> None:
    """Or the rest of one. Each phase is named, so that only its own branches are compiled."""
    if table.phase == DRAWING:
        _make(table, mine, theirs, DRAWING, _ask(table, mine, player, DRAWING))
    if table.phase == DISCARDING:
        _make(table, mine, theirs, DISCARDING, _ask(table, mine, player, DISCARDING))
    if table.phase == KNOCKING:
        _make(table, mine, theirs, KNOCKING, _ask(table, mine, player, KNOCKING))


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
