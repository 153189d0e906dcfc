"""Gin Rummy: the verbs, and what an author of strategies needs. All else here is private."""

# A name imported as itself is public to type checkers. The sorter would part each from the rest.
# isort: skip_file
import typing as _typing

from analysis.authoring.helpers import (
    bit as bit,
    count as count,
    each as each,
    first as first,
    holds as holds,
    last as last,
    random_below as random_below,
    random_card as random_card,
    random_fraction as random_fraction,
)
from analysis.gin.agents.openspiel import openspiel_bot as openspiel_bot
from analysis.gin.authoring.helpers import (
    best_discards as best_discards,
    card_draws as card_draws,
    card_names as card_names,
    deadwood as deadwood,
    deadwood_after_draw as deadwood_after_draw,
    deadwood_kept as deadwood_kept,
    gin_cards as gin_cards,
    lead as lead,
    live_draws as live_draws,
    live_extensions as live_extensions,
    loose_cards as loose_cards,
    melding_cards as melding_cards,
    melds as melds,
    near as near,
    off_the_board as off_the_board,
    points_to_close as points_to_close,
    rank_of as rank_of,
    rank_thrown as rank_thrown,
    reduces_by as reduces_by,
    shape as shape,
    speculative as speculative,
    stage as stage,
    suit_of as suit_of,
    total_value as total_value,
    unmelded as unmelded,
    unseen as unseen,
    value as value,
    ways_to_meld as ways_to_meld,
)
from analysis.gin.game import GIN as _GIN
from analysis.gin.model.cards import card_set as card_set
from analysis.gin.scoring.hand import hand as _hand
from analysis.verbs import SharedVerbs as _SharedVerbs, public_names as _public_names
from simcore.bits import NO_CARD as NO_CARD
from simcore.parameters import Parameter as Parameter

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

if not _typing.TYPE_CHECKING:  # which would take a computed list for an empty one
    __all__ = _public_names(globals())
