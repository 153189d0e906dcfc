"""Opponents who were not named are told by their play."""

from collections import Counter

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.advice.opponents import Mix, by_share, describe_shares

QUICK = {"worlds": 4, "seed": 1}


def test_a_mix_gives_each_style_its_share_however_the_worlds_are_cut():
    @by_share
    def work(style, seed, first, count):
        return np.array([(style, number) for number in range(first, first + count)])

    mix = Mix([0, 1, 0, 0, 1, 0, 0, 0, 1, 0])
    whole = mix.gather(work, 7, 0, 200)
    pieces = [mix.gather(work, 7, *span) for span in ((0, 1), (1, 130), (131, 69))]
    assert (whole == np.concatenate(pieces)).all()
    assert Counter(whole[:, 0].tolist()) == {0: 140, 1: 60}
    assert len(set(map(tuple, whole.tolist()))) == 200
    assert Counter(whole[:10, 0].tolist()) == {0: 7, 1: 3}


@pytest.mark.parametrize(
    ("opponent", "kind"), [("simple", "knocks at once"), ("heuristic:knock_at=0", "waits for gin")]
)
def test_earlier_hands_tell_a_gin_opponent(opponent, kind):
    shares = []
    for seed in range(6):
        record = gin.replay("expert", opponent, seed=seed)
        last = record.frame.query("seat == 0").iloc[-1]
        advice = gin.advise(record=record, move=f"{last.hand}:{last.move}", **QUICK)
        shares.append(advice.to_dict()["opponents"][0][kind])
    assert np.mean(shares) > 0.6


def test_each_rinjonas_seat_is_told_by_its_own_play():
    left, right = [], []
    for seed in range(6):
        record = rinjonas.replay("expert", "simple", "master", seed=seed)
        seats = list(record.frame.query("deal == 2").seat)
        advice = rinjonas.advise(record=record, move=f"2:{seats.index(0, 12) + 1}", **QUICK)
        kinds = advice.to_dict()["opponents"]
        left.append(kinds[0]["plays like a beginner"])
        right.append(kinds[1]["plays strongly"])
    assert min(np.mean(left), np.mean(right)) > 0.7
    assert "may face someone on your left who plays like a beginner" in " ".join(
        str(advice).split()
    )


def test_nobody_is_shown_as_certain():
    assert describe_shares({"a": 0.9999, "b": 0.0001}) == "a (99%)"


KNOCK_OR_WAIT = "7H 8H 9H KS KC KD 2C 3C 4C 6S QD", {"turn": 8, "they_took": "5S", "seed": 1}


def test_a_gap_covers_the_opponents_however_fine_the_precision():
    hand, known = KNOCK_OR_WAIT
    unnamed, named = (gin.advise(hand, against=each, **known) for each in (None, "expert"))
    assert named.moves[1].gap.half_width == pytest.approx(named.moves[1].noise)
    assert unnamed.moves[1].noise <= 4 < unnamed.moves[1].gap.half_width / 3
    assert unnamed.moves[1].too_close


def test_advice_says_on_what_the_best_move_depends():
    hand, known = KNOCK_OR_WAIT
    assert (
        "It depends on the opponent: discard QD against someone who waits for gin; either discard "
        "QD or discard QD and knock against someone who knocks at once."
    ) in " ".join(str(gin.advise(hand, **known)).split())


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
