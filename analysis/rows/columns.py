"""Documented, typed columns, built from the engine's rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from analysis.model.game import Game
from analysis.running.seating import Seating
from simcore.cards import NAME_LENGTH, WORD, spell
from simcore.engine import WHOLE_WIN
from simcore.records import Array, Record

Convert: TypeAlias = Callable[[Array, Array], Any]
"""From one field's values, and the whole rows, to an Arrow array."""


@dataclass(frozen=True)
class Column:
    name: str
    meaning: str
    convert: Convert
    source: str | Callable[[Array], Array] = ""
    """A field of the rows, by default the one of the same name, or a function of the rows."""
    kinds: Sequence[str] = ()
    """The kinds of decision that it describes, if not all."""
    helper: str = ""
    """How a strategy says it."""

    def arrays(self, rows: Array) -> Iterator[tuple[str, Any]]:
        """One array or, for a fact about each seat, `NAME_0`, `NAME_1` and so on."""
        values = self.source(rows) if callable(self.source) else rows[self.source or self.name]
        if values.ndim == 1:
            yield self.name, self.convert(values, rows)
        else:
            for seat in range(values.shape[1]):
                yield f"{self.name}_{seat}", self.convert(values[:, seat], rows)


@dataclass(frozen=True)
class RowKind:
    """Rows of one kind: of a game's matches, or of its deals."""

    unit: str
    columns: Sequence[Column]
    preview: Sequence[str]
    matches_per_chunk: int = 4_000
    """At most, which bounds the memory that each thread takes."""
    kinds: Sequence[str] = ()
    """Of decision, by the number in each row, where the rows are of moves."""

    @property
    def per_match(self) -> bool:
        return self.unit == "match"

    @property
    def plural(self) -> str:
        return "matches" if self.per_match else f"{self.unit}s"

    @property
    def counter(self) -> str:
        """The column that numbers the rows of one match."""
        return self.unit

    def record(self, game: Game) -> type[Record]:
        return game.engine.match_row if self.per_match else game.engine.deal_row

    def play(self, seating: Seating, seed: int, first: int, count: int) -> Array:
        return (seating.play if self.per_match else seating.play_deals)(seed, first, count)


def term(
    name: str, meaning: str, convert: Convert, helper: str, kinds: Sequence[str] = ()
) -> Column:
    return Column(name, meaning, convert, kinds=kinds, helper=helper)


def whole(values: Array, rows: Array) -> Any:
    return pa.array(values.astype(np.int32))


def as_is(values: Array, rows: Array) -> Any:
    return pa.array(values.copy())


def seat_or_nobody(values: Array, rows: Array) -> Any:
    return pa.array(values.astype(np.int8), mask=values < 0)


def fraction(units: int) -> Convert:
    return lambda values, rows: pa.array(values / units)


def categories(words: Sequence[str], places: Array) -> Any:
    """A negative place is a missing value."""
    codes = pa.array(places.astype(np.int8), mask=places < 0)
    return pa.DictionaryArray.from_arrays(codes, pa.array(words, pa.string()), safe=False)


def word(words: Sequence[str]) -> Convert:
    return lambda values, rows: categories(words, values)


def text(words: Sequence[str]) -> Convert:
    return lambda values, rows: pa.array(words, pa.large_string()).take(as_is(values, rows))


class CardText:
    """Cards as text, where each row may number its cards in one of several ways."""

    def __init__(
        self,
        namings: Sequence[Mapping[int, str]],
        naming_of: Callable[[Array], Array],
        downwards: bool,
    ) -> None:
        self._naming_of, self._downwards = naming_of, downwards
        self._words = list(dict.fromkeys(name for names in namings for name in names.values()))
        self._letters = np.zeros((len(namings), WORD, NAME_LENGTH), np.uint8)
        # NO_CARD, as an index, finds the last place, which is no card's.
        self._places = np.full((len(namings), WORD), -1)
        for naming, names in enumerate(namings):
            for card, name in names.items():
                self._letters[naming, card] = list(name.encode())
                self._places[naming, card] = self._words.index(name)

    def card(self, values: Array, rows: Array) -> Any:
        return categories(self._words, self._places[self._naming_of(rows), values])

    def cards(self, values: Array, rows: Array) -> Any:
        hands = values.copy()
        text = np.empty(int(np.bitwise_count(hands).sum()) * (NAME_LENGTH + 1), np.uint8)
        ends = np.zeros(len(hands) + 1, np.int64)
        spell(hands, self._letters, self._naming_of(rows).copy(), self._downwards, text, ends)
        return pa.LargeStringArray.from_buffers(len(hands), pa.py_buffer(ends), pa.py_buffer(text))


MATCH = Column("match", "The match's number, from 0, as `replay` takes it.", as_is)
DEALER = Column("dealer", "The dealer's seat.", whole)
FIRST_DEALER = Column("first_dealer", "The seat that dealt first.", whole)
WIN = Column("win", "The seat's share of the win; shares add to 1.", fraction(WHOLE_WIN), "share")
