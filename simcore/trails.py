"""The cards that fell in a rollout, packed among its results, for reasons to be read from."""

import numpy as np

from simcore.jit import kernel
from simcore.records import Array

_BITS, _IN_A_FLOAT = 6, 8  # 48 bits, which a float holds exactly


def room_for(cards: int) -> int:
    return -(-cards // _IN_A_FLOAT)


@kernel
def note_card(trail: Array, place: int, card: int) -> None:
    """In blank floats. A place that is never noted reads as NO_CARD."""
    trail[place // _IN_A_FLOAT] += np.int64(card + 1) << _BITS * (place % _IN_A_FLOAT)


def cards_of(trails: Array) -> Array:
    """By rollout and place."""
    packed = trails.astype(np.int64)
    places = [
        (packed >> _BITS * at & (1 << _BITS) - 1).astype(np.int8) for at in range(_IN_A_FLOAT)
    ]
    return np.stack(places, axis=-1).reshape(len(trails), -1) - 1
