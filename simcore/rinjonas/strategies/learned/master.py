"""The strongest fast strategy: a network that plays for cents, and reads the others' cards."""

from simcore.bits import bit, first, rest
from simcore.branchless import either
from simcore.cards import WORD, suit_of
from simcore.engine import BuiltIn
from simcore.evaluator import Weights, begin, network_address, score, weights_at
from simcore.jit import kernel
from simcore.networks import WHOLE, Shape
from simcore.rinjonas.pack import BLANKS, suit_cards
from simcore.rinjonas.strategies.learned.card_facts import with_higher, worth_a_thought
from simcore.rinjonas.strategies.learned.certainties import without_blunders
from simcore.rinjonas.strategies.learned.master_facts import (
    ROWS,
    card_rows,
    dealer_rows,
    pair_rows,
    situation_rows,
)
from simcore.rinjonas.strategies.learned.pair_facts import candidates
from simcore.rinjonas.strategies.learned.signals import shown
from simcore.rinjonas.tricks import partners
from simcore.rinjonas.view import View

_FIRST_SHAPE = Shape("rinjonas-master", 0, 17_279, (64, 1), WHOLE)
SHAPE = Shape("rinjonas-master-2", 0, ROWS, (64, 1), WHOLE, _FIRST_SHAPE)
_weights = weights_at(SHAPE)
_WORST = -(1 << 48)


@kernel
def weights_of(view: View) -> Weights:
    return _weights(network_address(view))


@kernel
def cards_to_weigh(view: View, leading: bool) -> int:
    """Of a suit's sevens, eights and nines, only those that could differ much."""
    cards = worth_a_thought(view, leading)
    if leading:
        return cards | view.legal & ~(BLANKS & with_higher(view.legal))
    return without_blunders(view, cards)


@kernel
def lay_aside(view: View) -> int:
    weights = weights_of(view)
    begun = begin(weights, (), dealer_rows(view))
    best, highest, cards = 0, _WORST, candidates(view)
    while cards:
        card, cards = first(cards), rest(cards)
        others = cards & partners(view.rules, view.hand, card)
        while others:
            pair, others = bit(card) | bit(first(others)), rest(others)
            worth = score(weights, begun, pair_rows(view, pair))
            best, highest = either(worth > highest, pair, best), max(worth, highest)
    return best


@kernel
def _best_card(view: View, leading: bool) -> int:
    """`leading` is given as a constant, so that each caller compiles only its own half."""
    cards = cards_to_weigh(view, leading) if rest(view.legal) else view.legal
    if not rest(cards):
        return first(cards)
    weights, seen, best = weights_of(view), shown(view), _WORST
    begun = begin(weights, (), situation_rows(view, seen, leading))
    while cards:
        suit = suit_of(first(cards))
        of_suit, cards = cards & suit_cards(suit), cards & ~suit_cards(suit)
        while of_suit:
            card, of_suit = first(of_suit), rest(of_suit)
            worth = score(weights, begun, card_rows(view, seen, leading, suit, card))
            best = max(best, worth * WORD - card)  # of equal cards, the first
    return -best % WORD


@kernel
def lead(view: View) -> int:
    return _best_card(view, True)


@kernel
def follow(view: View) -> int:
    return _best_card(view, False)


MASTER = BuiltIn(
    "The strongest fast player: a network that reads the others' cards, and plays for cents.",
    (lay_aside, lead, follow),
    shape=SHAPE,
)
