"""Rows of whole numbers, read off into columns."""

from simcore.branchless import natural
from simcore.jit import kernel
from simcore.records import Array

_ROWS_AT_ONCE = 64  # which stay in the nearest cache while all their columns are read


@kernel
def _read_off(words: Array, start: int, places: Array, columns: Array) -> None:
    for column in range(len(places)):
        place, values = natural(places[column]), columns[column]
        for row in range(start, min(start + _ROWS_AT_ONCE, len(words))):
            values[natural(row)] = words[natural(row), place]


@kernel
def transpose(
    words: Array, narrow_places: Array, narrow: Array, wide_places: Array, wide: Array
) -> None:
    """Each column is of the words at one place in the rows. There are two widths of column."""
    for start in range(0, len(words), _ROWS_AT_ONCE):
        _read_off(words, start, narrow_places, narrow)
        _read_off(words, start, wide_places, wide)
