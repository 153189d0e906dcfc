"""What a network learns from: two moves of one turn, and what one gained over the other."""

from typing import NamedTuple

import numpy as np

from simcore.evaluator import Amounts, Rows
from simcore.jit import kernel
from simcore.records import Array
from simcore.rng import Source, random_fraction

NO_ROW = -1
TRIED, USUAL = range(2)
MOVES = 2


class Lessons(NamedTuple):
    """By lesson, and then by its TRIED and its USUAL move."""

    amounts: Array
    rows: Array
    outputs: Array
    """Which of the network's values the move."""
    gains: Array
    """Of the tried move over the usual one, when both were played out on the same cards."""
    trust: Array
    """Less than 1 where such gains vary more by chance."""


def blank_lessons(count: int, amounts: int, rows: int) -> Lessons:
    return Lessons(
        np.zeros((count, MOVES, amounts), np.int16),
        np.full((count, MOVES, rows), NO_ROW, np.int32),
        np.zeros((count, MOVES), np.int8),
        np.zeros(count, np.float32),
        np.ones(count, np.float32),
    )


@kernel
def worth_trying(source: Source, gap: float, close: float) -> bool:
    """Close calls teach most. No move is beyond trying, or a wrong opinion of it would stay."""
    return random_fraction(source) * (close * close + gap * gap) < close * close


@kernel
def write_inputs(places: Array, inputs: Amounts | Rows) -> None:
    for place, each in enumerate(inputs):
        places[place] = each
