"""The two cards that `heuristic` lays aside."""

from math import inf

from simcore.bits import bit, count, first, rest
from simcore.jit import kernel
from simcore.rinjonas.pack import ACES, PLAIN_SUITS, TENS, TRUMPS, suit_cards, total_points
from simcore.rinjonas.strategies.heuristic.parameters import (
    BANK_POINTS,
    KEEP_TRUMPS,
    MAKE_VOID,
    SAVE_BARE_TEN,
)
from simcore.rinjonas.tricks import partners
from simcore.rinjonas.view import View


@kernel
def worth_of(view: View, pair: int) -> float:
    worth = view.settings[BANK_POINTS] * total_points(pair)
    worth -= view.settings[KEEP_TRUMPS] * count(pair & TRUMPS)
    for suit in range(PLAIN_SUITS):
        held = view.hand & suit_cards(suit)
        if not held & ~pair:
            worth += view.settings[MAKE_VOID]
        if held & pair & TENS and not held & ACES:
            worth += view.settings[SAVE_BARE_TEN]
    return worth


@kernel
def lay_aside(view: View) -> int:
    best, best_worth, cards = 0, -inf, view.legal
    while cards:
        card, cards = first(cards), rest(cards)
        others = cards & partners(view.rules, view.hand, card)
        while others:
            pair, others = bit(card) | bit(first(others)), rest(others)
            worth = worth_of(view, pair)
            if worth > best_worth:
                best, best_worth = pair, worth
    return best
