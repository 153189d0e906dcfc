"""A recorded knock is scored as it was played, and whoever melded badly is found."""

import re
from pathlib import Path
from random import Random

import pytest

from analysis import gin
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.reading.records.recorded_positions import slips
from tests.analysis.reading.test_records import assert_round_trips, checked
from tests.referee.gin import DECK, arrangements, count, deadwood, layoff_choices, union

MISSED = (Path(__file__).parent / "records" / "gin-missed-layoff.txt").read_text("utf-8")
UNSCORED = MISSED.replace("Ana scores 2\n", "")
CHAIN = """players Ana, Bo
Bo deals
Ana holds 7H 8H 9H KS KC KD 2C 3C 4C QH
Bo holds 5H 6H QS QC QD 9C TC JC AD 3D
upcard 6S
Ana takes 6S, discards QH, knocks
"""
GIN_HAND = CHAIN.replace("6S", "5C")


def told(text):
    """The points, and each slip with the points that it cost."""
    record = gin.replay(record=text)
    assert_round_trips(GIN, record)

    def won(table, seat):
        return table["points"] * (1 if table["winner"] == seat else -1)

    return record.to_dict()["hands"][0].get("points"), [
        (
            each.seat,
            each.played,
            each.better,
            won(each.best, each.seat) - won(each.table, each.seat),
        )
        for each in slips(checked(record))
    ]


def test_a_missed_layoff_is_scored_as_at_the_table():
    better = "meld [2C 3C 4C] [7D 8D 9D TD] and lay off 3H"
    assert told(MISSED) == ([2, 0], [(1, "count 11 deadwood", better, 28)])
    assert told(UNSCORED) == ([0, 26], [])
    shown = repr(gin.replay(record=MISSED))
    assert "Ana scores 11 - 9 = 2." in shown
    assert "the likeliest way" in shown
    (slip,) = slips(checked(gin.replay(record=MISSED)))
    assert (slip.deal, slip.number, len(slip.held), slip.table["number"]) == (0, 0, 10, 0)
    assert not slip.table["sheet"]["wins"].any()


@pytest.mark.parametrize(
    ("text", "points", "found"),
    [
        (CHAIN + "Bo lays off nothing", [9, 0], [(1, "lay off nothing", "lay off 5H 6H", 36)]),
        (CHAIN + "Bo laid 6H off", [3, 0], [(1, "lay off 6H", "lay off 5H 6H", 30)]),
        (CHAIN + "Bo lays off 6H on the hearts\nBo lays off 5H", [0, 27], []),
        (CHAIN + "Ana spreads 7H 8H 9H KS KC KD 2C 3C 4C\nBo counts 4", [0, 27], []),
        (
            CHAIN + "Bo melds [QS QC QD], lays off 5H 6H",
            [27, 0],
            [(1, "meld [QC QD QS]", "meld [QC QD QS] [9C TC JC]", 54)],
        ),
        (
            GIN_HAND + "Ana spreads [7H 8H 9H] [KS KC KD] [2C 3C 4C] 5C",
            [0, 26],
            [
                (
                    0,
                    "spread [KC KD KS] [2C 3C 4C] [7H 8H 9H]",
                    "spread [KC KD KS] [2C 3C 4C 5C] [7H 8H 9H]",
                    66,
                )
            ],
        ),
        (
            GIN_HAND + "Ana scores 2",
            [2, 0],
            [(0, "count 2 deadwood", "spread [KC KD KS] [2C 3C 4C 5C] [7H 8H 9H]", 38)],
        ),
        (re.sub("Bo holds.*", "", CHAIN) + "Bo lays off 6H\nBo counts 20", [14, 0], []),
    ],
)
def test_showdowns_in_words(text, points, found):
    assert told(text) == (points, found)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CHAIN + "Ana scores 1", "no legal showdown gives [1, 0]"),
        (CHAIN + "Bo lays off nothing\nBo scores 27", "no legal showdown gives [0, 27]"),
        (CHAIN + "Bo lays off 5H", "line 7: 5H cannot be laid off on [KC"),
        (CHAIN + "Bo lays off TH", "cannot hold TH"),
        (GIN_HAND + "Ana counts 0\nBo lays off 6H", "cannot count 0"),
        (CHAIN + "Bo melds [5H 6H]", "5H 6H is no meld"),
        (CHAIN + "Bo melds [9C TC JC], lays off JC", "both melded and laid off"),
        (CHAIN + "Ana spreads [7H 8H 9H] [KS KC KD]", "leaves deadwood 15; the limit is 9"),
        (CHAIN + "Ana lays off 6S", "by the knocker is a variant"),
        (CHAIN + "Bo melds [QD KD AD]", "a high ace is a variant"),
        (CHAIN.replace("2C 3C 4C", "QS AS 2C").replace("QS QC", "2S QC"), "a high ace is a var"),
        (CHAIN.replace("4C QH", "4C QH 6S").replace("upcard 6S", ""), "a deal of eleven is a var"),
        (CHAIN.replace("Ana, Bo", "Ana, Bo, Cy"), "Gin Rummy for 3 is a variant"),
        (CHAIN.replace("AD 3D", "AD Joker"), "jokers is a variant"),
        ("aces high\n" + CHAIN, "a high ace is a variant"),
    ],
)
def test_impossible_showdowns_and_other_variants(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        gin.replay(record=text)


def showdowns(mine, theirs):
    """Every legal one under EAAI rules, with both counts."""
    for spread in arrangements(mine):
        if (left := count(mine - union(spread))) <= 10:
            for laid in (
                sorted(layoff_choices(theirs, spread), key=sorted) if left else [frozenset()]
            ):
                for melds in arrangements(theirs - laid):
                    yield spread, laid, melds, (left, count(theirs - laid - union(melds)))


def points_of(left, theirs):
    if left and left >= theirs:
        return [0, left - theirs + 25]
    return [theirs - left + 25 * (not left), 0]


def a_knock(rng):
    """From the low cards, where melds overlap and much can be laid off."""
    while True:
        cards = rng.sample([card for card in DECK if card[0] in "A234567"], 20)
        if deadwood(cards[:10]) <= 10:
            return frozenset(cards[:10]), frozenset(cards[10:])


def record_of(mine, theirs, knock=None, **ending):
    taken, *dealt = sorted(mine)
    move = {"seat": 0, "draw": "pile", "discard": "KS", "knock": True} | (knock or {})
    hand = {"dealer": 1, "upcard": taken, "cards": [[*dealt, "KS"], sorted(theirs)]}
    return {"format": 1, "rules": "eaai", "hands": [hand | {"moves": [move]} | ending]}


sizes = pytest.mark.parametrize("hands", [6, pytest.param(40, marks=pytest.mark.verify)])


@sizes
def test_just_the_legal_scores_are_read(hands):
    rng = Random(hands)
    for _ in range(hands):
        mine, theirs = a_knock(rng)
        legal = [points_of(*counts) for *_, counts in showdowns(mine, theirs)]
        for points in [[n, 0] for n in range(75)] + [[0, n] for n in range(24, 37)]:
            try:
                read = gin.replay(record=record_of(mine, theirs, points=points)).to_dict()
            except InputError:
                assert points not in legal
            else:
                assert points in legal
                assert read["hands"][0]["points"] == points


@sizes
def test_any_legal_showdown_is_kept_and_blamed_rightly(hands):
    rng = Random(hands)
    for _ in range(hands * 3):
        mine, theirs = a_knock(rng)
        legal = list(showdowns(mine, theirs))
        spread, laid, melds, counts = rng.choice(legal)
        keys = {"spread": list(map(sorted, spread)), "melds": list(map(sorted, melds))}
        points, found = told(record_of(mine, theirs, keys | {"layoffs": sorted(laid)}))
        assert points == points_of(*counts)
        least = min(each[3][1] for each in legal if each[0] == spread)
        slipped = [0] * (counts[0] > deadwood(mine)) + [1] * (counts[1] > least)
        assert [seat for seat, *_ in found] == slipped
        assert all(loss > 0 for *_, loss in found)
        assert told(record_of(mine, theirs, points=points))[0] == points
        assert told(record_of(mine, theirs, deadwood=list(counts)))[0] == points


def as_eaai_ends(rng, hand):
    """Any of the best spreads; the defender melds first, and lays off what is left."""
    knock = hand["moves"][-1]
    mine, theirs = (frozenset(hand["final"][s]) for s in (knock["seat"], 1 - knock["seat"]))
    spread, melds = (
        rng.choice([m for m in arrangements(held) if count(held - union(m)) == deadwood(held)])
        for held in (mine, theirs)
    )
    loose = theirs - union(melds)
    laid = max(layoff_choices(loose, spread), key=count) if deadwood(mine) else frozenset()
    points = points_of(deadwood(mine), count(loose - laid))
    return points[::-1] if knock["seat"] else points


@pytest.mark.parametrize("matches", [3, pytest.param(40, marks=pytest.mark.verify)])
def test_games_of_a_program_that_melds_before_it_lays_off(matches):
    rng = Random(matches)
    for match in range(matches):
        played = gin.replay("simple", "simple", rules="eaai", seed=3, match=match).to_dict()
        hands = [hand for hand in played["hands"] if hand["moves"][-1]["knock"]]
        for hand in hands:
            usual, hand["points"] = hand["points"], as_eaai_ends(rng, hand)
            del hand["outcome"], hand["deadwood"]
            knock = hand["moves"][-1]
            del knock["spread"], knock["layoffs"]
            points, found = told({"format": 1, "rules": "eaai", "hands": [hand]})
            assert points == hand["points"]
            assert all(seat != knock["seat"] and points != usual for seat, *_ in found)
