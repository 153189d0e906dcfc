"""Deals in which a learner tries other moves too, and plays each out on the same cards."""

from typing import Annotated

import numpy as np

from simcore.bits import bit, first, rest
from simcore.cards import suit_of
from simcore.engine import Players
from simcore.evaluator import begin, score
from simcore.jit import kernel, kernel_apart
from simcore.lessons import Lessons, LessonState, add_move, studying, write_inputs
from simcore.networks import UNIT
from simcore.records import Array
from simcore.rinjonas.match import begin_match, match_is_over, pass_the_deal
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.play import ask, make, pending, play_deal, show
from simcore.rinjonas.rules import DEALS, SEATS
from simcore.rinjonas.settlement import HALVES, settlement
from simcore.rinjonas.strategies.learned import master
from simcore.rinjonas.strategies.learned.master_facts import (
    card_rows,
    dealer_rows,
    pair_rows,
    situation_rows,
)
from simcore.rinjonas.strategies.learned.money import usual_cents
from simcore.rinjonas.strategies.learned.pair_facts import candidates
from simcore.rinjonas.strategies.learned.signals import shown
from simcore.rinjonas.table import Table, deal
from simcore.rinjonas.tricks import partners
from simcore.rinjonas.view import View, left_of
from simcore.rng import (
    derive,
    random_below,
    shuffle_pack,
)

_RECENT, _FUTURES = 256, 32
_USUAL_PAYMENT = 80.0  # ten times as much, in the network's values
_CLOSE_CARDS, _CLOSE_PAIRS, _STRAYING = 0.6, 0.35, 0.01
# In the last deal a point decides all or nothing, where earlier it only shifts the chances.
_TRUST, _CLOSENESS = (1.0, 0.8, 0.4), (1.0, 1.0, 0.7)


class StateWithFutures(LessonState):
    """With recent deals, which stand for those to come."""

    future: int  # where this deal's futures begin among the recent deals
    dealt: Annotated[Array, np.int64, (SEATS,)]  # recent deals so far, by dealer
    totals: Annotated[Array, np.int64, (SEATS,)]
    dashes: Annotated[Array, np.int64, (SEATS,)]
    recent_points: Annotated[Array, np.int16, (SEATS, _RECENT, SEATS)]  # by dealer, deal, seat
    recent_dashes: Annotated[Array, np.int16, (SEATS, _RECENT, SEATS)]


@kernel
def _add_move(state: StateWithFutures, choice: int, value: int) -> None:
    add_move(state, choice, 0, value / (UNIT * UNIT))


@kernel_apart
def _list_pairs(view: View, state: StateWithFutures) -> None:
    weights, cards = master.weights_of(view), candidates(view)
    begun = begin(weights, (), dealer_rows(view))
    while cards:
        card, cards = first(cards), rest(cards)
        others = cards & partners(view.rules, view.hand, card)
        while others:
            pair, others = bit(card) | bit(first(others)), rest(others)
            _add_move(state, pair, score(weights, begun, pair_rows(view, pair)))


@kernel_apart
def _list_cards(view: View, state: StateWithFutures) -> None:
    weights, seen, leading = master.weights_of(view), shown(view), view.position == 0
    begun = begin(weights, (), situation_rows(view, seen, leading))
    cards = master.cards_to_weigh(view, leading)
    while cards:
        card, cards = first(cards), rest(cards)
        rows = card_rows(view, seen, leading, suit_of(card), card)
        _add_move(state, card, score(weights, begun, rows))


@kernel
def _list_moves(table: Table, view: View, state: StateWithFutures) -> None:
    show(table, view)
    if not table.aside:
        _list_pairs(view, state)
    elif rest(view.legal):
        _list_cards(view, state)
    else:
        _add_move(state, first(view.legal), 0)


@kernel
def _curiosity(
    table: Table, _state: StateWithFutures, _move: int, _usual: int
) -> tuple[float, float]:
    return (_CLOSE_CARDS if table.aside else _CLOSE_PAIRS) * _CLOSENESS[table.number], _STRAYING


@kernel_apart
def _write_move(
    table: Table, view: View, state: StateWithFutures, move: int, lessons: Lessons, which: int
) -> None:
    choice, rows = state.choices[move], lessons.rows[state.kept, which]
    lessons.trust[state.kept] = _TRUST[table.number]
    if table.aside:
        seen, leading = shown(view), view.position == 0
        own = card_rows(view, seen, leading, suit_of(choice), choice)
        write_inputs(rows, situation_rows(view, seen, leading) + own)
    else:
        write_inputs(rows, dealer_rows(view) + pair_rows(view, choice))


@kernel
def _make(table: Table, views: Array, state: StateWithFutures, move: int) -> None:
    make(table, views, state.choices[move])


@kernel
def _play_turn(table: Table, views: Array, players: Players) -> None:
    make(table, views, ask(table, views, players))


@kernel
def _watch(
    table: Table, views: Array, players: Players, _state: StateWithFutures
) -> tuple[int, int]:
    make(table, views, ask(table, views, players))
    return table.move, 0


@kernel_apart
def _worth(table: Table, view: View, state: StateWithFutures) -> float:
    """A scored deal's fines, and the mean settlement if recent deals were the ones to come."""
    seat, to_come = view.seat, DEALS - 1 - table.number
    futures, halves = _FUTURES if to_come else 1, 0
    for future in range(futures):
        for other in range(SEATS):
            state.totals[other], state.dashes[other] = table.totals[other], table.dashes[other]
        dealer, recent = table.dealer, state.future + future
        for _ in range(to_come):
            dealer = left_of(dealer)
            for other in range(SEATS):
                state.totals[other] += state.recent_points[dealer, recent, other]
                state.dashes[other] += state.recent_dashes[dealer, recent, other]
        halves += settlement(table.rules, state.totals, state.dashes, seat)
    cents = halves / HALVES / futures + table.bower_fines[seat] + table.trickless_fines[seat]
    return _USUAL_PAYMENT * cents / usual_cents(table.rules)


_study_deal = studying(
    pending, _list_moves, _curiosity, _write_move, _make, _play_turn, play_deal, _worth, _watch
)


@kernel
def _remember(table: Table, state: StateWithFutures) -> None:
    recent = state.dealt[table.dealer] % _RECENT
    for seat in range(SEATS):
        state.recent_points[table.dealer, recent, seat] = table.points[seat]
        state.recent_dashes[table.dealer, recent, seat] = table.deal_dashes[seat]
    state.dealt[table.dealer] += 1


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
    """Play matches until so many lessons are written.

    Returns how many lessons there are, and how many matches ended.
    """
    table, state, ended = tables[0], states[0], 0
    state.rng, state.kept, state.settled = seed, 0, 0
    while state.kept < wanted:
        key = derive(seed, ended)
        begin_match(table, views, key)
        spare = min(state.dealt[0], _RECENT) - _FUTURES
        while not match_is_over(table):
            state.future = random_below(state, max(spare, 1))
            shuffle_pack(table, views[:SEATS], PACK, key, table.number)
            deal(table, views)
            _study_deal(tables, views, players, learners * (spare > 0), state, lessons, seats)
            _remember(table, state)
            pass_the_deal(table, views)
        ended += 1
    return state.kept, ended
