"""What makes advice quick leaves its gaps where plain rollouts put them."""

from itertools import islice

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.advice import trial_play
from analysis.advice.appraisal import Effort, appraise
from analysis.advice.judge import read_judge
from analysis.advice.position_sampler import PositionSampler
from analysis.advice.rollouts import sample_of
from analysis.gin.advice.worlds import GinWorlds
from analysis.rinjonas.advice.trial_deals import PLAYED_OUT
from analysis.running.seating import Seating, all_of

SIZES = pytest.mark.parametrize(
    ("count", "worlds"), [(12, 1_000), pytest.param(200, 12_000, marks=pytest.mark.verify)]
)


def appraisals(module, kind, count, worlds, against="expert"):
    judge = read_judge(module.rules(), against=against, seed=1)
    sampler = PositionSampler(judge.seating(0), 1, kind)
    positions = (sampler.met(place)[0].position for place in sampler.places())
    for position in islice((each for each in positions if len(each.choices) > 1), count):
        yield appraise(position, judge, Effort(worlds), [*position.choices][:3])


def pair(appraisal):
    return appraisal.best, appraisal.ranked([*appraisal.position.choices][:3])[0]


def check_agree(quick, plain):
    misses = np.array(
        [(a.mean - b.mean) / np.hypot(a.error, b.error) for a, b in zip(quick, plain, strict=True)]
    )
    assert abs(misses.mean()) < 3 / len(misses) ** 0.5
    assert np.mean(abs(misses) < 2) > 0.95 - 0.65 / len(misses) ** 0.5


@SIZES
@pytest.mark.parametrize("kind", ["discard", "draw"])
def test_taking_the_luck_of_the_draws_out_narrows_a_gap_and_does_not_move_it(kind, count, worlds):
    quick, plain, luck = [], [], []
    for each in appraisals(gin, kind, count, worlds):
        (other := each.measured.afresh(1)).extend(pair(each), worlds)
        quick.append(each.measured.gap(*pair(each)))
        plain.append(sample_of(other.gaps(*pair(each)), each.judge.metric))
        luck.append(other._outcomes[each.best][:, -1])
    check_agree(quick, plain)
    assert np.median([a.error / b.error for a, b in zip(quick, plain, strict=True)]) < 0.93
    assert abs(np.mean(luck)) < 3 * np.std(luck) / np.size(luck) ** 0.5


@SIZES
@pytest.mark.parametrize("against", ["expert", None])
def test_later_deals_from_a_pool_give_what_playing_them_gives(against, count, worlds, monkeypatch):
    found = list(appraisals(rinjonas, "lead", count, worlds, against))
    monkeypatch.setattr("analysis.rinjonas.advice.retraced_deal.later_of", lambda *_: PLAYED_OUT)
    quick, plain, values = [], [], []
    for each in found:
        (other := each.judge.roll_out(each.position).afresh(1)).extend(pair(each), worlds)
        quick.append(each.measured.gap(*pair(each)))
        plain.append(other.gap(*pair(each)))
        values.append(each.measured.value(each.best).mean - other.value(each.best).mean)
    check_agree(quick, plain)
    assert abs(np.mean(values)) < 0.2


def test_a_value_that_rests_on_a_pool_is_no_surer_than_the_pool():
    asked = {"turned": "9H", "against": "simple", "rollouts": "simple", "seed": 1, "worlds": 40_000}
    best = rinjonas.advise("QC 9C JH AH 7H AS 8S KD QD 8D", played="8C", **asked).moves[0]
    assert best.value.half_width > 0.07


def test_a_move_that_looks_hopeless_is_advised_if_it_leads_from_the_start(monkeypatch):
    asked = {"turn": 6, "against": "simple", "seed": 1, "worlds": 2_000, "rollouts": "random"}
    monkeypatch.setattr(GinWorlds, "is_promising", lambda worlds, move: not move[1])
    assert gin.advise("7H 8H 9H KS KC KD 2C 3C 4C AS QD", **asked).to_dict()["moves"][0]["knock"]


def test_trial_play_is_kept_for_built_in_players_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(trial_play, "cache_folder", lambda _: tmp_path)
    played = []

    def stakes(seating):
        played.append(seating)
        return seating.play(0, 0, 5)["stake"]

    simple, own = all_of(gin.rules(), "simple"), gin.as_strategy(lambda seen: seen["action_mask"])
    first = trial_play.once(stakes)(simple)
    assert (trial_play.once(stakes)(simple) == first).all()
    assert len(played) == 1
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    slipping = simple.players[0].changed({"slips": 0.5})
    others = [Seating(gin.rules("max_hands=1"), (each, slipping)) for each in (slipping, own)]
    for seating in (simple, all_of(gin.rules("standard"), "simple"), *others):
        trial_play.once(stakes)(seating)
    assert (len(played), len([*tmp_path.iterdir()])) == (5, 3)
