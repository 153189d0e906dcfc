"""Facts about the match that bear on every decision, as small whole numbers."""

import numpy as np

from simcore.jit import kernel
from simcore.rinjonas.rules import DEALS, TRICKS
from simcore.rinjonas.view import View

YES_NO = 2
RULE_KINDS = (YES_NO, YES_NO)
_LIGHT_FINE = 2

# A lead matters in proportion to how far the score can still swing.
_MARGIN_EDGES = (-1.5, -0.8, -0.25, 0.25, 0.8, 1.5)
_SWING_PER_TRICK = 14
_LEAD_STEP, _LEAD_STEPS = 4, 256  # wide enough for any lead
MARGINS = len(_MARGIN_EDGES) + 1
_LEADS = _LEAD_STEP * (np.arange(_LEAD_STEPS) - (_LEAD_STEPS - 1) / 2)
_MARGIN = np.array(
    [
        np.digitize(_LEADS / (_SWING_PER_TRICK * tricks_left**0.5), _MARGIN_EDGES)
        for tricks_left in range(DEALS * TRICKS, 0, -1)
    ],
    np.uint8,
)


@kernel
def flag(truth: object) -> int:
    return 1 if truth else 0


@kernel
def margin(view: View, lead: int) -> int:
    """A lead in points, graded from hopeless to safe."""
    step = (lead // _LEAD_STEP + _LEAD_STEPS // 2) & (_LEAD_STEPS - 1)
    return _MARGIN[np.uint64(view.deal * TRICKS + view.trick), step]


@kernel
def rule_kinds(view: View) -> tuple[int, int]:
    """Whether the ten is low, and whether the left bower has little to fear."""
    light = (view.rules.bower_fine <= _LIGHT_FINE) | view.rules.bower_fine_only_led
    return flag(view.rules.ten_low), flag(light)
