"""The public names beyond the experiments. They load on first use."""

# A name imported as itself is public to type checkers.
from analysis.authoring.helpers import *  # noqa: F403
from analysis.rinjonas.authoring.helpers import *  # noqa: F403
from analysis.rinjonas.authoring.words import card_names as card_names
from analysis.rinjonas.authoring.words import card_set as card_set
from analysis.rinjonas.game import RINJONAS as _RINJONAS
from analysis.rinjonas.scoring.hand import hand as _hand
from analysis.verbs import SharedVerbs as _SharedVerbs
from simcore.bits import NO_CARD as NO_CARD
from simcore.parameters import Parameter as Parameter
from simcore.rinjonas.pack import ACES as ACES
from simcore.rinjonas.pack import BLANKS as BLANKS
from simcore.rinjonas.pack import BOWERS as BOWERS
from simcore.rinjonas.pack import JACKS as JACKS
from simcore.rinjonas.pack import KINGS as KINGS
from simcore.rinjonas.pack import LEFT_BOWER as LEFT_BOWER
from simcore.rinjonas.pack import QUEENS as QUEENS
from simcore.rinjonas.pack import RIGHT_BOWER as RIGHT_BOWER
from simcore.rinjonas.pack import TENS as TENS
from simcore.rinjonas.pack import TRUMPS as TRUMPS

_shared = _SharedVerbs(_RINJONAS)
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
