"""What each move of a deal would have earned: play it, and let the same players finish."""

import numba
import numpy as np

from simcore.bits import bit, first, rest
from simcore.records import Array
from simcore.rinjonas.rules import DEALS, SEATS, TRICKS
from simcore.rinjonas.settlement import HALVES, settlement
from simcore.rinjonas.strategies import simple
from simcore.rinjonas.strategies.expert.card_facts import worth_a_thought
from simcore.rinjonas.strategies.expert.choice import best_card, best_pair
from simcore.rinjonas.strategies.expert.pair_facts import candidates
from simcore.rinjonas.strategies.heuristic import cardplay, discards
from simcore.rinjonas.table import Table, lay_aside, play_card, score_deal, show_turn
from simcore.rinjonas.tricks import discardable, legal_cards, partners
from simcore.rinjonas.view import View

EXPERT, HEURISTIC, SIMPLE = range(3)
POINTS, DASHES = range(2)
FUTURES = 16
MOST_MOVES = 66  # pairs among twelve cards

# Not cached: the cache would miss a change to the strategies.
entry = numba.njit(error_model="numpy", _nrt=False)
compiled = numba.njit(
    error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True
)


@compiled
def show(table: Table, view: View) -> None:
    hand = table.hands[table.seat]
    show_turn(table, view, legal_cards(hand, table.led) if table.aside else discardable(hand))


@compiled
def choose(table: Table, view: View, player: int, weights: Array) -> int:
    if player == EXPERT:
        address, leading = int(np.int64(weights.ctypes.data)), view.position == 0
        if not table.aside:
            return best_pair(view, address)
        return best_card(view, leading, worth_a_thought(view, leading), address)
    if player == HEURISTIC:
        return cardplay.play(view) if table.aside else discards.lay_aside(view)
    if not table.aside:
        return simple.lay_aside(view)
    return simple.follow(view) if view.position else simple.lead(view)


@compiled
def make(table: Table, views: Array, move: int) -> None:
    if table.aside:
        play_card(table, views, move)
    else:
        lay_aside(table, views[table.seat], move)


@compiled
def finish(table: Table, views: Array, players: Array, weights: Array) -> None:
    while table.trick < TRICKS:
        view = views[table.seat]
        show(table, view)
        make(table, views, choose(table, view, players[table.seat], weights))
    score_deal(table)


@compiled
def list_moves(table: Table, view: View, moves: Array) -> int:
    """Write down the moves that the expert chooses among, and return how many there are."""
    found, cards = 0, worth_a_thought(view, view.position == 0) if table.aside else candidates(view)
    while cards:
        card, cards = first(cards), rest(cards)
        if table.aside:
            moves[found] = card
            found += 1
            continue
        others = cards & partners(view.rules, view.hand, card)
        while others:
            moves[found], others = bit(card) | bit(first(others)), rest(others)
            found += 1
    return found


@compiled
def cents(table: Table, seat: int, futures: Array, ending: Array) -> float:
    """A scored deal's fines, and the mean settlement if recent deals were the ones to come.

    `futures` is by deal, POINTS or DASHES, and seat counted from that deal's dealer.
    """
    to_come = DEALS - 1 - table.number
    endings, halves = FUTURES if to_come else 1, 0
    for future in range(endings):
        for other in range(SEATS):
            total, dashes = table.totals[other], table.dashes[other]
            for later in range(to_come):
                role = np.uint8(other - table.dealer - 1 - later + 2 * SEATS) % SEATS
                total += futures[future * DEALS + later, POINTS, role]
                dashes += futures[future * DEALS + later, DASHES, role]
            ending[POINTS, other], ending[DASHES, other] = total, dashes
        halves += settlement(table.rules, ending[POINTS], ending[DASHES], seat)
    return halves / HALVES / endings + table.bower_fines[seat] + table.trickless_fines[seat]
