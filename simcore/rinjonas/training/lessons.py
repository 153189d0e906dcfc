"""Deals in which a learner tries other moves too, and plays each out on the same cards."""

from typing import Annotated

import numpy as np

from simcore.bits import bit, first, holds, rest
from simcore.cards import suit_of
from simcore.engine import Players
from simcore.evaluator import begin, score
from simcore.jit import kernel, kernel_apart
from simcore.lessons import TRIED, USUAL, Lessons, worth_trying, write_inputs
from simcore.networks import UNIT
from simcore.records import Array, Record
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.play import ask_dealer, ask_for_card, play_deal
from simcore.rinjonas.rules import DEALS, SEATS, TRICKS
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
from simcore.rinjonas.table import Table, deal, lay_aside, play_card, score_deal, show_turn
from simcore.rinjonas.tricks import discardable, legal_cards, partners
from simcore.rinjonas.view import View, left_of
from simcore.rng import derive, draw_dealer, open_streams, random_below, random_fraction, shuffle

_MOST_MOVES = 66  # pairs among twelve cards
_RECENT, _FUTURES = 256, 32
_USUAL_PAYMENT = 80.0  # ten times as much, in the network's values
_CLOSE_CARDS, _CLOSE_PAIRS, _STRAYING = 0.6, 0.35, 0.01
# In the last deal a point decides all or nothing, where earlier it only shifts the chances.
_TRUST, _CLOSENESS = (1.0, 0.8, 0.4), (1.0, 1.0, 0.7)


class Desk(Record):
    """A turn's moves, how far the lessons have got, and deals that stand for those to come."""

    rng: int
    moves: int
    kept: int
    settled: int  # later lessons still wait for the end of the usual line
    future: int  # where this deal's futures begin among the recent deals
    dealt: Annotated[Array, np.int64, (SEATS,)]  # recent deals so far, by dealer
    choices: Annotated[Array, np.int64, (_MOST_MOVES,)]
    values: Annotated[Array, np.float64, (_MOST_MOVES,)]
    totals: Annotated[Array, np.int64, (SEATS,)]
    dashes: Annotated[Array, np.int64, (SEATS,)]
    recent_points: Annotated[Array, np.int16, (SEATS, _RECENT, SEATS)]  # by dealer, deal, seat
    recent_dashes: Annotated[Array, np.int16, (SEATS, _RECENT, SEATS)]


@kernel
def _add_move(desk: Desk, choice: int, value: int) -> None:
    desk.choices[desk.moves], desk.values[desk.moves] = choice, value / (UNIT * UNIT)
    desk.moves += 1


@kernel_apart
def _list_pairs(view: View, desk: Desk) -> None:
    weights, cards = master.weights_of(view), candidates(view)
    begun = begin(weights, (), dealer_rows(view))
    while cards:
        card, cards = first(cards), rest(cards)
        others = cards & partners(view.rules, view.hand, card)
        while others:
            pair, others = bit(card) | bit(first(others)), rest(others)
            _add_move(desk, pair, score(weights, begun, pair_rows(view, pair)))


@kernel_apart
def _list_cards(view: View, desk: Desk) -> None:
    weights, seen, leading = master.weights_of(view), shown(view), view.position == 0
    begun = begin(weights, (), situation_rows(view, seen, leading))
    cards = master.cards_to_weigh(view, leading)
    while cards:
        card, cards = first(cards), rest(cards)
        rows = card_rows(view, seen, leading, suit_of(card), card)
        _add_move(desk, card, score(weights, begun, rows))


@kernel_apart
def _write_move(table: Table, view: View, choice: int, rows: Array) -> None:
    if table.aside:
        seen, leading = shown(view), view.position == 0
        own = card_rows(view, seen, leading, suit_of(choice), choice)
        write_inputs(rows, situation_rows(view, seen, leading) + own)
    else:
        write_inputs(rows, dealer_rows(view) + pair_rows(view, choice))


@kernel_apart
def _make(table: Table, views: Array, choice: int) -> None:
    if table.aside:
        play_card(table, views, choice)
    else:
        lay_aside(table, views[table.seat], choice)


@kernel_apart
def _worth(table: Table, desk: Desk, seat: int) -> float:
    """A scored deal's fines, and the mean settlement if recent deals were the ones to come."""
    to_come = DEALS - 1 - table.number
    futures, halves = _FUTURES if to_come else 1, 0
    for future in range(futures):
        for other in range(SEATS):
            desk.totals[other], desk.dashes[other] = table.totals[other], table.dashes[other]
        dealer, recent = table.dealer, desk.future + future
        for _ in range(to_come):
            dealer = left_of(dealer)
            for other in range(SEATS):
                desk.totals[other] += desk.recent_points[dealer, recent, other]
                desk.dashes[other] += desk.recent_dashes[dealer, recent, other]
        halves += settlement(table.rules, desk.totals, desk.dashes, seat)
    cents = halves / HALVES / futures + table.bower_fines[seat] + table.trickless_fines[seat]
    return _USUAL_PAYMENT * cents / usual_cents(table.rules)


@kernel_apart
def _try_out(tables: Array, views: Array, players: Players, choice: int) -> Table:
    """The spare table, which comes after the real one, at the end of the deal."""
    tables[1] = tables[0]
    for seat in range(SEATS):
        views[SEATS + seat] = views[seat]
    _make(tables[1], views[SEATS:], choice)
    play_deal(tables[1], views[SEATS:], players)
    return tables[1]


@kernel_apart
def _settle(end: Table, desk: Desk, lessons: Lessons, seats: Array) -> None:
    """Take what the usual line was worth from what each tried move brought."""
    worths = _worth(end, desk, 0), _worth(end, desk, 1), _worth(end, desk, 2)
    for lesson in range(desk.settled, desk.kept):
        lessons.gains[lesson] -= worths[seats[lesson]]
    desk.settled = desk.kept


@kernel_apart
def _study_turn(
    tables: Array, views: Array, players: Players, desk: Desk, lessons: Lessons, seats: Array
) -> None:
    table = tables[0]
    view, hand, desk.moves = views[table.seat], table.hands[table.seat], 0
    show_turn(table, view, legal_cards(hand, table.led) if table.aside else discardable(hand))
    if not table.aside:
        _list_pairs(view, desk)
    elif rest(view.legal):
        _list_cards(view, desk)
    else:
        _add_move(desk, first(view.legal), 0)
    usual, close = 0, (_CLOSE_CARDS if table.aside else _CLOSE_PAIRS) * _CLOSENESS[table.number]
    for move in range(desk.moves):
        usual = move if desk.values[move] > desk.values[usual] else usual
    made = usual
    for move in range(desk.moves):
        gap = desk.values[usual] - desk.values[move]
        if move == usual or desk.kept == len(seats) or not worth_trying(desk, gap, close):
            continue
        _write_move(table, view, desk.choices[move], lessons.rows[desk.kept, TRIED])
        _write_move(table, view, desk.choices[usual], lessons.rows[desk.kept, USUAL])
        end = _try_out(tables, views, players, desk.choices[move])
        lessons.gains[desk.kept], seats[desk.kept] = _worth(end, desk, table.seat), table.seat
        lessons.trust[desk.kept] = _TRUST[table.number]
        desk.kept += 1
        # Now and then it strays, or it would never learn to play what a tried move leads to.
        if random_fraction(desk) < _STRAYING:
            made = move
    if made != usual:
        _settle(_try_out(tables, views, players, desk.choices[usual]), desk, lessons, seats)
    _make(table, views, desk.choices[made])


@kernel_apart
def _ask(table: Table, views: Array, players: Players) -> None:
    if table.aside:
        ask_for_card(table, views, players)
    else:
        ask_dealer(table, views, players)


@kernel
def _remember(table: Table, desk: Desk) -> None:
    recent = desk.dealt[table.dealer] % _RECENT
    for seat in range(SEATS):
        desk.recent_points[table.dealer, recent, seat] = table.points[seat]
        desk.recent_dashes[table.dealer, recent, seat] = table.deal_dashes[seat]
    desk.dealt[table.dealer] += 1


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
    """Play matches until so many lessons are written.

    `learners` is a set of seats. Returns how many lessons there are, and how many matches ended.
    """
    table, desk, ended = tables[0], desks[0], 0
    desk.rng, desk.kept, desk.settled = seed, 0, 0
    while desk.kept < wanted:
        key = derive(seed, ended)
        table.dealer = draw_dealer(table, key, SEATS)
        for seat in range(SEATS):
            table.totals[seat] = table.dashes[seat] = 0
        spare = min(desk.dealt[0], _RECENT) - _FUTURES
        studying = learners if spare > 0 else 0
        for number in range(DEALS):
            table.number, desk.future = number, random_below(desk, max(spare, 1))
            open_streams(table, views[:SEATS], key, number)
            shuffle(table, table.deck, PACK)
            deal(table, views)
            while table.trick < TRICKS:
                if holds(studying, table.seat):
                    _study_turn(tables, views, players, desk, lessons, seats)
                else:
                    _ask(table, views, players)
            score_deal(table)
            _settle(table, desk, lessons, seats)
            _remember(table, desk)
            table.dealer = left_of(table.dealer)
        ended += 1
    return desk.kept, ended
