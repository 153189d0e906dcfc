"""How lucky a draw from the stock was. Its mean is exactly 0, so it can be taken out of a gap."""

import numpy as np

from simcore.bits import count, holds
from simcore.gin.melds import melding_cards, unmelded
from simcore.jit import kernel

# By loose cards held, from a regression of gaps on draws. Any weights would be unbiased.
_NEW_MELD = np.array([0, 0, 1.1, 1.1, 0.66, 0.58, 0.52, 0.4])
_LONGER_MELD = np.array([0, 0.5, 0.3, 0.16, 0.21, 0.26, 0.2, 0.1])


@kernel
def draw_luck(hand: int, card: int, stock: int) -> float:
    """Of this card, among all those that were in the stock."""
    loose = unmelded(hand)
    new, place = melding_cards(loose), min(count(loose), len(_NEW_MELD) - 1)
    longer, each = melding_cards(hand) & ~new, 1 / count(stock)
    luck = _NEW_MELD[place] * (holds(new, card) - count(new & stock) * each)
    return luck + _LONGER_MELD[place] * (holds(longer, card) - count(longer & stock) * each)
