"""What both games' typed positions share: reading an option, and naming it when it is refused."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import TypeVar

from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game, Side
from analysis.model.position import Position
from analysis.reading.cards import Cards as Cards
from analysis.reading.cards import joined, read_card, read_cards

Read = TypeVar("Read")

UNKNOWN = "?"
"""A card that was not seen, or is forgotten."""
ME = 0
"""The seat of whoever types a position."""


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def read_option(option: str, read: Callable[..., Read], given: object, **how: object) -> Read:
    try:
        return read(given, **how)
    except InputError as error:
        raise InputError(f"{flag(option)}: {error}") from None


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
    return read_option(option, read_card, given)


def some_cards(option: str, given: Cards | None, suit_order: str | None) -> list[str]:
    if given is None:
        return []
    return read_option(option, read_cards, given, suit_order=suit_order)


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
        if others and (twice := [card for card in cards if card in others and card != UNKNOWN]):
            raise InputError(f"{twice[0]} is given twice: in {one} and in {other}")


@cache
def position_options(game: Game) -> list[str]:
    listed = inspect.signature(game[TYPED_POSITIONS]).parameters.values()
    return [each.name for each in listed if each.kind is each.KEYWORD_ONLY]


TYPED_POSITIONS = Side[Callable[..., Position]]("typed positions")
"""Of rules, cards and an encoding. Its keywords are the options that describe a position."""
