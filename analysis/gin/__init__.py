"""Gin Rummy: the verbs, and what an author of strategies needs. All else here is private."""

import typing as _typing

from analysis.experiment_verbs import ExperimentVerbs as _ExperimentVerbs
from analysis.experiment_verbs import load_on_first_use as _load_on_first_use
from analysis.gin.game import GIN as _GIN

_experiments = _ExperimentVerbs(_GIN)
compare = _experiments.compare
compare_rules = _experiments.compare_rules
evening = _experiments.evening
sweep = _experiments.sweep
tournament = _experiments.tournament
tune = _experiments.tune

if _typing.TYPE_CHECKING:
    from analysis.gin.verbs import *  # noqa: F403


def _others() -> object:
    import analysis.gin.verbs as others

    return others


_load_on_first_use(globals(), _others)
