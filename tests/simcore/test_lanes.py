"""A kernel gives each lane what it gives that lane's cards alone."""

from random import Random

import numba

from simcore.cards import members
from simcore.gin.melds import in_runs, in_sets, melding_cards, top_value, total_value, unmelded
from simcore.lanes import WIDTH, in_lane, one_to_a_lane
from tests.simcore.gin.test_melds import bits, crowded

KERNELS = (unmelded, melding_cards, total_value, top_value)


@numba.njit
def after_discard(hand, lane):
    kept = hand ^ one_to_a_lane(hand)
    found = unmelded(kept), melding_cards(kept), total_value(kept), top_value(kept)
    return [in_lane(each, lane) for each in found]


def test_each_lane_is_worked_out_on_its_own():
    rng, differently_contested = Random(1), 0
    for _ in range(500):
        hand = bits(crowded(rng, 11))
        kept = [hand ^ 1 << card for card in members(hand)[:WIDTH]]
        for lane, cards in enumerate(kept):
            assert after_discard(hand, lane) == [kernel(cards) for kernel in KERNELS]
        differently_contested += len({in_sets(cards) & in_runs(cards) for cards in kept}) > 1
    assert differently_contested > 100


def test_lanes_beyond_the_last_card_are_empty():
    lane_of = numba.njit(lambda cards, lane: in_lane(one_to_a_lane(cards), lane))
    assert [lane_of(0b1010, lane) for lane in range(WIDTH)] == [0b10, 0b1000] + [0] * (WIDTH - 2)
