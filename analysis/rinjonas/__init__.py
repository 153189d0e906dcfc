"""Rinjonas: the verbs, and what an author of strategies needs. All else here is private."""

from analysis.rinjonas.description import RINJONAS as _RINJONAS
from analysis.rinjonas.holding import hand
from analysis.rinjonas.records.record import replay
from analysis.rinjonas.rows import simulate
from analysis.rinjonas.sheets.evening import sheet
from analysis.strategies.toolbox import (
    NO_CARD,
    Parameter,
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
from analysis.verbs import SharedVerbs as _SharedVerbs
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
    points,
    same_suit,
    total_points,
)
from simcore.rinjonas.tricks import beating, legal_cards, may_lay_aside, partners, trick_winner
from simcore.rinjonas.view import left_of, unseen

_shared = _SharedVerbs(_RINJONAS)
advise = _shared.advise
check = _shared.check
compare = _shared.compare
decide = _shared.decide
decisions = _shared.decisions
replaces = _shared.replaces
review = _shared.review
rules = _shared.rules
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
