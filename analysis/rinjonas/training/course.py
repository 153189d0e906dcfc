"""How Rinjonas's `master` is taught."""

from analysis.running.kernel_call import SeatedKernel
from analysis.training.self_play import Course
from simcore.rinjonas.strategies.learned.master_facts import ROWS_PICKED
from simcore.rinjonas.training.lessons import StateWithFutures, study

COURSE = Course(SeatedKernel(study), StateWithFutures, ROWS_PICKED, rates=(6e-3, 6e-4))
