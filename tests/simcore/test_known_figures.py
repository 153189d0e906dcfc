"""Figures that are known from outside: exact counts, and the EAAI-21 contest's own program."""

from math import comb, sqrt

import numba
import numpy as np
import pytest

from analysis import gin, rinjonas
from simcore.cards import LANE
from simcore.gin.melds import deadwood

MEAN_DEALT_DEADWOOD = 56.569

# The baseline against itself in the contest's Java program, and how close ours must come.
EAAI = {
    "knock": (93.33, 0.25),
    "undercut": (4.37, 0.2),
    "gin": (2.12, 0.15),
    "dead": (0.17, 0.1),
    "draws per hand": (12.56, 0.1),
    "points per hand": (16.23, 0.2),
    "hands per match": (10.22, 0.15),
    "decided hands won by the non-dealer": (50.0, 0.5),
}


@numba.njit
def _add_hands(counts, holdings, starts, sizes):
    """Hands whose suits have these sizes. Each stands for all that exchanging suits can give."""
    for a in range(starts[sizes[0]], starts[sizes[0] + 1]):
        for b in range(starts[sizes[1]], min(starts[sizes[1] + 1], a + 1)):
            for c in range(starts[sizes[2]], min(starts[sizes[2] + 1], b + 1)):
                three = holdings[a] | holdings[b] << LANE | holdings[c] << 2 * LANE
                alike_b = 2 if a == b else 1
                alike_c = alike_b + 1 if b == c else 1
                orders = 24 // (alike_b * alike_c)
                for d in range(starts[sizes[3]], min(starts[sizes[3] + 1], c + 1)):
                    weight = orders // (alike_c + 1) if c == d else orders
                    counts[deadwood(three | holdings[d] << 3 * LANE)] += weight


def hands_by_deadwood():
    holdings = np.array(sorted(range(1 << 13), key=int.bit_count))
    starts = np.cumsum([0, *(comb(13, size) for size in range(14))])
    counts = np.zeros(101, np.int64)
    for sizes in np.ndindex(11, 11, 11, 11):
        if sum(sizes) == 10 and list(sizes) == sorted(sizes, reverse=True):
            _add_hands(counts, holdings, starts, sizes)
    return counts


def eaai_figures(matches):
    """Percentages and means, over whole matches."""
    run = {"rules": "eaai", "seed": 1}
    lengths = gin.simulate("simple", "simple", matches=matches, **run)["hands"]
    hands = gin.simulate("simple", "simple", hands=int(lengths.sum()), **run)
    decided = hands.dropna(subset="winner")
    return dict(100 * hands["outcome"].value_counts(normalize=True)) | {
        "draws per hand": hands["turns"].mean(),
        "points per hand": hands["points"].mean(),
        "hands per match": lengths.mean(),
        "decided hands won by the non-dealer": 100 * (decided.winner != decided.dealer).mean(),
    }


def assert_mean(values, exact):
    assert values.mean() == pytest.approx(exact, abs=4 * values.std() / sqrt(len(values)))


@pytest.mark.verify
def test_all_ten_card_hands():
    counts = hands_by_deadwood()
    assert counts.sum() == comb(52, 10) == 15_820_024_220
    assert counts[0] == 136_694
    assert counts[:10].sum() == 6_823_372
    assert counts[:11].sum() == 10_212_276
    assert round(counts @ np.arange(len(counts)) / counts.sum(), 3) == MEAN_DEALT_DEADWOOD
    assert np.flatnonzero(counts).max() == 98


def test_dealt_hands_have_the_exact_mean_deadwood():
    hands = gin.simulate("simple", "simple", hands=100_000, seed=1)
    assert_mean(hands["dealt_deadwood_0"], MEAN_DEALT_DEADWOOD)
    assert_mean(hands["dealt_deadwood_1"], MEAN_DEALT_DEADWOOD)


@pytest.mark.parametrize("matches", [25_000, pytest.param(150_000, marks=pytest.mark.verify)])
def test_simple_plays_like_the_eaai_baseline(matches):
    figures = eaai_figures(matches)
    wanted = {name: pytest.approx(theirs, abs=within) for name, (theirs, within) in EAAI.items()}
    assert {name: figures[name] for name in EAAI} == wanted


@pytest.mark.parametrize("size", [60_000, pytest.param(1_500_000, marks=pytest.mark.verify)])
def test_rinjonas_trumps_before_the_discards(size):
    deals = rinjonas.simulate("random", "random", "random", deals=size, seed=1)
    trumps = deals.filter(like="dealt_trumps").to_numpy()
    for after_dealer, exact in enumerate([119 / 31, 80 / 31, 80 / 31]):
        assert_mean(trumps[deals.index, (deals["dealer"] + after_dealer) % 3], exact)
    assert_mean(deals["right_bower"] == deals["dealer"], 27 / 62)
    assert_mean(deals["left_bower"] == deals["dealer"], 11 / 31)
