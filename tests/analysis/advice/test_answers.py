"""What `advise` tells a player: the real stake, what is certain, and why."""

import re

import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.model.estimate import NO_GAP, Estimate

QUICK = {"worlds": 300, "seed": 1}
CLOSE_LOOK = {"precision": 2.5, "seed": 1}  # the knock gains little
MAY_KNOCK = {
    "cards": "7h 8h 9h ks kc kh 2c 3c 4c 5d qd",
    "turn": 6,
    "discards": "jh th js kd qs 2h tc",
}
GIN_IN_HAND = "7H 8H 9H KS KC KD 2C 3C 4C 5C QD"
TEN_CARDS = "7h 8h 2s ks kc kh 2c 3c 9d qd"
TOUCHING = {"cards": "JH AH 9H 7H AS 8S 7S AC 8C 7C", "turned": "KH"}


def test_gin_is_played_for_the_match_unless_the_hand_is_asked_for():
    default = gin.advise(**MAY_KNOCK, **CLOSE_LOOK)
    by_hand = gin.advise(**MAY_KNOCK, metric="hand_points", worlds=2000, seed=1)
    assert default.to_dict()["metric"] == "points"
    assert (default.moves[0].move, by_hand.moves[0].move) == ("discard QD and knock", "discard QD")
    (knock,) = (each for each in by_hand.moves if each.move == default.moves[0].move)
    assert default.moves[0].reasons["hand_points"].mean == pytest.approx(knock.value.mean, abs=3)
    assert "hand points" in str(default)


@pytest.mark.parametrize(
    ("precision", "unit", "reach"), [(12, "points", 12), ("0.5%", "win_rate", 0.005)]
)
def test_a_precision_is_in_the_answers_unit_or_in_per_cent(precision, unit, reach):
    plain, named = (
        gin.advise(**MAY_KNOCK, metric=metric, precision=precision, seed=1).moves[1]
        for metric in (None, unit)
    )
    assert named.noise <= reach
    assert plain.worlds == pytest.approx(named.worlds, rel=0.3)


def test_the_stated_default_precision_is_the_default():
    stated, default = (gin.advise(**MAY_KNOCK, precision=x, seed=1).moves[1] for x in (4, None))
    assert stated.gap == default.gap
    assert stated.noise <= 4


def test_a_precision_in_per_cent_is_no_precision_of_points():
    with pytest.raises(InputError, match="is of a win rate, but the metric is points"):
        gin.advise(**MAY_KNOCK, metric="points", precision="0.5%")


@pytest.mark.parametrize("metric", ["win_rate", None])
@pytest.mark.parametrize("seed", range(4))
def test_a_sure_win_is_never_passed_over(metric, seed):
    result = gin.advise(
        GIN_IN_HAND, sheet="me:99", rules="standard", metric=metric, worlds=20, seed=seed
    )
    best = result.moves[0]
    assert best.move == "discard QD and go gin"
    assert best.reasons.get("win_rate", best.value) == Estimate.exactly(1)
    assert best.reasons["undercut"] == Estimate.exactly(0)
    assert result.verdict.endswith("wins the match for sure.")
    assert not any(each.too_close for each in result.moves)


def test_an_ordinary_gin_is_told_from_the_eleven_card_one():
    theirs = "AS 2S 3S 5D 6D 7D JS JH JC 9S"
    result = gin.advise(
        "7H 8H 9H KS KC KD 2C 3C 4C 5C 6C",
        stock=10,
        they_took=theirs,
        rules="modern",
        metric="hand_points",
        **QUICK,
    )
    values = {each.move: each.value for each in result.moves}
    assert values["meld all eleven"] == Estimate.exactly(31 + 9)
    assert values["discard 2C and go gin"] == Estimate.exactly(25 + 9)


def test_touching_cards_are_one_choice_with_an_entry_each():
    result = rinjonas.advise(**TOUCHING, detail=True, **QUICK)
    moves = {each["move"]: each for each in result.to_dict()["moves"]}
    assert len(moves) == 10
    for one, other in (("8S", "7S"), ("8C", "7C")):
        assert moves[f"lead {one}"] == moves[f"lead {other}"] | {
            "move": f"lead {one}",
            "cards": [one],
        }
        assert f"lead {one} or {other}" in str(result)
    assert moves["lead 9H"]["choice"] == "lead 9H"


def test_the_last_tricks_of_a_match_can_be_certain():
    exact = []
    for seed in range(12):
        record = rinjonas.replay("simple", "simple", "simple", seed=seed)
        best = rinjonas.advise(record=record, move="2:28", worlds=50, seed=1).moves[0]
        if not best.value.half_width:
            seat = record.frame.query("deal == 2").seat.iloc[27]
            exact.append((best.value.mean, record.to_dict()["cents"][seat]))
            assert best.gap == NO_GAP
    assert len(exact) > 3
    assert all(told == paid for told, paid in exact)


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        (lambda: gin.advise(**MAY_KNOCK, **CLOSE_LOOK), "a knock now scores about"),
        (lambda: gin.advise(TEN_CARDS, upcard="9h", turn=3, **QUICK), r"9H makes \[7H 8H 9H\]"),
        (lambda: gin.advise(f"{TEN_CARDS} 9h", turn=3, **QUICK), "deadwood|draws|meld"),
        (lambda: rinjonas.advise(**TOUCHING, **QUICK), r"[2-9TJQKA][CDHS]"),
    ],
)
def test_three_lines_give_the_move_its_gain_and_why(asked, why):
    result = asked()
    move, *lines = str(result).partition("\n\n")[0].splitlines()
    gain, reason = re.split(r"(?<=\.) (?=Why|Also|It depends)", " ".join(lines))[:2]
    assert move.lower().startswith(result.moves[0].choice.lower())
    assert re.match("Gains|Too close", gain)
    assert reason.startswith("Why: ")
    assert re.search(why, reason)
    assert not re.search(r"\b(world|race|rollout)", str(result), re.IGNORECASE)


def test_advice_to_take_names_the_discard():
    result = gin.advise("7H 8H 2S KS KC KH 2C 3C 4C QD", upcard="9H", turn=3, **QUICK)
    assert str(result).startswith("Take 9H, then discard QD")
    assert result.to_dict()["then"].startswith("discard QD")


def test_the_whole_table_and_likely_hands_come_on_request():
    short, whole = (
        gin.advise(**MAY_KNOCK, they_took="5S", **asked, **QUICK)
        for asked in ({}, {"detail": True, "likely_hands": 3})
    )
    assert sum(each.move in str(short) for each in short.moves) == 4
    assert all(each.move in str(whole) for each in whole.moves)
    hands = [each["opponent"] for each in whole.to_dict()["likely_hands"]]
    assert len(set(hands)) == 3
    assert all("5S" in hand and hand in str(whole) for hand in hands)


def test_master_takes_a_useful_first_upcard_as_dealer_since_that_turn_is_free():
    made = gin.decide("master", "2C 3C 4C AD 5S 6H 8S 9D JC KH", upcard="9C", dealer="me", seed=1)
    assert made.move == "take 9C"
