"""Hands in which a learner tries other moves too, and plays each out on the same cards."""

from math import inf
from typing import Annotated

import numpy as np

from simcore.bits import bit, count, first, holds, rest
from simcore.cards import PACK
from simcore.engine import NOBODY, Players
from simcore.gin.match import match_is_over, score_hand
from simcore.gin.melds import total_value, unmelded
from simcore.gin.play import draw, must_draw_from_stock, play_on, play_turn
from simcore.gin.rules import DECK_SIZE, HAND_SIZE, SEATS
from simcore.gin.sheet import clear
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
from simcore.gin.table import DISCARDING, DRAWING, OVER, Table, deal, discard, knock
from simcore.gin.view import View
from simcore.hints import at_seat
from simcore.jit import kernel, kernel_apart
from simcore.lessons import TRIED, USUAL, Lessons, worth_trying, write_inputs
from simcore.records import Array, Record
from simcore.rng import derive, draw_dealer, open_streams, random_fraction, shuffle

_MOST_MOVES = 24
_MIDDLING_WIN = 10.0  # in the network's values
# Whether to knock or to take is seldom asked, and much depends on it.
_CLOSE_DISCARDS, _CLOSE_OTHERWISE = 0.35, 2.0
_STRAY_DISCARDS, _STRAY_OTHERWISE = 0.03, 0.12


class Desk(Record):
    """A turn's moves, and how far the lessons have got."""

    rng: int
    moves: int
    kept: int
    settled: int  # later lessons still wait for the end of the usual line
    cards: Annotated[Array, np.int64, (_MOST_MOVES,)]
    outputs: Annotated[Array, np.int64, (_MOST_MOVES,)]
    values: Annotated[Array, np.float64, (_MOST_MOVES,)]


@kernel
def _add_move(desk: Desk, card: int, output: int, value: float) -> None:
    if value > -inf:
        desk.cards[desk.moves], desk.outputs[desk.moves] = card, output
        desk.values[desk.moves] = value
        desk.moves += 1


@kernel_apart
def _list_moves(table: Table, view: View, desk: Desk) -> None:
    """A take is listed as the best discard after it."""
    desk.moves = 0
    if table.phase == DISCARDING:
        cards = master.candidates(view, view.hand, fresh_discards(view))
        while cards:
            card, playing_on, knocking = master.weigh(view, view.hand, bit(first(cards)))
            _add_move(desk, card, PLAYING_ON, playing_on)
            _add_move(desk, card, KNOCKING, knocking)
            cards = rest(cards)
    elif must_draw_from_stock(table) or not master.tempting(view):
        _add_move(desk, NO_DISCARD, master.DRAWING, 0.0)
    else:
        drawing = master.weigh(view, view.hand, bit(NO_DISCARD))[1]
        _add_move(desk, NO_DISCARD, master.DRAWING, drawing)
        card, playing_on, knocking = master.weigh(view, *master.discards_after_taking(view))
        output = KNOCKING if knocking > playing_on else PLAYING_ON
        _add_move(desk, card, output, max(playing_on, knocking))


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


@kernel_apart
def _make(table: Table, views: Array, desk: Desk, move: int) -> None:
    mine, theirs, turns = views[table.seat], views[1 - table.seat], table.turns
    if table.phase == DRAWING:
        draw(table, mine, theirs, desk.outputs[move] != master.DRAWING)
        return
    discard(table, mine, theirs, desk.cards[move])
    if desk.outputs[move] == KNOCKING:
        knock(table)
    else:
        play_on(table, mine, theirs)
        _keep_in_step(table, turns)


@kernel_apart
def _worth(table: Table, view: View) -> float:
    """Of a hand that is over, to this seat."""
    if table.winner == NOBODY:
        return 0.0
    won = _MIDDLING_WIN * gain(view, table.winner, table.points) / middling_gain(view)
    return won if table.winner == view.seat else -won


@kernel_apart
def _try_out(tables: Array, views: Array, players: Players, desk: Desk, move: int) -> float:
    """On the spare table and views, which come after the real ones."""
    tables[1], views[SEATS], views[SEATS + 1] = tables[0], views[0], views[1]
    table, spare = tables[1], views[SEATS:]
    _make(table, spare, desk, move)
    while table.phase != OVER:
        _play_turn(table, spare, players)
    return _worth(table, views[tables[0].seat])


@kernel_apart
def _write_move(view: View, desk: Desk, move: int, lessons: Lessons, which: int) -> None:
    card, drawing = desk.cards[move], desk.outputs[move] == master.DRAWING
    thrown = 0 if drawing else bit(card)
    kept = view.hand ^ thrown
    if not drawing and count(view.hand) == HAND_SIZE:  # so it is a take
        kept |= bit(view.upcard)
    loose = unmelded(kept)
    amounts = situation_amounts(view) + move_amounts(view, kept, loose, thrown)
    rows = situation_rows(view) + move_rows(total_value(loose), thrown)
    write_inputs(lessons.amounts[desk.kept, which], amounts)
    write_inputs(lessons.rows[desk.kept, which], rows)
    lessons.outputs[desk.kept, which] = desk.outputs[move]


@kernel
def _settle(desk: Desk, lessons: Lessons, seats: Array, seat: int, worth: float) -> None:
    """Take what the usual line was worth to this seat from what each tried move brought."""
    for lesson in range(desk.settled, desk.kept):
        lessons.gains[lesson] -= worth if seats[lesson] == seat else -worth
    desk.settled = desk.kept


@kernel_apart
def _study_turn(
    tables: Array, views: Array, players: Players, desk: Desk, lessons: Lessons, seats: Array
) -> None:
    table = tables[0]
    view = views[table.seat]
    _list_moves(table, view, desk)
    usual = 0
    for move in range(desk.moves):
        usual = move if desk.values[move] > desk.values[usual] else usual
    made = usual
    for move in range(desk.moves):
        alike, gap = (
            desk.outputs[move] == desk.outputs[usual],
            desk.values[usual] - desk.values[move],
        )
        close = _CLOSE_DISCARDS if alike else _CLOSE_OTHERWISE
        if not alike and table.phase == DISCARDING and desk.cards[move] != desk.cards[usual]:
            close = _CLOSE_DISCARDS * 2
        if move == usual or desk.kept == len(seats) or not worth_trying(desk, gap, close):
            continue
        _write_move(view, desk, move, lessons, TRIED)
        _write_move(view, desk, usual, lessons, USUAL)
        lessons.gains[desk.kept] = _try_out(tables, views, players, desk, move)
        seats[desk.kept] = table.seat
        desk.kept += 1
        # Now and then it strays, or it would never learn to play what a tried move leads to.
        if random_fraction(desk) < (_STRAY_DISCARDS if alike else _STRAY_OTHERWISE):
            made = move
    if made != usual:
        _settle(desk, lessons, seats, table.seat, _try_out(tables, views, players, desk, usual))
    _make(table, views, desk, made)


@kernel
def study(
    tables: Array,
    views: Array,
    players: Players,
    learners: int,
    seed: int,
    desks: Array,
    wanted: int,
    lessons: Lessons,
    seats: Array,
) -> tuple[int, int]:
    """Go on with the table's match, and with new ones, until so many lessons are written.

    `learners` is a set of seats. Returns how many lessons there are, and how many matches ended.
    """
    table, desk, ended, hands = tables[0], desks[0], 0, 0
    desk.rng, desk.kept, desk.settled = seed, 0, 0
    while desk.kept < wanted and hands < wanted:
        key = derive(seed, hands)
        if table.number == 0:
            table.dealer = draw_dealer(table, key, SEATS)
            for sheet in (table.sheet, views[0].sheet, views[1].sheet):
                clear(sheet, table.rules)
        open_streams(table, views[:SEATS], key, 0)
        shuffle(table, table.deck, PACK)
        deal(table, views)
        while table.phase != OVER:
            if holds(learners, table.seat):
                _study_turn(tables, views, players, desk, lessons, seats)
            else:
                _play_turn(table, views, players)
        _settle(desk, lessons, seats, 0, _worth(table, views[0]))
        score_hand(table, views)
        if match_is_over(table):
            table.number, ended = 0, ended + 1
        hands += 1
    return desk.kept, ended
