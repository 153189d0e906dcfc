"""Gin's cards and melds, by name."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby, product

from analysis.errors import InputError
from analysis.model.variants import not_played
from analysis.reading.cards import Cards, read_cards
from simcore.cards import EVERY_SUIT, FULL_LANE, LANE, NAMES, NUMBERS, SUITS, members
from simcore.gin.rules import HAND_SIZE
from simcore.gin.showdown import spread

_LANES = [FULL_LANE << LANE * suit for suit in range(len(SUITS))]
_BITS: dict[str | None, int] = {name: 1 << card for name, card in NUMBERS.items()}
_OTHER_DEALS = {7: "seven", 11: "eleven", 13: "thirteen"}


@cache
def _suit_names(cards: int) -> list[str]:
    return [NAMES[card] for card in members(cards)]


def card_names(cards: int) -> list[str]:
    """The names of a set's cards. Not for compiled code."""
    if not (cards := int(cards)):
        return []
    return [name for lane in _LANES for name in _suit_names(cards & lane)]


def card_set(cards: Cards) -> int:
    """The set of the cards named. Not for compiled code: keep its result in a constant."""
    return known_set(read_cards(cards))


def known_set(names: Iterable[str | None]) -> int:
    """Of names that have been read already. What is unknown or missing adds nothing."""
    cards = 0
    for name in names:
        cards |= _BITS.get(name, 0)
    return cards


def meld_lists(sets: int, runs: int) -> list[list[str]]:
    if not sets | runs:
        return []
    ranks = sorted({card % LANE for card in members(sets)})
    of_a_rank = [card_names(sets & EVERY_SUIT << rank) for rank in ranks]
    in_sequence = groupby(enumerate(members(runs)), lambda placed: placed[1] - placed[0])
    return [*of_a_rank, *([NAMES[card] for _, card in run] for _, run in in_sequence)]


def best_melds(cards: int, pile: int = 0) -> tuple[list[list[str]], list[str]]:
    """As the engine would spread them, and the other cards."""
    sets, runs = spread(cards, pile)
    return meld_lists(sets, runs), card_names(cards & ~(sets | runs))


def arranged(melds: Sequence[Sequence[str]], loose: Sequence[str] = ()) -> str:
    return " ".join([*(f"[{' '.join(meld)}]" for meld in melds), *loose])


def high_ace_note(*hands: int) -> str:
    """To end a refusal with, if some of these cards would be a run with the ace above the king."""
    for hand, suit, ranks in product(hands, SUITS, ("QKA", "KA2")):
        run = [rank + suit for rank in ranks]
        if all(hand >> NUMBERS[card] & 1 for card in run):
            return f"; {' '.join(run)} is no run: {not_played('a high ace')}"
    return ""


def other_deal_note(dealt: int) -> str:
    return f"; {not_played(f'a deal of {_OTHER_DEALS[dealt]}')}" if dealt in _OTHER_DEALS else ""


def require_a_hand(cards: Sequence[str]) -> None:
    if len(cards) not in (HAND_SIZE, HAND_SIZE + 1):
        note = other_deal_note(len(cards)) or other_deal_note(len(cards) - 1)
        raise InputError(
            f"a Gin hand has 10 cards, or 11 before the discard, not {len(cards)}{note}"
        )
