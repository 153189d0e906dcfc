"""Gin Rummy: the verbs, and what an author of strategies needs. All else here is private."""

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
from analysis.gin.agents.openspiel import openspiel_bot
from analysis.gin.authoring.helpers import (
    best_discards,
    card_draws,
    card_names,
    deadwood,
    deadwood_after_draw,
    deadwood_kept,
    gin_cards,
    lead,
    live_draws,
    live_extensions,
    loose_cards,
    melding_cards,
    melds,
    near,
    off_the_board,
    points_to_close,
    rank_of,
    rank_thrown,
    reduces_by,
    shape,
    speculative,
    stage,
    suit_of,
    total_value,
    unmelded,
    unseen,
    value,
    ways_to_meld,
)
from analysis.gin.game import GIN as _GIN
from analysis.gin.model.cards import card_set
from analysis.gin.scoring.hand import hand as _hand
from analysis.verbs import SharedVerbs as _SharedVerbs
from simcore.bits import NO_CARD
from simcore.parameters import Parameter

_shared = _SharedVerbs(_GIN)
advise = _shared.advise
as_strategy = _shared.as_strategy
check = _shared.check
columns = _shared.columns
compare = _shared.compare
decide = _shared.decide
decisions = _shared.decisions
env = _shared.env
hand = _shared.own(_hand)
leaks = _shared.leaks
play = _shared.play
position = _shared.position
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
train = _shared.train
tune = _shared.tune

__all__ = [
    "NO_CARD",
    "Parameter",
    "advise",
    "as_strategy",
    "best_discards",
    "bit",
    "card_draws",
    "card_names",
    "card_set",
    "check",
    "columns",
    "compare",
    "count",
    "deadwood",
    "deadwood_after_draw",
    "deadwood_kept",
    "decide",
    "decisions",
    "each",
    "env",
    "first",
    "gin_cards",
    "hand",
    "holds",
    "last",
    "lead",
    "leaks",
    "live_draws",
    "live_extensions",
    "loose_cards",
    "luck",
    "melding_cards",
    "melds",
    "near",
    "off_the_board",
    "openspiel_bot",
    "play",
    "points_to_close",
    "position",
    "random_below",
    "random_card",
    "random_fraction",
    "rank_of",
    "rank_thrown",
    "reduces_by",
    "replaces",
    "replay",
    "review",
    "rules",
    "shape",
    "sheet",
    "simulate",
    "speculative",
    "stage",
    "strategies",
    "strategy",
    "suit_of",
    "sweep",
    "total_value",
    "tournament",
    "train",
    "tune",
    "unmelded",
    "unseen",
    "value",
    "ways_to_meld",
]
