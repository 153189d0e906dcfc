"""A club player, whose habits are parameters."""

from simcore.engine import BuiltIn
from simcore.rinjonas.strategies.heuristic.cardplay import play
from simcore.rinjonas.strategies.heuristic.discards import lay_aside
from simcore.rinjonas.strategies.heuristic.parameters import PARAMETERS

HEURISTIC = BuiltIn(
    "A club player: counts cards and weighs each move by habits that you can set.",
    (lay_aside, play, play),
    PARAMETERS,
)
