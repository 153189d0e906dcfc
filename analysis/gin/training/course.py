"""How Gin's `master` is taught."""

from analysis.running.kernel_call import SeatedKernel
from analysis.training.self_play import Course
from simcore.gin.strategies.learned.master_features import ROWS_PICKED
from simcore.gin.training.lessons import study
from simcore.lessons import LessonState

COURSE = Course(SeatedKernel(study), LessonState, ROWS_PICKED, rates=(4e-3, 3e-3))
