"""What both games' typed positions share: reading an option, and naming it when it is refused."""

import inspect
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

from analysis.errors import InputError, blaming, quoted, unknown
from analysis.model.game import Game
from analysis.reading.cards import Cards as Cards
from analysis.reading.cards import joined, read_card, read_cards

UNKNOWN = "?"
"""A card that was not seen, or is forgotten."""
ME = 0
"""The seat of whoever types a position."""


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def read_with_gaps(cards: Cards, suit_order: str | None = None) -> list[str]:
    """Cards in the order typed, among which some may be UNKNOWN."""
    names: list[str] = []
    for part in joined(cards).split(UNKNOWN):
        names += [*read_cards(part, suit_order=suit_order), UNKNOWN]
    if twice := [name for name in names if name != UNKNOWN and names.count(name) > 1]:
        raise InputError(f"card {twice[0]} appears twice")
    return names[:-1]


def one_card(option: str, given: str | None) -> str | None:
    if given is None:
        return None
    with blaming(flag(option)):
        return read_card(given)


def some_cards(option: str, given: Cards | None, suit_order: str | None) -> list[str]:
    if given is None:
        return []
    with blaming(flag(option)):
        return read_cards(given, suit_order=suit_order)


def one_seat(option: str, given: str | None, seats: Sequence[str]) -> int | None:
    if given is None:
        return None
    if not isinstance(given, str):
        raise InputError(f"{flag(option)} is one of {', '.join(seats)}, not {quoted(given)}")
    if given.strip().lower() not in seats:
        raise unknown(option, given, seats)
    return seats.index(given.strip().lower())


def require_apart(places: Mapping[str, Sequence[str]]) -> None:
    for (one, cards), (other, others) in combinations(places.items(), 2):
        if twice := [card for card in cards if card in others and card != UNKNOWN]:
            raise InputError(f"{twice[0]} is given twice: in {one} and in {other}")


@cache
def position_options(game: Game) -> list[str]:
    listed = inspect.signature(game.read_position).parameters.values()
    return [each.name for each in listed if each.kind is each.KEYWORD_ONLY]
