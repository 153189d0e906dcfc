"""Rinjonas: the verbs, and what an author of strategies needs. All else here is private."""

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
from analysis.rinjonas.authoring.helpers import (
    bare_tens as bare_tens,
    beating as beating,
    higher as higher,
    left_of as left_of,
    legal_cards as legal_cards,
    may_lay_aside as may_lay_aside,
    opponents_void as opponents_void,
    partners as partners,
    points as points,
    rank as rank,
    role as role,
    same_suit as same_suit,
    standing as standing,
    total_points as total_points,
    trick_winner as trick_winner,
    unseen as unseen,
    voids as voids,
)
from analysis.rinjonas.authoring.words import card_names as card_names, card_set as card_set
from analysis.rinjonas.game import RINJONAS as _RINJONAS
from analysis.rinjonas.scoring.hand import hand as _hand
from analysis.verbs import SharedVerbs as _SharedVerbs, public_names as _public_names
from simcore.bits import NO_CARD as NO_CARD
from simcore.parameters import Parameter as Parameter
from simcore.rinjonas.pack import (
    ACES as ACES,
    BLANKS as BLANKS,
    BOWERS as BOWERS,
    JACKS as JACKS,
    KINGS as KINGS,
    LEFT_BOWER as LEFT_BOWER,
    QUEENS as QUEENS,
    RIGHT_BOWER as RIGHT_BOWER,
    TENS as TENS,
    TRUMPS as TRUMPS,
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

if not _typing.TYPE_CHECKING:  # which would take a computed list for an empty one
    __all__ = _public_names(globals())
