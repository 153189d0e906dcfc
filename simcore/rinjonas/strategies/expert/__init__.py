"""The strongest fast player: a small network, fitted on simulated play, scores each move."""

from simcore.engine import BuiltIn
from simcore.rinjonas.strategies.expert.choice import PARAMETERS
from simcore.rinjonas.strategies.expert.decisions import follow, lay_aside, lead

EXPERT = BuiltIn(
    "The strongest fast player: scores each move with a small network fitted for net cents.",
    (lay_aside, lead, follow),
    PARAMETERS,
)
