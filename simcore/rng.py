"""SplitMix64 streams, each a function of (seed, match, deal, purpose).

A stream lives in the `rng` field of a table or a view.
"""

from typing import Any, Protocol

import numpy as np

from simcore.bits import count, first, rest, shifted_down, wrapped_product, wrapped_sum
from simcore.branchless import either, natural
from simcore.jit import kernel, kernel_apart
from simcore.lanes import WIDTH, in_every_lane, in_lane, lane_numbers
from simcore.records import Array

_CARDS_STREAM, _DEALER_STREAM, _FIRST_SEAT_STREAM = range(3)
_STREAMS_PER_DEAL = 8

_STEP, _FIRST_FACTOR, _SECOND_FACTOR = np.array(
    [0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64
).view(np.int64)
_FIRST_SHIFT, _SECOND_SHIFT, _THIRD_SHIFT = 30, 27, 31
_DRAW_BITS = 31
_DRAW_RANGE = 1 << _DRAW_BITS
_FEW_CARDS = 4


class Source(Protocol):
    rng: int


@kernel
def _scramble(word: int) -> int:
    word = wrapped_product(word ^ shifted_down(word, _FIRST_SHIFT), _FIRST_FACTOR)
    word = wrapped_product(word ^ shifted_down(word, _SECOND_SHIFT), _SECOND_FACTOR)
    return word ^ shifted_down(word, _THIRD_SHIFT)


@kernel
def _advance(state: int, steps: int) -> int:
    return wrapped_sum(state, wrapped_product(steps, _STEP))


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
def _slip_in(deck: Array, pack: Array, place: int, other: int) -> None:
    """The pack's next card takes the other place, and the card that lay there goes on top."""
    place, other = natural(place), natural(other)
    deck[place] = deck[other]
    deck[other] = pack[place]


@kernel
def _shuffle_in_lanes(source: Source, deck: Array, pack: Array) -> int:
    """Several draws at once, as a stream is a counter. Returns how many cards it has placed."""
    size, doubtful = len(pack) - len(pack) % WIDTH, in_every_lane(0)
    limits = lane_numbers() + 1
    states = _advance(source.rng, limits)
    for place in range(0, size, WIDTH):
        # Masking the limits too tells the compiler that a narrow product will do.
        products = (_scramble(states) & (_DRAW_RANGE - 1)) * (limits & (_DRAW_RANGE - 1))
        doubtful = doubtful | (products & (_DRAW_RANGE - 1) < limits)
        for lane in range(WIDTH):
            _slip_in(deck, pack, place + lane, in_lane(products >> _DRAW_BITS, lane))
        states, limits = _advance(states, WIDTH), limits + WIDTH
    if doubtful:  # once in a million decks, a draw may have to be made again
        return 0
    source.rng = _advance(source.rng, size)
    return size


@kernel_apart
def shuffle(source: Source, deck: Array, pack: Array) -> None:
    """Fill the deck with the pack's cards in random order (inside-out Fisher-Yates)."""
    for place in range(_shuffle_in_lanes(source, deck, pack), len(pack)):
        _slip_in(deck, pack, place, random_below(source, place + 1))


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


@kernel
def shuffle_pack(table: Any, views: Array, pack: Array, match_key: int, deal: int) -> None:
    """Open a deal's streams, and lay its deck on the table."""
    open_streams(table, views, match_key, deal)
    shuffle(table, table.deck, pack)
