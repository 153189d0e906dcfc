"""The answers that are tried at each decision of a deal, to find better habits."""

from simcore.bits import bit, first, rest
from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.advice.noted_moves import note_answer, note_position
from simcore.rinjonas.match import ORDER
from simcore.rinjonas.play import pending
from simcore.rinjonas.table import Table
from simcore.rinjonas.tricks import partners
from simcore.rinjonas.view import LAY_ASIDE, View
from simcore.tried_moves import trying

# In a typical loser's payments.
_POINT, _DASH = 0.018, 0.1


@kernel
def _list_answers(table: Table, view: View, answers: Array) -> int:
    cards, listed = view.legal, 0
    while cards:
        card, cards = first(cards), rest(cards)
        if pending(table) != LAY_ASIDE:
            answers[listed] = card
            listed += 1
            continue
        others = cards & partners(view.rules, view.hand, card)
        while others:
            answers[listed], others = bit(card) | bit(first(others)), rest(others)
            listed += 1
    return listed


@kernel
def _worth(table: Table) -> float:
    payment = (table.rules.pay_100 + table.rules.pay_50) / 2
    settled = payment * (_POINT * table.points[0] - _DASH * table.deal_dashes[0])
    return settled + table.bower_fines[0] + table.trickless_fines[0]


try_moves = trying(ORDER, note_position, note_answer, _list_answers, _worth)
