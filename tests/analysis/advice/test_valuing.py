"""The statistics of advice, on positions whose true values are known."""

from types import SimpleNamespace

import numpy as np
import pytest

from analysis.advice.advise import advice_on
from analysis.advice.appraisal import Appraisal, Effort, appraise
from analysis.advice.judged_moves import SUSPECTS, judge_moves
from analysis.advice.losses import Losses, Reviewed
from analysis.running.runner import Runner
from tests.analysis.advice.toy_position import POINTS, judge, knowledge, moment


def advice(values, seed, against_simple=None, precision=np.inf, worlds=100, workers=1):
    position = knowledge(values, against_simple)
    return advice_on(position, judge(seed), Effort(worlds, precision), workers)


def test_the_best_of_many_equal_moves_does_not_look_better_than_it_is():
    runs = [advice([0.0] * 20, seed, worlds=30).moves for seed in range(100)]
    best = np.array([moves[0].value.mean for moves in runs])
    largest = np.array([max(each.value.mean for each in moves) for moves in runs])
    error = best.std() / len(best) ** 0.5
    assert abs(best.mean()) < 3 * error
    assert largest.mean() > 6 * error


def test_intervals_cover_the_truth_although_moves_get_different_worlds():
    values, covered = [3.0, 2.5, 1.0, -2.0, -9.0], []
    for seed in range(120):
        moves = advice(values, seed, precision=0.6).moves
        truth = [values[int(each.move[-1])] for each in moves]
        assert moves[-1].worlds < moves[1].worlds <= moves[0].worlds
        assert moves[1].gap.half_width <= 0.6
        covered += [
            (e.value.low <= true <= e.value.high, e.gap.low <= true - truth[0] <= e.gap.high)
            for e, true in zip(moves[1:], truth[1:], strict=True)
        ]
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.03)


def test_gaps_are_paired_and_close_moves_are_marked():
    result = advice([0.0, 5.0, 5.0], 1, worlds=400)
    best, twin, worst = result.moves
    assert [each.too_close for each in result.moves] == [False, True, False]
    assert worst.move == "move 0"
    assert worst.gap.half_width < 0.7 * worst.value.half_width
    assert result.verdict == f"Advised: {best.move}. Too close to call against: {twin.move}."


def test_workers_change_nothing():
    one, three = (advice([1.0, 0.0, 0.5], 2, None, 0.3, 100, workers) for workers in (1, 3))
    assert one.to_dict() == three.to_dict()


def test_advice_that_changes_with_the_opponent_is_flagged():
    steady, fickle = (advice([6.0, 0.0], 3, other, worlds=300) for other in (None, [0.0, 6.0]))
    assert not steady.to_dict()["second_opinion"]["changes"]
    assert fickle.second_opinion.move == "move 1"
    assert "against simple, move 1 is better" in " ".join(str(fickle).split())


def test_a_single_move_is_valued():
    result = advice([2.0], 1)
    assert result.verdict == "The only legal move is to move 0."
    assert result.moves[0].value.low < 2 < result.moves[0].value.high
    assert "move 0" in str(result)


def test_a_race_drops_hopeless_moves_early_and_keeps_its_budget():
    racing = Appraisal(knowledge([-30.0] * 6 + [0.0, 1.0]), judge(4), Effort(2, race=4_000))
    assert racing.best == (7,)
    assert racing.race.count((0,)) * 4 < racing.race.count((7,))
    assert racing.race.played <= 4_000


def test_a_cost_is_measured_on_worlds_that_did_not_pick_the_best():
    effort = Effort(20, race=200, checks=False)
    found = [appraise(knowledge([0.0] * 10), judge(seed), effort, [(0,)]) for seed in range(400)]
    costs = np.array([cost.mean for each in found if (cost := each.cost((0,)))])
    assert len(costs) > 100
    assert abs(costs.mean()) < 3 * costs.std() / len(costs) ** 0.5


@pytest.mark.parametrize("effort", [Effort(60), Effort(50, 0.5)], ids=["worlds", "precision"])
def test_a_figure_is_the_same_whatever_else_is_asked_and_wherever_the_work_rests(effort):
    for seed in range(20):
        position = knowledge([0.0, 1.0, 0.8, -3.0, -9.0])
        whole, rested = (
            appraise(position, judge(seed), effort),
            Appraisal(position, judge(seed), effort),
        )
        list(zip(range(3), rested.steps(), strict=False))
        for move in reversed(position.moves):
            alone = appraise(position, judge(seed), effort, [move])
            assert alone.cost(move) == rested.finish([move]).cost(move) == whole.cost(move)


def losses_of(moves, seed):
    with Runner(2, "Decisions", len(moves)) as runner:
        judged = judge_moves([(each, judge(seed)) for each in moves], 60, SUSPECTS, runner)
    return Losses([Reviewed("toy", SimpleNamespace(players=["Ana", "JD"]), judged)], POINTS)


def test_review_counts_mistakes_and_not_noise():
    flawless = [moment(number, [0.0] * 6, 0) for number in range(150)]
    careless = [moment(150 + n, [0.0, 8.0 * (n % 10 == 0)], 0, seat=1) for n in range(30)]
    losses = losses_of(flawless + careless, 5)
    ana, jd = (each.loss_per_decision for each in losses.accounts)
    assert ana.low < 0 < ana.high < 0.25
    assert jd.low < 0.8 < jd.high
    assert sorted(each.judged.number for each in losses.mistakes) == [150, 160, 170]


@pytest.mark.parametrize(("second", "named"), [(5.0, {0}), (9.0, {0, 1})])
def test_a_worst_move_is_named_alone_only_if_it_is_clearly_the_worst(second, named):
    moves = [moment(0, [0.0, 9.0], 0), moment(1, [0.0, second], 0)]
    for seed in range(10):
        assert {each.judged.number for each in losses_of(moves, seed).candidates} == named


def test_a_move_that_measures_clearly_better_is_advised_instead():
    runs = [advice([0.0, 1.2], seed, worlds=100).moves[1].gap for seed in range(150)]
    assert sum(gap.low > 0 for gap in runs) <= 1
