"""Records with gaps: what is read is true, and no refusal names a card that nobody saw."""

import re
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.reading.records.recorded_positions import decision_at
from simcore.gin.view import TAKE
from tests.analysis.reading.test_records import (
    BY_HAND,
    RINJONAS,
    assert_round_trips,
    checked,
    moves_in,
)

WHOLE, HALF = (
    (Path(__file__).parent / "records" / f"gin-{name}.txt").read_text("utf-8")
    for name in ("one-hand", "half-remembered")
)
UNSHOWN = HALF[: HALF.index("Joe shows")]


def read(text):
    record = gin.replay(record=text)
    assert_round_trips(GIN, record)
    return record


def test_a_half_remembered_hand_is_the_same_hand():
    whole, half = read(WHOLE), read(HALF)
    assert whole.to_dict()["totals"] == half.to_dict()["totals"] == [37, 32]
    # Whether to take a forgotten card cannot be judged.
    judged = [(each.number, each.move) for each in moves_in(whole)]
    judged.remove((4, (0,)))
    assert [(each.number, each.move) for each in moves_in(half)] == judged
    position, _ = decision_at(checked(half), 0, 14)
    assert position.forgotten == 1
    assert "1 card that the record does not name" in position.assumed[0]


@pytest.mark.parametrize(("text", "decisions"), [(WHOLE, 14), (HALF, 13)], ids=["whole", "half"])
def test_both_are_reviewed(text, decisions):
    review = gin.review(text, rollouts="simple", against="simple", worlds=10, seed=1)
    assert len(review.frame) == decisions


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Me passes\nJoe passes\nMe draws 9H, discards", "I pass\nHe passes\nI drew 9H and threw"),
        ("I hold", "I have"),
        ("I hold", "I'm holding"),
        ("I hold", "I started with"),
        ("Me, Joe", "Me and Joe"),
        ("Joe deals", "Joe is the dealer"),
        ("upcard 9C", "The upcard was 9C."),
        ("Me draws 7D, discards 7D", "I draw 7D and discard it"),
        ("discards ?", "discards ??"),
        ("discards 4C\nMe takes 4C", "discards ?\nI take 4C"),
        ("discards 4C\nMe takes 4C", "discards 4C\nI take it"),
        ("discards 7D\nJoe", "discards ?\nJoe"),
        ("takes 6S, knocks", "takes 6S, discards face down, knocks"),
        ("takes 6S, knocks", "takes 6S and knocks with 2"),
    ],
)
def test_other_ways_to_remember_it(old, new):
    assert old in HALF
    assert read(HALF.replace(old, new)) == read(HALF)


def test_a_knock_that_shows_nothing_is_scored_as_written():
    hand = read(UNSHOWN + "Joe scores 8").to_dict()["hands"][0]
    assert (hand["moves"][-1]["discard"], hand["points"]) == ("?", [0, 8])
    spread = "Joe spreads [6S 7S 8S] [7D 8D 9D] [4H 4D 4S] 2S"
    assert read(UNSHOWN + spread) == read(HALF)


def test_my_own_forgotten_discard_hides_my_hand_unless_the_end_shows_it():
    text = HALF.replace("discards KS", "discards ?")
    assert max(each.number for each in moves_in(read(text))) == 10
    assert "points" not in read(text).to_dict()["hands"][0]
    shown = read(text + "I show 2C 3C 4C 3D 5D AH 7H 8H 9H AS")
    assert max(each.number for each in moves_in(shown)) == 14
    assert shown.to_dict()["totals"] == [37, 32]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HALF.replace("discards QD", "discards AC"), "discard AC, which is not in that hand"),
        (HALF.replace("discards QD", "discards KH"), "discard KH, which is not in that hand"),
        (HALF.replace("discards KS", "discards ?").replace("ds KD", "ds KS"), "KS, which was held"),
        (
            HALF.replace("4S 2S", "4S KH"),
            "deadwood 10, as the limit is 9 (holding 4D 7D 8D 9D 4H KH",
        ),
        (HALF.replace("discards QD", "knocks"), "('Me') cannot knock with deadwood"),
        (HALF.replace("4S 2S", "4S 2S TS"), "with no discard, as the cards are not all melded"),
        (HALF.replace("Me", "Ana"), "who is 'I'?"),
    ],
    ids=range(7),
)
def test_refusals_name_only_cards_that_were_seen(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as refusal:
        gin.replay(record=text)
    assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", str(refusal.value))) <= {
        *re.findall(r"\w+", text)
    }


def forget(rng, hand):
    """Some discards, with or without the draws that took them; perhaps one whole side."""
    one_sided, rate = rng.random() < 0.6, rng.choice([0.1, 0.3, 0.8])
    if one_sided:
        hand["cards"][1] = ["?"]
    forgot = False
    for move in hand["moves"]:
        if (one_sided and (move["seat"], move["draw"]) == (1, "stock")) or (
            forgot and move["draw"] == "pile" and rng.random() < 0.5
        ):
            move["card"] = "?"
        forgot = bool(move.get("discard")) and rng.random() < rate
        if forgot:
            move["discard"] = "?"
        move.pop("spread", None), move.pop("layoffs", None)
    del hand["deadwood"], hand["outcome"]
    hand["final"] = [cards if rng.random() < 0.5 else "?" for cards in hand["final"]]


@pytest.mark.parametrize("matches", [4, pytest.param(40, marks=pytest.mark.verify)])
def test_whatever_is_forgotten_the_rest_is_true(matches):
    rng = Random(matches)
    for match in range(matches):
        players = rng.choice([("simple", "heuristic"), ("random", "simple")])
        whole = gin.replay(*players, rules="max_hands=4", seed=4, match=match)
        told = whole.to_dict()
        for hand in told["hands"]:
            forget(rng, hand)
        half = read(told)
        assert half.to_dict()["totals"] == told["totals"]
        true = {(m.deal, m.number, m.position.decision): m for m in moves_in(whole)}
        for made in moves_in(half):
            seen, real = made.position, true[made.deal, made.number, made.position.decision]
            assert (seen.hand, made.move) == (real.position.hand, real.move)
            assert not seen["pile"] & ~real.position["pile"]
            assert seen.decision != TAKE or seen["upcard"] == real.position["upcard"]


def test_a_face_down_discard_may_be_a_card_taken_from_the_pile():
    refused, unsettled = (
        (Path(__file__).parent / "records" / f"gin-face-down-{name}.txt").read_text("utf-8")
        for name in ("refused", "wrong-winner")
    )
    assert read(refused).to_dict()["totals"] == [10, 0]
    assert "points" not in read(unsettled).to_dict()["hands"][0]
    assert "The result is unknown" in repr(read(unsettled))
    assert "'Ana shows CARDS'" in " ".join(repr(read(unsettled)).split())
    assert read(unsettled + "Ana scores 1").to_dict()["totals"] == [1, 0]
    with pytest.raises(InputError, match=r"its result is unknown .*'Ana shows CARDS'"):
        read(unsettled + "Bo deals\nupcard 2C")


def hide(rng, hand):
    """As one side remembers a hand, with any part of its showdown."""
    last, blind = hand["moves"][-1], rng.choice([(), (0,), (1,), (0,), (1,), (0, 1)])
    rate, forgot = rng.choice([0, 0, 0.1, 0.4]), False
    for move in hand["moves"]:
        is_unseen = move["seat"] in blind if move["draw"] == "stock" else forgot
        if "card" in move and is_unseen and (move["draw"] == "stock" or rng.random() < 0.5):
            move["card"] = "?"
        if forgot := bool(move.get("discard")) and rng.random() < rate:
            move["discard"] = "?"
    if last.get("knock") and last["discard"] and rng.random() < 0.7:
        last["discard"] = rng.choice(["?", None])
    for key in ("spread", "layoffs"):
        if rng.random() < 0.5:
            last.pop(key, None)
    hand["cards"] = [["?"] if seat in blind else own for seat, own in enumerate(hand["cards"])]
    hand["final"] = [cards if rng.random() < 0.3 else "?" for cards in hand["final"]]
    hand["deadwood"] = [count if rng.random() < 0.25 else None for count in hand["deadwood"]]
    if not last.get("knock"):
        del hand["deadwood"]
    del hand["outcome"]
    if rng.random() < 0.8:
        del hand["points"]


@pytest.mark.parametrize("matches", [50, pytest.param(500, marks=pytest.mark.verify)])
@pytest.mark.parametrize("rules", ["hollywood", "modern", "oklahoma"])
def test_with_cards_hidden_the_result_is_the_true_one_or_unknown(rules, matches):
    rng, settled, unknown = Random(matches), 0, 0
    for match in range(matches):
        players = rng.choice(
            [("simple", "heuristic"), ("lookahead", "simple"), ("random", "simple")]
        )
        for true in gin.replay(*players, rules=rules, seed=5, match=match).to_dict()["hands"]:
            hide(rng, told := deepcopy(true))
            record = {"format": 1, "rules": rules, "hands": [told]}
            (hand,) = gin.replay(record=record).to_dict()["hands"]
            for key in ("points", "outcome"):
                assert hand.get(key, true[key]) == true[key], record
            for cards, real in zip(hand["final"], true["final"], strict=True):
                assert {*cards} <= {*real, "?"}, record
            settled, unknown = settled + ("points" in hand), unknown + ("points" not in hand)
    assert min(settled, unknown) > matches


@pytest.mark.parametrize(("verbs", "game"), [(gin, GIN), (rinjonas, RINJONAS)], ids=["gin", "rin"])
def test_replay_calls_players_by_names_that_stay_text(verbs, game):
    record = verbs.replay(record=BY_HAND[game].replace("Ana", "JD").replace("Bo", "Drew"))
    assert_round_trips(game, record)
    shown, page = repr(record), record._repr_markdown_()
    assert "seat" not in shown.split("\n", 2)[2].lower()
    assert "JD: " in shown
    assert "JD: " in page
    assert "J♦: " not in page
    assert "A♠" in page
    assert "AS" not in page


def test_players_of_one_name_are_told_apart():
    assert "simple (seat 1): " in repr(gin.replay("simple", "simple", rules="max_hands=1", seed=1))
