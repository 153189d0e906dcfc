"""Slips in Gin. A move's cost is a rule of thumb, in points of deadwood. Nobody misses gin."""

from simcore.bits import bit, count, first, holds, rest
from simcore.engine import BuiltIn
from simcore.gin.melds import deadwood_after_draw, melding_cards, total_value, unmelded
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE, View, unseen
from simcore.jit import kernel, kernel_apart
from simcore.slips import PARAMETER, doubts, pull, pull_of_habit, tempted, usual_move

_TRIFLE = 3
_LOOSE_CARD, _LIVE_DRAW, _MELD, _DRAW_FROM_STOCK = 3, 2, 8, 7


@kernel
def _yes_or_no(view: View, usual: int, cost: float) -> int:
    return tempted(view, usual, pull_of_habit(view), 1 - usual, pull(cost / _TRIFLE))[0]


@kernel
def take(view: View) -> int:
    usual = int(usual_move(view, TAKE) != 0)
    if not doubts(view):
        return usual
    gain = view.deadwood - deadwood_after_draw(view.hand, view.upcard)
    melds = holds(melding_cards(view.hand), view.upcard)
    return _yes_or_no(view, usual, abs(gain + _MELD * melds - _DRAW_FROM_STOCK))


@kernel_apart
def _burden(view: View, card: int) -> int:
    """Of the cards that a discard keeps."""
    loose = unmelded(view.hand ^ bit(card))
    draws = count(melding_cards(loose) & unseen(view))
    return total_value(loose) + _LOOSE_CARD * count(loose) - _LIVE_DRAW * draws


@kernel
def discard(view: View) -> int:
    move = usual_move(view, DISCARD)
    if not (holds(view.legal, move) and doubts(view) and unmelded(view.hand ^ bit(move))):
        return move
    others, least, total = view.legal ^ bit(move), _burden(view, move), pull_of_habit(view)
    while others:
        card, others = first(others), rest(others)
        move, total = tempted(
            view, move, total, card, pull((_burden(view, card) - least) / _TRIFLE)
        )
    return move


@kernel
def knock(view: View) -> int:
    usual = int(usual_move(view, KNOCK_NOW) != 0)
    return _yes_or_no(view, usual, _TRIFLE) if view.deadwood and doubts(view) else usual


SLIPPING = BuiltIn("", (take, discard, knock), {"slips": PARAMETER})
