"""Any legal move, by chance."""

from simcore.engine import BuiltIn
from simcore.gin.view import View
from simcore.jit import kernel
from simcore.rng import random_below, random_card


@kernel
def toss_a_coin(view: View) -> bool:
    return random_below(view, 2) == 0


@kernel
def discard(view: View) -> int:
    return random_card(view, view.legal)


RANDOM = BuiltIn("Makes any legal move, by chance.", (toss_a_coin, discard, toss_a_coin))
