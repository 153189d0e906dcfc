"""Documented, typed columns, built from the engine's rows."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from analysis.model.game import Game, Side
from analysis.running.seating import Seating
from simcore.cards import WORD
from simcore.columns.card_text import SPACED, look_up, spell, spell_down, text_ends
from simcore.engine import WHOLE_WIN
from simcore.records import Array, Record

Convert: TypeAlias = Callable[[Array, Array], Any]
"""From one field's values, and the whole rows, to an Arrow array."""
_VOCABULARIES_KEPT = 64
_SPARE_BYTES = 2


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

    def values(self, rows: Array) -> dict[str, Array]:
        """One array or, for a fact about each seat, `NAME_0`, `NAME_1` and so on."""
        values = self.source(rows) if callable(self.source) else rows[self.source or self.name]
        if values.ndim == 1:
            return {self.name: values}
        return {f"{self.name}_{seat}": each for seat, each in enumerate(values.T)}

    def arrays(self, rows: Array) -> Iterator[tuple[str, Any]]:
        return ((name, self.convert(each, rows)) for name, each in self.values(rows).items())

    def listed(self, rows: Array) -> list[Any]:
        """As Python's values, of a column that is not by seat."""
        values = self.values(rows)[self.name]
        is_plain = self.convert in (whole, as_is)  # for a few rows, Arrow would only cost time
        return values.tolist() if is_plain else self.convert(values, rows).to_pylist()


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
    costly: Sequence[str] = ()
    """The columns that the engine leaves out of a brief row."""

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

    def play(
        self, seating: Seating, seed: int, first: int, count: int, brief: bool = False
    ) -> Array:
        if self.per_match:
            return seating.play(seed, first, count)
        return seating.play_deals(seed, first, count, brief)


def term(
    name: str, meaning: str, convert: Convert, helper: str, kinds: Sequence[str] = ()
) -> Column:
    return Column(name, meaning, convert, kinds=kinds, helper=helper)


def _bits(truths: Array) -> Any:
    return pa.py_buffer(np.packbits(truths, bitorder="little"))


def _numbers(values: Array, known: Array | None = None) -> Any:
    """Without a copy. `pa.array` takes longer than a short column's own work."""
    buffers = [None if known is None else _bits(known), pa.py_buffer(values)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def whole(values: Array, rows: Array) -> Any:
    return _numbers(np.ascontiguousarray(values, np.int32))


def as_is(values: Array, rows: Array) -> Any:
    return pa.array(values.copy())


def seat_or_nobody(values: Array, rows: Array) -> Any:
    seats = values.astype(np.int8)
    return _numbers(seats, seats >= 0)


def fraction(units: int) -> Convert:
    return lambda values, rows: _numbers(values / units)


@lru_cache(_VOCABULARIES_KEPT)
def _vocabulary(words: tuple[str, ...]) -> Any:
    return pa.array(words, pa.string())


def categories(words: Sequence[str], places: Array) -> Any:
    """A negative place is a missing value."""
    codes = seat_or_nobody(places, places)
    return pa.DictionaryArray.from_arrays(codes, _vocabulary(tuple(words)), safe=False)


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
        self._words = tuple(dict.fromkeys(name for names in namings for name in names.values()))
        self._spaced = np.zeros((len(namings), WORD), np.uint32)
        self._places = np.full((len(namings), WORD), -1, np.int8)
        for naming, names in enumerate(namings):
            for card, name in names.items():
                spaced = f"  {name}" if downwards else f"{name}  "
                self._spaced[naming, card] = int.from_bytes(spaced.encode(), sys.byteorder)
                self._places[naming, card] = self._words.index(name)

    def _naming(self, rows: Array) -> Array:
        return self._naming_of(rows).astype(np.int8)

    def card(self, values: Array, rows: Array) -> Any:
        cards = values.astype(np.int8)
        look_up(cards, self._places, self._naming(rows), cards)
        return categories(self._words, cards)

    def cards(self, values: Array, rows: Array) -> Any:
        hands = np.ascontiguousarray(values)
        ends = np.empty(len(hands) + 1, np.int64)
        text_ends(hands, ends)
        # Never fewer than two words, which numba would take for another type of array.
        text = np.empty(ends[-1] + _SPARE_BYTES + SPACED, np.uint8)
        words: Array = np.ndarray(ends[-1] + _SPARE_BYTES, np.uint32, text, strides=(1,))
        write = spell_down if self._downwards else spell
        write(hands, self._spaced, self._naming(rows), ends, words)
        letters = pa.py_buffer(text[_SPARE_BYTES * self._downwards :])
        return pa.LargeStringArray.from_buffers(len(hands), pa.py_buffer(ends), letters)


MATCH = Column("match", "The match's number, from 0, as `replay` takes it.", as_is)
DEALER = Column("dealer", "The dealer's seat.", whole)
FIRST_DEALER = Column("first_dealer", "The seat that dealt first.", whole)
WIN = Column("win", "The seat's share of the win; shares add to 1.", fraction(WHOLE_WIN), "share")


ROWS = Side[Sequence[RowKind]]("rows")
