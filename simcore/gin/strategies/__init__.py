"""The built-in Gin strategies, weakest first."""

from simcore.gin.strategies.heuristic import HEURISTIC
from simcore.gin.strategies.learned.expert import EXPERT
from simcore.gin.strategies.learned.master import MASTER
from simcore.gin.strategies.lookahead import LOOKAHEAD
from simcore.gin.strategies.random import RANDOM
from simcore.gin.strategies.simple import SIMPLE

STRATEGIES = {
    "random": RANDOM,
    "simple": SIMPLE,
    "heuristic": HEURISTIC,
    "lookahead": LOOKAHEAD,
    "expert": EXPERT,
    "master": MASTER,
}
