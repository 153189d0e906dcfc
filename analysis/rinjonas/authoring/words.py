"""The helpers between numbers and words."""

from collections.abc import Iterable

import numba

from analysis.errors import InputError, quoted
from analysis.reading.cards import read_card, read_cards
from analysis.rinjonas.model import cards as named
from simcore.bits import holds
from simcore.cards import SUITS, as_set, rank_of
from simcore.rinjonas import pack
from simcore.rinjonas.strategies.vocabulary.terms import RANKS, ROLES, role_number
from simcore.rinjonas.view import View

_PLACES = as_set(pack.names(0, False) | pack.names(0, True))


@numba.njit
def role(view: View) -> str:
    """My place at the table: dealer, forehand or middlehand."""
    return ROLES[role_number(view)]


@numba.njit
def rank(card: int) -> str:
    """The card's rank, such as T. A bower's is J."""
    return RANKS[rank_of(card)] if holds(_PLACES, card) else ""


def _suit(trumps: str) -> int:
    try:
        return SUITS.index(read_card(f"7 {trumps}")[1])
    except InputError:
        raise InputError(f"trumps must be a suit, C, D, H or S, not {quoted(trumps)}") from None


def card_names(cards: int, trumps: str = "H") -> list[str]:
    """The names of a set's cards when this suit is trumps. Not for compiled code."""
    return named.card_names(
        cards, pack.names(_suit(trumps), False) | pack.names(_suit(trumps), True)
    )


def card_set(cards: str | Iterable[str], trumps: str = "H", ten_low: bool = False) -> int:
    """The set of the cards named, when this suit is trumps and under the rule `ten_low`.

    Not for compiled code: keep its result in a constant.
    """
    names, numbers = read_cards(cards), pack.numbers(_suit(trumps), ten_low)
    named.require_in_pack(names)
    return as_set(numbers[name] for name in names)
