"""Slips in Rinjonas. A move's cost is what `expert`'s network says, which never changes."""

from simcore.bits import bit, first, holds, rest
from simcore.engine import BuiltIn
from simcore.jit import kernel, kernel_apart
from simcore.parameters import SLIPS_NETWORK, Parameter
from simcore.rinjonas.strategies.learned.expert import SHAPE, worth_of
from simcore.rinjonas.tricks import may_lay_aside, partners
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD, View
from simcore.slips import PARAMETER, doubts, pull, pull_of_habit, tempted, usual_move

_TRIFLE = 2


@kernel
def _trifles(view: View, move: int, decision: int) -> float:
    return worth_of(view, int(view.settings[SLIPS_NETWORK]), move, decision) / _TRIFLE


@kernel
def lay_aside(view: View) -> int:
    usual = usual_move(view, LAY_ASIDE)
    if not (may_lay_aside(view.rules, view.hand, usual) and doubts(view)):
        return usual
    move, total, worth = usual, pull_of_habit(view), _trifles(view, usual, LAY_ASIDE)
    for card in (first(usual), first(rest(usual))):  # one of the two stays
        others = partners(view.rules, view.hand, card) & ~usual
        while others:
            pair, others = bit(card) | bit(first(others)), rest(others)
            weight = pull(worth - _trifles(view, pair, LAY_ASIDE))
            move, total = tempted(view, move, total, pair, weight)
    return move


@kernel_apart
def play(view: View) -> int:
    decision = FOLLOW if view.position else LEAD
    move = usual_move(view, decision)
    if not (rest(view.legal) and holds(view.legal, move) and doubts(view)):
        return move
    others, total = view.legal ^ bit(move), pull_of_habit(view)
    worth = _trifles(view, move, decision)
    while others:
        card, others = first(others), rest(others)
        move, total = tempted(view, move, total, card, pull(worth - _trifles(view, card, decision)))
    return move


_MISFIT = Parameter(
    0.0, 0, 1, "The share of a person's moves that it fails to foretell. Only advice reads this."
)
SLIPPING = BuiltIn("", (lay_aside, play, play), {"slips": PARAMETER, "misfit": _MISFIT}, SHAPE)
