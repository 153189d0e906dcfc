"""The evaluator against plain products, and weights on their way through text."""

import tomllib

import numba
import numpy as np
import pytest

from analysis.training.learner import forward
from simcore.evaluator import evaluator
from simcore.networks import UNIT, WHOLE, BadNetwork, Network, Shape

FLOATS = Shape("floats", 19, 30, (48, 16, 3))
WHOLE_NUMBERS = Shape("whole", 0, 30, (64, 1), WHOLE)


def drawn(shape):
    return Network.of(shape, np.random.default_rng(1).normal(0, 0.3, shape.size))


@pytest.mark.parametrize(("shape", "shared"), [(FLOATS, 9), (FLOATS, 7), (WHOLE_NUMBERS, 0)])
def test_the_compiled_network_is_the_plain_product_of_its_weights(shape, shared):
    network, (begin, finish) = drawn(shape), evaluator(shape)
    amounts, rows = tuple(range(-3, shape.amounts - 3)), (4, 29, 0, 17, 4)
    run = numba.njit(lambda at, one, two, three, four: finish(at, begin(at, one, two), three, four))
    found = run(network.address, amounts[:shared], rows[:2], amounts[shared:], rows[2:])
    plain = forward(shape, network.real, np.array([amounts], np.float32), np.array([rows]))[-1][0]
    assert np.abs(plain).min() > 0.01
    assert np.array(found) / (UNIT**2 if shape.whole else 1) == pytest.approx(plain, abs=1e-3)


@pytest.mark.parametrize("shape", [FLOATS, WHOLE_NUMBERS])
def test_weights_come_back_from_their_text_to_the_last_bit(shape):
    network = drawn(shape)
    assert Network.restored(tomllib.loads(network.as_toml())["network"], shape) == network


def test_weights_that_are_no_numbers_are_refused():
    stored = Network.of(FLOATS, np.full(FLOATS.size, np.nan)).stored()
    with pytest.raises(BadNetwork, match="damaged"):
        Network.restored(stored, FLOATS)
