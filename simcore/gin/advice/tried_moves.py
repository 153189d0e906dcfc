"""The answers that are tried at each decision of a hand, to find better habits."""

from simcore.bits import first, rest
from simcore.engine import NOBODY
from simcore.gin.advice.noted_moves import note_answer, note_position
from simcore.gin.match import ORDER
from simcore.gin.melds import likely_discards
from simcore.gin.table import DISCARDING, Table
from simcore.gin.view import View
from simcore.jit import kernel
from simcore.records import Array
from simcore.tried_moves import trying

_NO_OR_YES = 0b11


@kernel
def _list_answers(table: Table, view: View, answers: Array) -> int:
    cards = likely_discards(view.hand, view.legal) if table.phase == DISCARDING else _NO_OR_YES
    listed = 0
    while cards:
        answers[listed], cards = first(cards), rest(cards)
        listed += 1
    return listed


@kernel
def _worth(table: Table) -> float:
    """A hand's points count about twice in the end, as they also close columns."""
    won = 2.0 * table.points + table.rules.entry_bonus
    return 0.0 if table.winner == NOBODY else -won if table.winner else won


try_moves = trying(ORDER, note_position, note_answer, _list_answers, _worth)
