"""Gin Rummy: the verbs, and what an author of strategies needs. All else here is private."""

from analysis.gin.description import GIN as _GIN
from analysis.gin.description import card_names, card_set
from analysis.gin.holding import hand
from analysis.gin.openspiel import openspiel_bot
from analysis.gin.records.record import replay
from analysis.gin.rows import simulate
from analysis.gin.sheets.evening import sheet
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
    rank_of,
    suit_of,
)
from analysis.verbs import SharedVerbs as _SharedVerbs
from simcore.gin.melds import (
    best_discards,
    deadwood,
    deadwood_after_draw,
    melding_cards,
    total_value,
    unmelded,
    value,
)
from simcore.gin.view import lead, off_the_board, points_to_close, unseen

_shared = _SharedVerbs(_GIN)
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
    "NO_CARD",
    "Parameter",
    "advise",
    "best_discards",
    "bit",
    "card_names",
    "card_set",
    "check",
    "compare",
    "count",
    "deadwood",
    "deadwood_after_draw",
    "decide",
    "decisions",
    "each",
    "first",
    "hand",
    "holds",
    "last",
    "lead",
    "melding_cards",
    "off_the_board",
    "openspiel_bot",
    "points_to_close",
    "random_below",
    "random_card",
    "random_fraction",
    "rank_of",
    "replaces",
    "replay",
    "review",
    "rules",
    "sheet",
    "simulate",
    "strategies",
    "strategy",
    "suit_of",
    "sweep",
    "total_value",
    "tournament",
    "tune",
    "unmelded",
    "unseen",
    "value",
]
