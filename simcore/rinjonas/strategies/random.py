"""Any legal move, by chance."""

from simcore.bits import bit
from simcore.engine import BuiltIn
from simcore.jit import kernel
from simcore.rinjonas.tricks import may_lay_aside
from simcore.rinjonas.view import View
from simcore.rng import random_card


@kernel
def lay_aside(view: View) -> int:
    while True:
        pair = bit(random_card(view, view.legal)) | bit(random_card(view, view.legal))
        if may_lay_aside(view.rules, view.hand, pair):
            return pair


@kernel
def play(view: View) -> int:
    return random_card(view, view.legal)


RANDOM = BuiltIn("Makes any legal move, by chance.", (lay_aside, play, play))
