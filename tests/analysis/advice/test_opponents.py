"""Opponents who were not named are told by their play."""

from collections import Counter

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.advice.opponents import UNLIKE, Mix

QUICK = {"worlds": 4, "seed": 1}


def test_a_mix_gives_each_style_its_share_however_the_worlds_are_cut():
    def work(style, seed, first, count):
        return np.array([(style, number) for number in range(first, first + count)])

    mix = Mix({0: 0.7, 1: 0.3, 2: 0.0})
    whole = mix.gather(work, 7, 0, 200)
    pieces = [mix.gather(work, 7, *span) for span in ((0, 1), (1, 130), (131, 69))]
    assert (whole == np.concatenate(pieces)).all()
    assert Counter(whole[:, 0].tolist()) == {0: 140, 1: 60}
    assert len(set(map(tuple, whole.tolist()))) == 200
    assert Counter(whole[:10, 0].tolist()) == {0: 7, 1: 3}


@pytest.mark.parametrize("opponent", ["simple", "lookahead"])
def test_earlier_hands_tell_a_gin_opponent(opponent):
    shares = []
    for seed in range(6):
        record = gin.replay("expert", opponent, seed=seed)
        last = record.frame.query("seat == 0").iloc[-1]
        advice = gin.advise(record=record, move=f"{last.hand}:{last.move}", **QUICK)
        shares.append(advice.to_dict()["styles"].get(opponent, 0))
    assert np.mean(shares) > 0.45


@pytest.mark.parametrize(("opponent", "taken_for"), [("simple", "simple"), ("random", UNLIKE)])
def test_the_play_tells_rinjonas_opponents(opponent, taken_for):
    record = rinjonas.replay("expert", opponent, opponent, seed=1)
    seats = list(record.frame.query("deal == 1").seat)
    advice = rinjonas.advise(record=record, move=f"1:{seats.index(0, 12) + 1}", **QUICK)
    assert advice.to_dict()["styles"][taken_for] > 0.9
    assert f"you may face: {taken_for}" in str(advice)


@pytest.mark.parametrize(
    "named", [{"against": "expert"}, {"against": "expert", "rollouts": "simple"}]
)
def test_a_named_strategy_is_not_guessed_at(named):
    advice = gin.advise("7H 8H 9H KS KC 2C 3C 4C 6S QD 5D", turn=5, **named, **QUICK)
    assert (advice.to_dict()["styles"], advice.to_dict()["against"]) == ({}, ["expert"])
    assert f"{named.get('rollouts', 'master')} against expert" in " ".join(str(advice).split())


def test_who_plays_on_says_nothing_of_the_opponent():
    hand = "7H 8H 9H KS KC 2C 3C 4C 6S QD 5D"
    told = [gin.advise(hand, turn=5, rollouts=each, **QUICK).to_dict() for each in (None, "simple")]
    assert told[0]["styles"] == told[1]["styles"] != {}
    assert gin.decisions("draw", rollouts="simple", positions=1, **QUICK).against[0] == "master"
