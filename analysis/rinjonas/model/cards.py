"""Rinjonas's cards by name. Their numbers depend on the trump suit."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from analysis.errors import InputError
from simcore.cards import SUITS, members
from simcore.rinjonas import pack
from simcore.rinjonas.rules import LAID_ASIDE, TRICKS

DEALERS_CARDS = TRICKS + LAID_ASIDE


SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def dealt_size(seat: int, dealer: int) -> int:
    return DEALERS_CARDS if seat == dealer else TRICKS


def naming(table: Any) -> Mapping[int, str]:
    """The names of the cards, as they are numbered in this deal."""
    return names_for(SUITS[table["trumps"]], bool(table["rules"]["ten_low"]))


def card_names(cards: int, names: Mapping[int, str]) -> list[str]:
    """Trumps first, and each suit from the top down."""
    return [names.get(card, "?") for card in reversed(members(cards))]


@cache
def numbering(trumps: str, ten_low: bool) -> dict[str, int]:
    return pack.numbers(SUITS.index(trumps), ten_low)


@cache
def names_for(trumps: str, ten_low: bool) -> Mapping[int, str]:
    return pack.names(SUITS.index(trumps), ten_low)


def require_in_pack(cards: Sequence[str]) -> None:
    if strays := [card for card in cards if card not in pack.CARD_NAMES]:
        raise InputError(f"{strays[0]} is not in the Rinjonas pack: the ace, and 7 to king")


def require_a_hand(cards: Sequence[str]) -> None:
    if not 1 <= len(cards) <= TRICKS and len(cards) != DEALERS_CARDS:
        raise InputError(
            f"a Rinjonas hand has up to 10 cards, or the dealer's 12, not {len(cards)}"
        )
