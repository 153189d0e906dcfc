"""Hands played by a value network that is still learning, kept as examples to learn from."""

from math import inf, nan
from typing import Any

from numba import njit

from simcore.bits import NO_CARD, bit
from simcore.cards import PACK
from simcore.engine import NOBODY
from simcore.gin.melds import deadwood, unmelded
from simcore.gin.play import draw, may_knock, must_draw_from_stock, play_on, play_turn
from simcore.gin.rules import HISTORY, SEATS, UNDERCUT
from simcore.gin.showdown import best_layoffs, score, spread
from simcore.gin.strategies import judging
from simcore.gin.strategies.features import MOST_WIN_WORTH, choice, situation
from simcore.gin.strategies.simple import fresh_discards
from simcore.gin.table import DRAWING, OVER, Table, deal, discard, knock
from simcore.gin.view import View
from simcore.networks import Weights
from simcore.records import Array
from simcore.rng import derive, open_streams, random_below, random_card, random_fraction, shuffle

SEAT, CHOSEN, BEST, PLAYING_ON, KNOCKING = range(5)
NOTES = KNOCKING + 1
"""Of an example: whose it is, the values of the move made and of the best, and the two targets."""

_TYPICAL_POINTS = 25
_TRACE = 0.6
_TRY_DISCARD, _TRY_DRAW, _TRY_PLAYING_ON = 0.08, 0.08, 0.15
_ROOM_FOR_A_HAND = 2 * HISTORY + SEATS

compiled = njit(nogil=True, error_model="numpy", _nrt=False)


@compiled
def _utility(points: int, win_worth: int) -> float:
    return (points + win_worth) / (_TYPICAL_POINTS + win_worth)


@compiled
def _knock_utility(table: Table, win_worth: int) -> float:
    """What a knock would bring now. The true hands give this target at no cost in play."""
    mine, theirs = table.hands[table.seat], table.hands[1 - table.seat]
    if table.deadwood[table.seat]:
        sets, runs = spread(mine, table.pile)
        theirs ^= best_layoffs(theirs, sets, runs)
    outcome, points = score(table.rules, table.deadwood[table.seat], deadwood(theirs), False)
    return _utility(points, win_worth) * (-1 if outcome == UNDERCUT else 1)


@compiled
def _keep(
    view: View, facts: Any, card: int, chosen: float, best: float, features: Array, notes: Array
) -> None:
    thrown = 0 if card == NO_CARD else bit(card)
    for place, feature in enumerate(facts + choice(view, view.hand, unmelded(view.hand), thrown)):
        features[place] = feature
    notes[SEAT], notes[CHOSEN], notes[BEST] = view.seat, chosen, best
    notes[PLAYING_ON], notes[KNOCKING] = 0, nan


@compiled
def _learn_draw(
    table: Table, mine: View, theirs: View, weights: Weights, facts: Any, row: Array, notes: Array
) -> int:
    drawing, taking = judging.value_of_drawing(mine, weights, facts), -inf
    if not must_draw_from_stock(table) and judging.tempting(mine):
        taking = judging.value_of_taking(mine, weights, facts, inf)
    takes = taking > -inf and (taking > drawing) != (random_fraction(mine) < _TRY_DRAW)
    # A take is kept only to tell earlier moves what the best choice here was worth.
    _keep(mine, facts, NO_CARD, taking if takes else drawing, max(drawing, taking), row, notes)
    notes[PLAYING_ON] = nan if takes else 0
    draw(table, mine, theirs, takes)
    return 1


@compiled
def _learn_discard(
    table: Table,
    mine: View,
    theirs: View,
    weights: Weights,
    facts: Any,
    win_worth: int,
    row: Array,
    notes: Array,
) -> int:
    cards = judging.candidates(mine, mine.hand, fresh_discards(mine))
    card, best = judging.best_discard(mine, weights, facts, mine.hand, cards, inf)
    if random_fraction(mine) < _TRY_DISCARD:
        card = random_card(mine, cards)
    playing_on, knocking = judging.judge(mine, weights, facts, mine.hand ^ bit(card), card)
    discard(table, mine, theirs, card)
    knocks = knocking > playing_on and not (
        mine.deadwood and random_fraction(mine) < _TRY_PLAYING_ON
    )
    _keep(mine, facts, card, knocking if knocks else playing_on, best, row, notes)
    if may_knock(table):
        notes[KNOCKING] = _knock_utility(table, win_worth)
    if knocks:
        notes[PLAYING_ON] = nan
        knock(table)
    else:
        play_on(table, mine, theirs)
    return 1


@compiled
def _write_targets(table: Table, notes: Array, seat: int, win_worth: int) -> None:
    """TD(lambda), in which a move that was only tried counts at the best move's value."""
    target = 0.0
    if table.winner != NOBODY:
        target = _utility(table.points, win_worth) * (1 if table.winner == seat else -1)
    for example in range(len(notes) - 1, -1, -1):
        if notes[example, SEAT] == seat:
            notes[example, PLAYING_ON] += target
            target = notes[example, BEST] + _TRACE * (target - notes[example, CHOSEN])


def play_hands(
    table: Table,
    views: Array,
    opponent: Any,
    learners: int,
    weights: Weights,
    seed: int,
    features: Array,
    notes: Array,
) -> int:
    """Fill the rows, and return how many. Seats below `learners` play by the network."""
    kept = hands = 0
    while kept + _ROOM_FOR_A_HAND <= len(features):
        open_streams(table, views, derive(seed, hands), 0)
        table.dealer, win_worth = hands % SEATS, random_below(table, MOST_WIN_WORTH + 1)
        shuffle(table, table.deck, PACK)
        deal(table, views)
        start = kept
        while table.phase != OVER:
            mine, theirs = views[table.seat], views[1 - table.seat]
            if table.seat >= learners:
                play_turn(table, mine, theirs, opponent)
                continue
            facts, row, note = situation(mine, win_worth), features[kept], notes[kept]
            if table.phase == DRAWING:
                kept += _learn_draw(table, mine, theirs, weights, facts, row, note)
            else:
                kept += _learn_discard(table, mine, theirs, weights, facts, win_worth, row, note)
        for seat in range(learners):
            _write_targets(table, notes[start:kept], seat, win_worth)
        hands += 1
    return kept
