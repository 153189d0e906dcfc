"""Hands in which a learner tries other moves too, and plays each out on the same cards."""

from math import inf

from simcore.bits import NO_CARD, bit, count, first, rest
from simcore.branchless import at_seat
from simcore.cards import PACK
from simcore.engine import NOBODY, Players
from simcore.gin.match import begin_match, match_is_over, pass_the_deal
from simcore.gin.melds import total_value, unmelded
from simcore.gin.play import ask, is_forced, make, pending, play_turn
from simcore.gin.rules import DECK_SIZE, HAND_SIZE, SEATS
from simcore.gin.strategies.learned import master
from simcore.gin.strategies.learned.choices import KNOCKING, NO_DISCARD, PLAYING_ON
from simcore.gin.strategies.learned.master_features import (
    move_amounts,
    move_rows,
    situation_amounts,
    situation_rows,
)
from simcore.gin.strategies.learned.stakes import gain, middling_gain
from simcore.gin.strategies.simple import fresh_discards
from simcore.gin.table import DISCARDING, DRAWING, Table, deal
from simcore.gin.view import View
from simcore.jit import kernel, kernel_apart
from simcore.lessons import Lessons, LessonState, add_move, studying, write_inputs
from simcore.order import OVER
from simcore.records import Array
from simcore.rng import derive, shuffle_pack

_MIDDLING_WIN = 10.0  # in the network's values
# Whether to knock or to take is seldom asked, and much depends on it.
_CLOSE_DISCARDS, _CLOSE_OTHERWISE = 0.35, 2.0
_STRAY_DISCARDS, _STRAY_OTHERWISE = 0.03, 0.12


@kernel
def _add_move(state: LessonState, card: int, output: int, value: float) -> None:
    if value > -inf:
        add_move(state, card, output, value)


@kernel_apart
def _list_moves(table: Table, view: View, state: LessonState) -> None:
    """A take is listed as the best discard after it."""
    if table.phase == DISCARDING:
        cards = master.candidates(view, view.hand, fresh_discards(view))
        while cards:
            card, playing_on, knocking = master.weigh(view, view.hand, bit(first(cards)))
            _add_move(state, card, PLAYING_ON, playing_on)
            _add_move(state, card, KNOCKING, knocking)
            cards = rest(cards)
    elif is_forced(table) or not master.tempting(view):
        _add_move(state, NO_DISCARD, master.DRAWING, 0.0)
    else:
        drawing = master.weigh(view, view.hand, bit(NO_DISCARD))[1]
        _add_move(state, NO_DISCARD, master.DRAWING, drawing)
        card, playing_on, knocking = master.weigh(view, *master.discards_after_taking(view))
        output = KNOCKING if knocking > playing_on else PLAYING_ON
        _add_move(state, card, output, max(playing_on, knocking))


@kernel
def _keep_in_step(table: Table, turns: int) -> None:
    """After a take, the stock's top card goes to its bottom, which nobody can notice.

    Lines that differ by a take then still draw the same cards, so luck cancels between them.
    """
    if table.turns > turns and table.from_pile[turns] and table.phase != OVER:
        top = DECK_SIZE - table.stock
        skipped = table.deck[top]
        for place in range(top, DECK_SIZE - 1):
            table.deck[place] = table.deck[place + 1]
        table.deck[DECK_SIZE - 1] = skipped


@kernel_apart
def _play_turn(table: Table, views: Array, players: Players) -> None:
    seat, turns = table.seat, table.turns
    play_turn(table, views[seat], views[1 - seat], at_seat(players, seat))
    _keep_in_step(table, turns)


@kernel
def _play_out(table: Table, views: Array, players: Players) -> None:
    while table.phase != OVER:
        _play_turn(table, views, players)


@kernel_apart
def _make(table: Table, views: Array, state: LessonState, move: int) -> None:
    turns, output = table.turns, state.outputs[move]
    if table.phase == DRAWING:
        make(table, views, int(output != master.DRAWING))
        return
    make(table, views, state.choices[move])
    make(table, views, int(output == KNOCKING))
    _keep_in_step(table, turns)


@kernel_apart
def _worth(table: Table, view: View, _state: LessonState) -> float:
    """Of a hand that is over, to this seat."""
    if table.winner == NOBODY:
        return 0.0
    won = _MIDDLING_WIN * gain(view, table.winner, table.points) / middling_gain(view)
    return won if table.winner == view.seat else -won


@kernel_apart
def _write_move(
    _table: Table, view: View, state: LessonState, move: int, lessons: Lessons, which: int
) -> None:
    card, drawing = state.choices[move], state.outputs[move] == master.DRAWING
    thrown = 0 if drawing else bit(card)
    kept = view.hand ^ thrown
    if not drawing and count(view.hand) == HAND_SIZE:  # so it is a take
        kept |= bit(view.upcard)
    loose = unmelded(kept)
    amounts = situation_amounts(view) + move_amounts(view, kept, loose, thrown)
    rows = situation_rows(view) + move_rows(total_value(loose), thrown)
    write_inputs(lessons.amounts[state.kept, which], amounts)
    write_inputs(lessons.rows[state.kept, which], rows)


@kernel
def _curiosity(table: Table, state: LessonState, move: int, usual: int) -> tuple[float, float]:
    if state.outputs[move] == state.outputs[usual]:
        return _CLOSE_DISCARDS, _STRAY_DISCARDS
    other_card = table.phase == DISCARDING and state.choices[move] != state.choices[usual]
    return 2 * _CLOSE_DISCARDS if other_card else _CLOSE_OTHERWISE, _STRAY_OTHERWISE


@kernel_apart
def _watch(table: Table, views: Array, players: Players, state: LessonState) -> tuple[int, int]:
    is_draw, answer = table.phase == DRAWING, ask(table, views, players)
    make(table, views, answer)
    if is_draw:
        move = (state.moves - 1) * answer  # a take is listed last, if at all
        return (state.choices[move], state.outputs[move]) if move == answer else (NO_CARD, 0)
    knocks = ask(table, views, players)
    make(table, views, knocks)
    return answer, KNOCKING if knocks else PLAYING_ON


_study_hand = studying(
    pending, _list_moves, _curiosity, _write_move, _make, _play_turn, _play_out, _worth, _watch
)


@kernel
def study(
    tables: Array,
    views: Array,
    players: Players,
    learners: int,
    seed: int,
    states: Array,
    wanted: int,
    lessons: Lessons,
    seats: Array,
) -> tuple[int, int]:
    """Go on with the table's match, and with new ones, until so many lessons are written.

    Returns how many lessons there are, and how many matches ended.
    """
    table, state, ended, hands = tables[0], states[0], 0, 0
    state.rng, state.kept, state.settled = seed, 0, 0
    while state.kept < wanted and hands < wanted:
        key = derive(seed, hands)
        if table.number == 0:
            begin_match(table, views, key)
        shuffle_pack(table, views[:SEATS], PACK, key, 0)
        deal(table, views)
        _study_hand(tables, views, players, learners, state, lessons, seats)
        pass_the_deal(table, views)
        if match_is_over(table):
            table.number, ended = 0, ended + 1
        hands += 1
    return state.kept, ended
