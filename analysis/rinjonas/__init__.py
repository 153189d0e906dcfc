"""Rinjonas: the verbs, and what an author of strategies needs. All else here is private."""

from analysis.authoring.helpers import (
    bit,
    count,
    each,
    first,
    holds,
    last,
    random_below,
    random_card,
    random_fraction,
)
from analysis.rinjonas.authoring.helpers import (
    beating,
    left_of,
    legal_cards,
    may_lay_aside,
    partners,
    points,
    same_suit,
    total_points,
    trick_winner,
    unseen,
)
from analysis.rinjonas.game import RINJONAS as _RINJONAS
from analysis.rinjonas.scoring.hand import hand as _hand
from analysis.verbs import SharedVerbs as _SharedVerbs
from simcore.bits import NO_CARD
from simcore.parameters import Parameter
from simcore.rinjonas.pack import (
    ACES,
    BLANKS,
    BOWERS,
    JACKS,
    KINGS,
    LEFT_BOWER,
    QUEENS,
    RIGHT_BOWER,
    TENS,
    TRUMPS,
)

_shared = _SharedVerbs(_RINJONAS)
advise = _shared.advise
check = _shared.check
compare = _shared.compare
decide = _shared.decide
decisions = _shared.decisions
hand = _shared.own(_hand)
luck = _shared.luck
replaces = _shared.replaces
replay = _shared.replay
review = _shared.review
rules = _shared.rules
sheet = _shared.sheet
simulate = _shared.simulate
strategies = _shared.strategies
strategy = _shared.strategy
sweep = _shared.sweep
tournament = _shared.tournament
tune = _shared.tune

__all__ = [
    "ACES",
    "BLANKS",
    "BOWERS",
    "JACKS",
    "KINGS",
    "LEFT_BOWER",
    "NO_CARD",
    "QUEENS",
    "RIGHT_BOWER",
    "TENS",
    "TRUMPS",
    "Parameter",
    "advise",
    "beating",
    "bit",
    "check",
    "compare",
    "count",
    "decide",
    "decisions",
    "each",
    "first",
    "hand",
    "holds",
    "last",
    "left_of",
    "legal_cards",
    "luck",
    "may_lay_aside",
    "partners",
    "points",
    "random_below",
    "random_card",
    "random_fraction",
    "replaces",
    "replay",
    "review",
    "rules",
    "same_suit",
    "sheet",
    "simulate",
    "strategies",
    "strategy",
    "sweep",
    "total_points",
    "tournament",
    "trick_winner",
    "tune",
    "unseen",
]
