"""A small network scores the likely moves, and the best is made."""

from simcore.bits import bit, first, rest
from simcore.branchless import either
from simcore.cards import WORD, suit_of
from simcore.engine import BuiltIn
from simcore.evaluator import begin, moved, network_address, score, weights_at
from simcore.jit import kernel, kernel_apart
from simcore.networks import UNIT, WHOLE, Shape
from simcore.parameters import Parameters
from simcore.rinjonas.pack import TRUMPS
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.strategies.learned import card_facts, pair_facts
from simcore.rinjonas.strategies.learned.card_facts import (
    card_rows,
    situation_rows,
    winning_cards,
    worth_a_thought,
)
from simcore.rinjonas.strategies.learned.certainties import without_blunders
from simcore.rinjonas.strategies.learned.pair_facts import (
    banked,
    candidates,
    dealer_rows,
    pair_rows,
)
from simcore.rinjonas.tricks import partners
from simcore.rinjonas.view import LAY_ASIDE, LEAD, View

_PARAMETERS = Parameters()
BANK_POINTS = _PARAMETERS.add(
    "bank_points", 0.0, -1, 1, "A leaning, for each point, towards laying rich cards aside."
)
DRAW_TRUMPS = _PARAMETERS.add("draw_trumps", 0.0, -10, 10, "A leaning towards leading trumps.")
TAKE_TRICKS = _PARAMETERS.add(
    "take_tricks", 0.0, -10, 10, "A leaning towards beating the best card, rather than ducking."
)

# Each position in a trick has rows of its own, and after those come the rows for laying aside.
_CARD_ROWS = card_facts.LAYOUT.rows
_PAIR_START = SEATS * _CARD_ROWS
SHAPE = Shape("rinjonas-expert", 0, _PAIR_START + pair_facts.LAYOUT.rows, (32, 1), WHOLE)
_weights = weights_at(SHAPE)
_WORST = -(1 << 48)


@kernel_apart
def worth_of(view: View, address: int, move: int, decision: int) -> float:
    """Of any legal move, by the network at this address, whoever's the view is."""
    weights, start = _weights(address), view.position * _CARD_ROWS
    if decision == LAY_ASIDE:
        begun = begin(weights, (), moved(dealer_rows(view), _PAIR_START))
        return score(weights, begun, moved(pair_rows(view, move), _PAIR_START)) / UNIT
    leading = decision == LEAD
    begun = begin(weights, (), moved(situation_rows(view, leading), start))
    return score(weights, begun, moved(card_rows(view, leading, suit_of(move), move), start)) / UNIT


@kernel
def lay_aside(view: View) -> int:
    weights, leaning = _weights(network_address(view)), int(UNIT * view.settings[BANK_POINTS])
    begun = begin(weights, (), moved(dealer_rows(view), _PAIR_START))
    best, highest, cards = 0, _WORST, candidates(view)
    while cards:
        card, cards = first(cards), rest(cards)
        others = cards & partners(view.rules, view.hand, card)
        while others:
            pair, others = bit(card) | bit(first(others)), rest(others)
            worth = score(weights, begun, moved(pair_rows(view, pair), _PAIR_START))
            worth += leaning * banked(pair)
            best, highest = either(worth > highest, pair, best), max(worth, highest)
    return best


@kernel
def _best_card(view: View, leading: bool, cards: int) -> int:
    """`leading` is given as a constant, so that each caller compiles only its own half."""
    if not rest(cards):
        return first(cards)
    weights, start = _weights(network_address(view)), view.position * _CARD_ROWS
    begun = begin(weights, (), moved(situation_rows(view, leading), start))
    leaning = int(UNIT * view.settings[DRAW_TRUMPS if leading else TAKE_TRICKS])
    favoured = TRUMPS if leading else winning_cards(view)
    best = _WORST
    while cards:
        card, cards = first(cards), rest(cards)
        worth = score(weights, begun, moved(card_rows(view, leading, suit_of(card), card), start))
        worth += leaning * (favoured >> card & 1)
        best = max(best, worth * WORD - card)  # of equal cards, the first
    return -best % WORD


@kernel
def lead(view: View) -> int:
    return _best_card(view, True, worth_a_thought(view, True))


@kernel
def follow(view: View) -> int:
    if not rest(view.legal):
        return first(view.legal)
    return _best_card(view, False, without_blunders(view, worth_a_thought(view, False)))


EXPERT = BuiltIn(
    "Scores each move with a small network fitted for net cents.",
    (lay_aside, lead, follow),
    _PARAMETERS,
    SHAPE,
)
