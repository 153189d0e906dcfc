"""A decision's address is that of code which returns a whole number."""

import numba
import pytest

from simcore.decisions import DecisionType, prepare
from simcore.gin.match import ENGINE
from simcore.gin.strategies.simple import take
from simcore.gin.view import View
from simcore.numba_kernels import Kernel
from simcore.records import blank

SIGNATURE = ENGINE.decision_signature


def ask(decision, view):
    """As the engine does."""
    asking = numba.njit(lambda decision, view: decision(view))
    return asking.compile((DecisionType(SIGNATURE), *SIGNATURE.args))(decision, view)


def from_python(decision, view):
    return decision(view)


def from_a_users_function(decision, view):
    return numba.njit(lambda view: decision(view))(view)


@pytest.mark.parametrize("call", [from_python, from_a_users_function])
def test_a_built_in_that_was_first_called_for_a_truth_value_answers_the_engine_rightly(call):
    fresh, view = Kernel(take.py_func, inlined=True, folder=None), blank(View, 1)[0]
    assert call(fresh, view) is False
    prepare(fresh, SIGNATURE)
    assert fresh.nopython_signatures == [SIGNATURE]
    assert ask(fresh, view) == 0
    assert call(fresh, view) == 0
