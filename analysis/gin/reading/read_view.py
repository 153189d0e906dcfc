"""The position in a view that a strategy was given."""

from typing import Any

from analysis.gin.model.position import GinPosition
from analysis.model.rules import Rules
from simcore.cards import NAMES, members
from simcore.gin.rules import HAND_SIZE
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE


def read_view(rules: Rules, view: Any) -> GinPosition:
    turns, upcard = view["turns"], view["upcard"]
    is_theirs = turns > 0 and view["threw"][turns - 1] == upcard
    decision = KNOCK_NOW if upcard in members(view["my_discards"]) and not is_theirs else TAKE
    has_drawn = int(view["hand"]).bit_count() > HAND_SIZE
    return GinPosition(rules, view, DISCARD if has_drawn else decision, NAMES, scored=True)
