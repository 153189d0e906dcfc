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
    bare_tens,
    beating,
    higher,
    left_of,
    legal_cards,
    may_lay_aside,
    opponents_void,
    partners,
    points,
    rank,
    role,
    same_suit,
    standing,
    total_points,
    trick_winner,
    unseen,
    voids,
)
from analysis.rinjonas.authoring.words import card_names, card_set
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
    "as_strategy",
    "bare_tens",
    "beating",
    "bit",
    "card_names",
    "card_set",
    "check",
    "columns",
    "compare",
    "count",
    "decide",
    "decisions",
    "each",
    "env",
    "first",
    "hand",
    "higher",
    "holds",
    "last",
    "leaks",
    "left_of",
    "legal_cards",
    "luck",
    "may_lay_aside",
    "opponents_void",
    "partners",
    "play",
    "points",
    "position",
    "random_below",
    "random_card",
    "random_fraction",
    "rank",
    "replaces",
    "replay",
    "review",
    "role",
    "rules",
    "same_suit",
    "sheet",
    "simulate",
    "standing",
    "strategies",
    "strategy",
    "sweep",
    "total_points",
    "tournament",
    "train",
    "trick_winner",
    "tune",
    "unseen",
    "voids",
]
