"""The built-in Rinjonas strategies, weakest first."""

from simcore.rinjonas.strategies.expert import EXPERT
from simcore.rinjonas.strategies.heuristic import HEURISTIC
from simcore.rinjonas.strategies.random import RANDOM
from simcore.rinjonas.strategies.simple import SIMPLE

STRATEGIES = {"random": RANDOM, "simple": SIMPLE, "heuristic": HEURISTIC, "expert": EXPERT}
