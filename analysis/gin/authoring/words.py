"""The helpers that answer in the words of a column. They work in compiled code too."""

import numba

from simcore.gin.strategies.vocabulary.terms import SHAPES, STAGES, shape_number, stage_number
from simcore.gin.view import View


@numba.njit
def stage(view: View) -> str:
    """Early (to my third turn), middle (to my seventh) or late, in lower case."""
    return STAGES[stage_number(view.turn)]


@numba.njit
def shape(view: View, card: int) -> str:
    """The card's part in my hand: melded, triangle, pair, run, gap or lone."""
    return SHAPES[shape_number(view, card)]
