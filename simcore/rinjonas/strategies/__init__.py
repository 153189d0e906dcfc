"""The built-in Rinjonas strategies, weakest first."""

from simcore.rinjonas.strategies.heuristic import HEURISTIC
from simcore.rinjonas.strategies.learned.expert import EXPERT
from simcore.rinjonas.strategies.learned.master import MASTER
from simcore.rinjonas.strategies.random import RANDOM
from simcore.rinjonas.strategies.simple import SIMPLE

STRATEGIES = {
    "random": RANDOM,
    "simple": SIMPLE,
    "heuristic": HEURISTIC,
    "expert": EXPERT,
    "master": MASTER,
}
