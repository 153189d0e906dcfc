"""Gin's cards and melds, by name."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from analysis.errors import InputError
from analysis.reading.cards import read_cards
from simcore.cards import EVERY_SUIT, NAMES, NUMBERS, RANKS, as_set, members
from simcore.gin.rules import HAND_SIZE


def card_names(cards: int) -> list[str]:
    """The names of a set's cards. Not for compiled code."""
    return [NAMES[card] for card in members(cards)]


def card_set(cards: str | Iterable[str]) -> int:
    """The set of the cards named. Not for compiled code: keep its result in a constant."""
    return as_set(NUMBERS[name] for name in read_cards(cards))


def meld_lists(sets: int, runs: int) -> list[list[str]]:
    of_a_rank = [card_names(sets & EVERY_SUIT << rank) for rank in range(len(RANKS))]
    in_sequence = groupby(enumerate(members(runs)), lambda placed: placed[1] - placed[0])
    return [*filter(None, of_a_rank), *([NAMES[card] for _, card in run] for _, run in in_sequence)]


def arranged(melds: Sequence[Sequence[str]], loose: Sequence[str] = ()) -> str:
    return " ".join([*(f"[{' '.join(meld)}]" for meld in melds), *loose])


def require_a_hand(cards: Sequence[str]) -> None:
    if len(cards) not in (HAND_SIZE, HAND_SIZE + 1):
        raise InputError(f"a Gin hand has 10 cards, or 11 before the discard, not {len(cards)}")
