"""The position in a view that a strategy was given."""

from typing import Any

from analysis.model.rules import Rules
from analysis.rinjonas.model.position import RinjonasPosition
from simcore.cards import HEARTS
from simcore.rinjonas import pack
from simcore.rinjonas.rules import TRICKS
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD

_SUITS = "A view does not tell which suit is trumps, so its cards are named as if hearts were."


def read_view(rules: Rules, view: Any) -> RinjonasPosition:
    in_play = FOLLOW if view["position"] else LEAD
    decision = LAY_ASIDE if int(view["hand"]).bit_count() > TRICKS else in_play
    names = pack.names(HEARTS, bool(view["rules"]["ten_low"]))
    return RinjonasPosition(rules, view, decision, names, True, assumed=(_SUITS,))
