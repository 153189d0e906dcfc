"""The public names beyond the experiments. They load on first use."""

# A name imported as itself is public to type checkers.
from analysis.authoring.helpers import *  # noqa: F403
from analysis.gin.agents.openspiel import openspiel_bot as openspiel_bot
from analysis.gin.authoring.helpers import *  # noqa: F403
from analysis.gin.game import GIN as _GIN
from analysis.gin.model.cards import card_set as card_set
from analysis.gin.scoring.hand import hand as _hand
from analysis.verbs import SharedVerbs as _SharedVerbs
from simcore.bits import NO_CARD as NO_CARD
from simcore.parameters import Parameter as Parameter

_shared = _SharedVerbs(_GIN)
advise = _shared.advise
as_strategy = _shared.as_strategy
check = _shared.check
columns = _shared.columns
decide = _shared.decide
decisions = _shared.decisions
demonstrations = _shared.demonstrations
env = _shared.env
gym_env = _shared.gym_env
hand = _shared.own(_hand)
imitate = _shared.imitate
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
train = _shared.train
