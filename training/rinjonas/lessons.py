"""Matches in which the expert tries every move it has, and the gradient that they give."""

from math import exp
from typing import NamedTuple

import numpy as np

from simcore.records import Array, blank
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.rules import DEALS, SEATS, TRICKS
from simcore.rinjonas.strategies.expert.card_facts import card_rows, situation_rows
from simcore.rinjonas.strategies.expert.choice import CARD_ROWS, PAIR_START
from simcore.rinjonas.strategies.expert.network import SIGNS, UNIT, WIDTH, Rows
from simcore.rinjonas.strategies.expert.pair_facts import dealer_rows, pair_rows
from simcore.rinjonas.table import Table, deal, score_deal
from simcore.rinjonas.view import View, left_of
from simcore.rng import derive, draw_dealer, open_streams, random_below, shuffle
from training.rinjonas.rollouts import (
    DASHES,
    EXPERT,
    FUTURES,
    MOST_MOVES,
    POINTS,
    cents,
    choose,
    compiled,
    entry,
    finish,
    list_moves,
    make,
    show,
)

_RECENT_DEALS = 4096
_FUTURE_DEALS = FUTURES * DEALS
_MOST_ROWS = 32
_PAIRS_TRIED = 6
_SIGNS = SIGNS.astype(np.float32)


class Desk(NamedTuple):
    """Working space, since kernels do not allocate."""

    tables: Array
    views: Array
    recent: Array
    ending: Array
    moves: Array
    earned: Array
    scores: Array
    rows: Array
    units: Array
    outcome: Array


def new_desk() -> Desk:
    return Desk(
        tables=blank(Table, 1),
        views=blank(View, SEATS),
        recent=np.zeros((_RECENT_DEALS, 2, SEATS), np.int16),
        ending=np.zeros((2, SEATS), np.int64),
        moves=np.zeros(MOST_MOVES, np.int64),
        earned=np.zeros(MOST_MOVES),
        scores=np.zeros(MOST_MOVES),
        rows=np.zeros((MOST_MOVES, _MOST_ROWS), np.int64),
        units=np.zeros((MOST_MOVES, WIDTH), np.float32),
        outcome=np.zeros(SEATS),
    )


@compiled
def _note_rows(start: int, facts: Rows, rows: Array) -> int:
    for place, row in enumerate(facts):
        rows[place] = start + row
    return len(facts)


@compiled
def _score_moves(table: Table, view: View, moves: int, weights: Array, desk: Desk) -> int:
    """Run the network, keeping its rows and hidden units. Return how many rows a move has."""
    used, leading = 0, view.position == 0
    for move in range(moves):
        rows, units = desk.rows[move], desk.units[move]
        if table.aside:
            facts = situation_rows(view, leading) + card_rows(view, leading, desk.moves[move])
            used = _note_rows(view.position * CARD_ROWS, facts, rows)
        else:
            used = _note_rows(
                PAIR_START, dealer_rows(view) + pair_rows(view, desk.moves[move]), rows
            )
        for unit in range(WIDTH):
            units[unit] = 0
        for place in range(used):
            weight = weights[rows[place]]
            for unit in range(len(units)):
                units[unit] += np.float32(weight[unit])
        total = 0.0
        for unit in range(WIDTH):
            total += max(units[unit], 0) * _SIGNS[unit]
        desk.scores[move] = total / UNIT
    return used


@compiled
def _add_gradient(moves: int, used: int, softness: float, desk: Desk, gradient: Array) -> None:
    """Climb the mean cents of a softmax over the moves, plus its entropy times the softness."""
    top = -np.inf
    for move in range(moves):
        top = max(top, desk.scores[move])
    mass = mean = 0.0
    for move in range(moves):
        desk.earned[move] -= softness * desk.scores[move]
        desk.scores[move] = exp(desk.scores[move] - top)
        mass += desk.scores[move]
        mean += desk.scores[move] * desk.earned[move]
    for move in range(moves):
        push = np.float32(desk.scores[move] / mass * (desk.earned[move] - mean / mass))
        units = desk.units[move]
        for unit in range(WIDTH):
            units[unit] = push * _SIGNS[unit] * np.float32(units[unit] > 0)
        for place in range(used):
            slope = gradient[desk.rows[move, place]]
            for unit in range(len(units)):
                slope[unit] += units[unit]


@compiled
def _shortlist(table: Table, moves: int, desk: Desk) -> int:
    """Keep the best few moves and one other, as trying every pair would be slow."""
    for place in range(_PAIRS_TRIED):
        best = place
        for other in range(place, moves):
            if desk.scores[other] > desk.scores[best]:
                best = other
        if place == _PAIRS_TRIED - 1:
            best = place + random_below(table, moves - place)
        desk.moves[place], desk.moves[best] = desk.moves[best], desk.moves[place]
        desk.scores[place], desk.scores[best] = desk.scores[best], desk.scores[place]
    return _PAIRS_TRIED


@compiled
def _try_out(
    table: Table, views: Array, move: int, players: Array, weights: Array, desk: Desk
) -> Table:
    """The table as it would be at the end of the deal."""
    desk.tables[0] = table
    for seat in range(SEATS):
        desk.views[seat] = views[seat]
    make(desk.tables[0], desk.views, move)
    finish(desk.tables[0], desk.views, players, weights)
    return desk.tables[0]


@compiled
def _study_deal(
    table: Table,
    views: Array,
    players: Array,
    weights: Array,
    softness: float,
    desk: Desk,
    gradient: Array,
) -> None:
    futures = desk.recent[random_below(table, _RECENT_DEALS - _FUTURE_DEALS) :]
    while table.trick < TRICKS:
        seat, view = table.seat, views[table.seat]
        show(table, view)
        chosen = choose(table, view, players[seat], weights)
        if not table.aside:
            # Nobody plays by chance, so this one ending follows from every move that is chosen.
            end = _try_out(table, views, chosen, players, weights, desk)
            for other in range(SEATS):
                desk.outcome[other] = cents(end, other, futures, desk.ending)
        moves = list_moves(table, view, desk.moves) if players[seat] == EXPERT else 0
        if moves > 1:
            used = _score_moves(table, view, moves, weights, desk)
            if not table.aside and moves > _PAIRS_TRIED:
                moves = _shortlist(table, moves, desk)
                _score_moves(table, view, moves, weights, desk)
            for move in range(moves):
                desk.earned[move] = desk.outcome[seat]
                if desk.moves[move] != chosen:
                    end = _try_out(table, views, desk.moves[move], players, weights, desk)
                    desk.earned[move] = cents(end, seat, futures, desk.ending)
            _add_gradient(moves, used, softness, desk, gradient)
        make(table, views, chosen)
    score_deal(table)


@entry
def study_matches(
    table: Table,
    views: Array,
    players: Array,
    key: int,
    matches: int,
    weights: Array,
    softness: float,
    desk: Desk,
    gradient: Array,
) -> None:
    for match in range(matches):
        match_key = derive(key, match)
        table.dealer = draw_dealer(table, match_key, SEATS)
        for seat in range(SEATS):
            table.totals[seat] = table.dashes[seat] = 0
        for number in range(DEALS):
            table.number = number
            open_streams(table, views, match_key, number)
            shuffle(table, table.deck, PACK)
            deal(table, views)
            _study_deal(table, views, players, weights, softness, desk, gradient)
            result = desk.recent[random_below(table, _RECENT_DEALS)]
            for role in range(SEATS):
                seat = (table.dealer + role) % SEATS
                result[POINTS, role] = table.points[seat]
                result[DASHES, role] = table.deal_dashes[seat]
            table.dealer = left_of(table.dealer)
