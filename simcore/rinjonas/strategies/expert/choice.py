"""The move that a table of weights scores highest."""

from simcore.bits import bit, first, rest
from simcore.cards import WORD
from simcore.hints import either
from simcore.jit import kernel
from simcore.networks import Weights
from simcore.parameters import Parameters
from simcore.rinjonas.pack import TRUMPS
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.strategies.expert import card_facts, pair_facts
from simcore.rinjonas.strategies.expert.card_facts import card_rows, situation_rows, winning_cards
from simcore.rinjonas.strategies.expert.network import ROW_BYTES, UNIT, hidden, score
from simcore.rinjonas.strategies.expert.pair_facts import banked, candidates, dealer_rows, pair_rows
from simcore.rinjonas.tricks import partners
from simcore.rinjonas.view import View

PARAMETERS = Parameters()
BANK_POINTS = PARAMETERS.add(
    "bank_points", 0.0, -1, 1, "A leaning, for each point, towards laying rich cards aside."
)
DRAW_TRUMPS = PARAMETERS.add("draw_trumps", 0.0, -10, 10, "A leaning towards leading trumps.")
TAKE_TRICKS = PARAMETERS.add(
    "take_tricks", 0.0, -10, 10, "A leaning towards beating the best card, rather than ducking."
)

# Each position in a trick has a network of its own, and after those comes that for laying aside.
CARD_ROWS = card_facts.LAYOUT.rows
PAIR_START = SEATS * CARD_ROWS
ROWS = PAIR_START + pair_facts.LAYOUT.rows
_WORST = -(1 << 48)


@kernel
def best_pair(view: View, weights: Weights) -> int:
    weights += PAIR_START * ROW_BYTES
    leaning = int(UNIT * view.settings[BANK_POINTS])
    situation = hidden(weights, dealer_rows(view))
    best, best_score, cards = 0, _WORST, candidates(view)
    while cards:
        card, cards = first(cards), rest(cards)
        others = cards & partners(view.rules, view.hand, card)
        while others:
            pair, others = bit(card) | bit(first(others)), rest(others)
            worth = score(situation, hidden(weights, pair_rows(view, pair)))
            worth += leaning * banked(pair)
            best, best_score = either(worth > best_score, pair, best), max(worth, best_score)
    return best


@kernel
def best_card(view: View, leading: bool, cards: int, weights: Weights) -> int:
    """`leading` is given as a constant, so that each caller compiles only its own half."""
    if not rest(cards):
        return first(cards)
    weights += view.position * CARD_ROWS * ROW_BYTES
    situation = hidden(weights, situation_rows(view, leading))
    leaning = int(UNIT * view.settings[DRAW_TRUMPS if leading else TAKE_TRICKS])
    favoured = TRUMPS if leading else winning_cards(view)
    best = _WORST
    while cards:
        card, cards = first(cards), rest(cards)
        worth = score(situation, hidden(weights, card_rows(view, leading, card)))
        worth += leaning * (favoured >> card & 1)
        best = max(best, worth * WORD - card)  # of equal cards, the first
    return -best % WORD
