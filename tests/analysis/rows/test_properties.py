"""What must hold in every simulated row, and the fairness of the shuffle."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from analysis import gin, rinjonas
from analysis.running.seating import Seating
from simcore.cards import DECK, as_set
from simcore.records import Record, blank
from simcore.rng import derive, random_below, random_card, shuffle
from tests.referee import gin as gin_referee
from tests.referee import rinjonas as rinjonas_referee

UNLIKELY = 1e-4


class Stream(Record):
    rng: int


def by_seat(rows, name):
    return rows.filter(regex=rf"^{name}_\d$").to_numpy()


def assert_uniform(counts, cells):
    assert len(counts) == cells
    assert stats.chisquare(list(counts)).pvalue > UNLIKELY


def seating(game, names, rules=None):
    return Seating(game.rules(rules), tuple(map(game.strategy, names)))


@pytest.mark.parametrize("players", [("simple", "random"), ("heuristic", "heuristic:knock_at=0")])
@pytest.mark.parametrize("rules", ["hollywood", "modern:last_discard_knock=true,max_turns=40"])
def test_gin_cards_are_conserved(players, rules):
    seated = seating(gin, players, rules)
    for match in range(40):
        for table in seated.play_logged(1, match).log:
            stock = as_set(table["deck"][52 - table["stock"] :])
            parts = [*table["hands"].tolist(), int(table["pile"]), stock]
            assert sum(part.bit_count() for part in parts) == 52
            assert np.bitwise_or.reduce(parts) == DECK
            assert sorted(part.bit_count() for part in parts[:2]) in ([10, 10], [10, 11])


@pytest.mark.parametrize("rules", ["rinjonas", "reunion:ten_low=true"])
def test_rinjonas_cards_are_conserved(rules):
    seated = seating(rinjonas, ["random", "simple", "heuristic"], rules)
    for match in range(100):
        for table in seated.play_logged(1, match).log:
            dealt = int(np.bitwise_or.reduce(table["dealt"]))
            assert dealt.bit_count() == 32
            assert as_set(table["plays"]) ^ table["aside"] == dealt
            assert not table["hands"].any()


@pytest.mark.parametrize("rules", ["rinjonas", "reunion:ten_low=true", "trickless_forfeits=true"])
def test_150_points_are_accounted_for_and_cents_sum_to_zero(rules):
    deals = rinjonas.simulate("random", "simple", "heuristic", deals=30_000, rules=rules, seed=1)
    dealers_tricks = by_seat(deals, "tricks")[deals.index, deals["dealer"]]
    forfeited = deals["discard_points"] * (dealers_tricks == 0) * ("forfeits" in rules)
    assert (by_seat(deals, "points").sum(axis=1) + forfeited == 150).all()
    assert (by_seat(deals, "dealt_points").sum(axis=1) == 140).all()
    assert (by_seat(deals, "tricks").sum(axis=1) == 10).all()
    for money in ("cents", "settlement", "bower_fines", "trickless_fines"):
        assert by_seat(deals, money).any()
        assert not by_seat(deals, money).sum(axis=1).any()


@pytest.mark.parametrize(("game", "seats"), [(gin, 2), (rinjonas, 3)], ids=["gin", "rinjonas"])
def test_wins_add_to_one_and_the_first_dealer_is_drawn_evenly(game, seats):
    matches = game.simulate(*["simple"] * seats, matches=20_000, seed=1)
    assert by_seat(matches, "win").sum(axis=1) == pytest.approx(1)
    assert_uniform(matches["first_dealer"].value_counts(), seats)


def test_every_order_of_a_small_pack_is_as_likely():
    source, orders = blank(Stream, 1)[0], Counter()
    pack, deck = np.arange(5, dtype=np.int8), np.zeros(5, np.int8)
    for key in range(24_000):
        source["rng"] = derive(1, key)
        shuffle(source, deck, pack)
        orders[deck.tobytes()] += 1
    assert_uniform(orders.values(), 120)


def test_random_choices_are_even():
    source = blank(Stream, 1)[0]
    assert_uniform(Counter(random_card(source, DECK) for _ in range(10_000)).values(), 52)
    # Without rejection, this limit would make multiples of three twice as likely as the rest.
    thirds = Counter(random_below(source, 3 << 29) % 3 for _ in range(3_000))
    assert_uniform(thirds.values(), 3)


@pytest.mark.parametrize("game", [gin, rinjonas], ids=["gin", "rinjonas"])
def test_every_card_is_as_likely_at_every_place_in_the_deck(game):
    seated = seating(game, ["simple"] * (2 if game is gin else 3))
    decks, match = [], 0
    while len(decks) < 4_000:
        decks.extend(seated.play_logged(2, match).log["deck"].copy())
        match += 1
    counts = np.array([np.unique(place, return_counts=True)[1] for place in np.transpose(decks)])
    size = len(counts)
    # Each card is in exactly one place, which scales the statistic and takes degrees of freedom.
    statistic = stats.chisquare(counts, axis=None).statistic * (size - 1) / size
    assert stats.chi2.sf(statistic, (size - 1) ** 2) > UNLIKELY


def test_a_gin_upcard_says_nothing_of_the_next():
    upcards = gin.simulate("simple", "simple", hands=60_000, seed=1)["upcard"].tolist()
    pairs = Counter(zip(upcards[::2], upcards[1::2], strict=True))
    assert_uniform([pairs[a, b] for a in gin_referee.DECK for b in gin_referee.DECK], 52**2)


def test_a_turned_card_says_nothing_of_the_next():
    turned = rinjonas.simulate(*["simple"] * 3, deals=60_000, seed=1)["turned"].tolist()
    pairs, pack = Counter(zip(turned[::2], turned[1::2], strict=True)), rinjonas_referee.DECK
    assert_uniform([pairs[a, b] for a in pack for b in pack], 32**2)


@pytest.mark.parametrize("state", [1, 2, -3 * 0x9E3779B97F4A7C15 % 2**64])
@pytest.mark.parametrize("size", [0, 3, 31, 52])
def test_a_shuffle_draws_as_random_below_does(state, size):
    """The last state's third draw is zero, which has to be drawn again."""
    streams, deck, expected = blank(Stream, 2), np.zeros(size, np.int8), []
    streams["rng"] = np.uint64(state).astype(np.int64)
    shuffle(streams[0], deck, np.arange(size, dtype=np.int8))
    for card in range(size):
        other = random_below(streams[1], card + 1)
        expected.append(card)
        expected[card], expected[other] = expected[other], card
    assert deck.tolist() == expected
    assert streams[0] == streams[1]
