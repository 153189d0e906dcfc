"""SplitMix64 streams, each a function of (seed, match, deal, purpose).

A stream lives in the `rng` field of a table or a view.
"""

from typing import Protocol

import numpy as np

from simcore.bits import count, first, rest
from simcore.hints import either, natural
from simcore.jit import kernel, kernel_apart
from simcore.records import Array

_CARDS_STREAM, _DEALER_STREAM, _FIRST_SEAT_STREAM = range(3)
_STREAMS_PER_DEAL = 8

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_FACTOR, _SECOND_FACTOR = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_FIRST_SHIFT, _SECOND_SHIFT, _THIRD_SHIFT = np.uint64(30), np.uint64(27), np.uint64(31)
_DRAW_BITS = 31
_DRAW_RANGE = 1 << _DRAW_BITS
_FEW_CARDS = 4


class Source(Protocol):
    rng: int


@kernel
def _scramble(state: int) -> int:
    word = np.uint64(state)
    word = (word ^ (word >> _FIRST_SHIFT)) * _FIRST_FACTOR
    word = (word ^ (word >> _SECOND_SHIFT)) * _SECOND_FACTOR
    return np.int64(word ^ (word >> _THIRD_SHIFT))  # type: ignore[return-value]


@kernel
def _advance(state: int, steps: int) -> int:
    return np.int64(np.uint64(state) + np.uint64(steps) * _STEP)  # type: ignore[return-value]


@kernel
def derive(key: int, number: int) -> int:
    """A key of its own for each number. Neighbouring keys and numbers give unrelated results."""
    return _scramble(_advance(_scramble(_advance(key, 1)) ^ number, 1))


@kernel
def _stream(match_key: int, deal: int, purpose: int) -> int:
    return derive(match_key, deal * _STREAMS_PER_DEAL + purpose)


@kernel
def _draw(source: Source) -> int:
    source.rng = _advance(source.rng, 1)
    return _scramble(source.rng) & (_DRAW_RANGE - 1)


@kernel
def random_below(source: Source, limit: int) -> int:
    """A whole number from 0 up to the limit, excluded; exactly uniform (Lemire's method)."""
    while True:
        product = _draw(source) * limit
        low = product & (_DRAW_RANGE - 1)
        if low >= limit or low >= _DRAW_RANGE % limit:
            return product >> _DRAW_BITS


@kernel
def random_fraction(source: Source) -> float:
    """A number from 0 up to 1, excluded."""
    return _draw(source) / _DRAW_RANGE


@kernel
def random_card(source: Source, cards: int) -> int:
    """One card of a set that is not empty."""
    before = source.rng
    skipped = random_below(source, count(cards))
    source.rng = either(rest(cards) != 0, source.rng, before)  # a lone card uses up no draw
    for step in range(_FEW_CARDS - 1):  # so that a choice among few takes no branch
        cards = either(step < skipped, rest(cards), cards)
    while skipped >= _FEW_CARDS:
        cards, skipped = rest(cards), skipped - 1
    return first(cards)


@kernel
def _draw_places(source: Source, places: Array) -> None:
    """For each place, itself or an earlier one, as `random_below` would draw them in turn."""
    start, doubtful = source.rng, False
    # A stream is a counter, so the processor can work out several draws at once.
    for place in range(len(places)):
        product = (_scramble(_advance(start, place + 1)) & (_DRAW_RANGE - 1)) * (place + 1)
        places[place] = product >> _DRAW_BITS
        doubtful |= product & (_DRAW_RANGE - 1) <= place
    if doubtful:  # once in a million decks, a draw may have to be made again
        for place in range(len(places)):
            places[place] = random_below(source, place + 1)
    else:
        source.rng = _advance(start, len(places))


@kernel_apart
def shuffle(source: Source, deck: Array, pack: Array) -> None:
    """Fill the deck with the pack's cards in random order (inside-out Fisher-Yates)."""
    _draw_places(source, deck[: len(pack)])
    for place in range(len(pack)):
        other = natural(deck[place])
        deck[place] = deck[other]
        deck[other] = pack[place]


@kernel
def draw_dealer(table: Source, match_key: int, seats: int) -> int:
    table.rng = _stream(match_key, 0, _DEALER_STREAM)
    return random_below(table, seats)


@kernel_apart
def open_streams(table: Source, views: Array, match_key: int, deal: int) -> None:
    """One stream for the cards and one for each seat, so that no strategy can change a deal."""
    table.rng = _stream(match_key, deal, _CARDS_STREAM)
    for seat in range(len(views)):
        views[seat].rng = _stream(match_key, deal, _FIRST_SEAT_STREAM + seat)
