"""A part of an unchecked record, which knows where it stands and so can say what is wrong."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from analysis.errors import InputError, quoted, unknown
from analysis.reading.read_position import UNKNOWN, read_with_gaps
from simcore.cards import NUMBERS

Trail: TypeAlias = tuple[str | int, ...]
"""The keys and places that lead to a part."""

_DEALS = {"hands": "hand", "deals": "deal"}
_FIRST_MOVE = {"moves": 0, "plays": 1}


class Line(NamedTuple):
    """Where a part was written in a text, and for which seat."""

    number: int
    seat: int | None = None


@dataclass(frozen=True)
class Field:
    value: Any
    lines: Mapping[Trail, Line] = field(default_factory=dict)
    trail: Trail = ()

    def __getitem__(self, key: str | int) -> "Field":
        """What is missing has the value None."""
        if isinstance(key, str):
            value = self.value.get(key) if isinstance(self.value, Mapping) else None
        else:
            value = self.value[key] if self._is_list and key < len(self.value) else None
        return Field(value, self.lines, (*self.trail, key))

    @property
    def given(self) -> bool:
        return self.value is not None

    @property
    def _is_list(self) -> bool:
        return isinstance(self.value, list | tuple)

    @property
    def line(self) -> Line | None:
        trails = (self.trail[:length] for length in range(len(self.trail), 0, -1))
        return next((self.lines[trail] for trail in trails if trail in self.lines), None)

    def _place(self) -> str:
        words, rest = [], self.trail
        if len(rest) > 1 and rest[0] in _DEALS:
            words, rest = [f"{_DEALS[str(rest[0])]} {rest[1]}"], rest[2:]
            if len(rest) > 1 and rest[0] in _FIRST_MOVE:
                words.append(f"move {int(rest[1]) + _FIRST_MOVE[str(rest[0])]}")
                rest = rest[2:]
            elif rest == ("discards",):
                words.append("move 0")
        if line := self.line:
            words.append(f"line {line.number}")
        elif rest:
            words.append("".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in rest))
        return ", ".join(word.removeprefix(".") for word in words)

    def refusal(self, reason: object) -> InputError:
        return InputError(f"{place}: {reason}" if (place := self._place()) else str(reason))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.refusal(error) from None

    def _not(self, wanted: str) -> InputError:
        found = "nothing" if self.value is None else quoted(self.value)
        return self.refusal(f"expected {wanted}, not {found}")

    def require_keys(self, required: Sequence[str], optional: Sequence[str]) -> None:
        if not isinstance(self.value, Mapping):
            raise self._not(f"an object with the keys {', '.join(required)}")
        for key in self.value:
            if key not in required and key not in optional:
                raise self.refusal(unknown("key", key, [*required, *optional]))
        for key in required:
            if self.value.get(key) is None:
                raise self.refusal(f"{key!r} is missing")

    def items(self, count: int | None = None) -> list["Field"]:
        """A list that is left out is empty, unless it must have a `count`."""
        if not self.given and count is None:
            return []
        if not self._is_list or count not in (None, len(self.value)):
            raise self._not("a list" if count is None else f"a list of {count}")
        return [self[place] for place in range(len(self.value))]

    def number(self, low: int, high: int) -> int:
        is_number = isinstance(self.value, int | float) and not isinstance(self.value, bool)
        if not (is_number and low <= self.value <= high and self.value == int(self.value)):
            raise self._not(f"a whole number from {low:,} to {high:,}")
        return int(self.value)

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self._not("some text")
        return self.value

    def word(self, choices: Sequence[str]) -> str:
        if self.text() not in choices:
            raise self.refusal(unknown(str(self.trail[-1]), self.value, choices))
        return self.text()

    def switch(self) -> bool:
        if not isinstance(self.value, bool | None):
            raise self._not("true or false")
        return bool(self.value)

    def cards(self) -> list[str]:
        """Some may be UNKNOWN."""
        if not (self._is_list or isinstance(self.value, str)):
            raise self._not("cards")
        with self.blamed():
            return read_with_gaps(self.value)

    def card(self, may_be_unknown: bool = False) -> str:
        if isinstance(self.value, str) and self.value in NUMBERS:
            return self.value
        cards = self.cards() if self.given and self.value != UNKNOWN * 2 else [UNKNOWN]
        if len(cards) != 1 or (cards == [UNKNOWN] and not may_be_unknown):
            raise self._not("one card" if len(cards) != 1 else "a card that all could see")
        return cards[0]

    def known(self) -> list[str]:
        return [card for card in self.cards() if card != UNKNOWN] if self.given else []

    def known_of(self, size: int) -> list[str]:
        """The known ones of so many cards. One UNKNOWN can stand for all the others."""
        cards = self.cards() if self.given else [UNKNOWN]
        if len(cards) > size or (len(cards) < size and UNKNOWN not in cards):
            raise self.refusal(f"expected {size} cards, not {len(cards)}; write ? for unknown ones")
        return self.known()

    def confirm(self, facts: Mapping[str, Any], keys: Sequence[str]) -> None:
        """These keys follow from the moves, so they must be left out or agree with the facts."""
        for key in keys:
            part = self[key]
            stated = list(part.value) if part._is_list else part.value
            if part.given and key not in facts:
                raise part.refusal(f"{key} is given, but the record breaks off before the end")
            if part.given and stated != facts[key]:
                raise part.refusal(f"the moves give {key} {facts[key]}, not {quoted(stated)}")


def padded(known: Sequence[str], size: int) -> list[str]:
    return [*known, *[UNKNOWN] * (size - len(known))]
