"""The evaluator against plain products, and weights on their way through text."""

import tomllib

import numba
import numpy as np
import pytest

from analysis.training.learner import forward
from simcore import evaluator
from simcore.lanes import WIDTH, lane_numbers
from simcore.networks import UNIT, WHOLE, BadNetwork, Network, Shape

FLOATS = Shape("floats", 19, 30, (48, 16, 3))
WHOLE_NUMBERS = Shape("whole", 0, 30, (64, 1), WHOLE)


def drawn(shape):
    return Network.of(shape, np.random.default_rng(1).normal(0, 0.3, shape.size))


def plainly(network, amounts, rows):
    values = np.array([amounts], np.float32)
    outputs = forward(network.shape, network.real, values, np.array([rows]))[-1][0]
    assert np.abs(outputs).min() > 0.01
    return pytest.approx(outputs, abs=1e-3)


@numba.njit
def own_amounts(move):
    """The second and the fourth are both 0 in some moves, one of them in others, or neither."""
    return move + 1, move & 1, 5 - move, move & 2, move >> 1, move * 2


@pytest.mark.parametrize("seldom", [(), (1, 3)])
def test_each_move_on_a_shelf_gets_the_plain_product_of_the_weights(seldom):
    network, weights_at = drawn(FLOATS), evaluator.weights_at(FLOATS, seldom)
    situation = tuple(range(-3, FLOATS.amounts - 9))

    @numba.njit
    def outputs(address):
        weights = weights_at(address)
        begun, shelf = evaluator.begin(weights, situation, (4, 29)), evaluator.new_shelf(weights)
        for place in range(0, evaluator.MOST_MOVES, WIDTH):
            moves = place + lane_numbers()
            evaluator.shelve(weights, shelf, place, WIDTH, begun, own_amounts(moves), (moves,))
        evaluator.finish_shelf(weights, shelf, evaluator.MOST_MOVES)
        return [evaluator.outputs_of(weights, shelf, move) for move in range(evaluator.MOST_MOVES)]

    for move, found in enumerate(outputs(network.address)):
        assert np.array(found) == plainly(network, situation + own_amounts(move), (4, 29, move))


def test_a_score_in_whole_numbers_is_the_plain_product_of_the_weights():
    network, weights_at = drawn(WHOLE_NUMBERS), evaluator.weights_at(WHOLE_NUMBERS)

    @numba.njit
    def score(address):
        weights = weights_at(address)
        return evaluator.score(weights, evaluator.begin(weights, (), (4, 29)), (0, 17, 4))

    assert np.array([score(network.address) / UNIT**2]) == plainly(network, (), (4, 29, 0, 17, 4))


@pytest.mark.parametrize("shape", [FLOATS, WHOLE_NUMBERS])
def test_weights_come_back_from_their_text_to_the_last_bit(shape):
    network = drawn(shape)
    assert Network.restored(tomllib.loads(network.as_toml())["network"], shape) == network


def test_weights_that_are_no_numbers_are_refused():
    stored = Network.of(FLOATS, np.full(FLOATS.size, np.nan)).stored()
    with pytest.raises(BadNetwork, match="damaged"):
        Network.restored(stored, FLOATS)
