"""The figures of luck in docs/method/records.md, which `pytest -m verify -s` prints."""

import numpy as np
import pytest

from analysis.advice.card_luck import LUCK
from analysis.gin.game import GIN
from analysis.model.estimate import one_look
from analysis.rinjonas.game import RINJONAS
from tests.analysis.advice.luck_matches import errors_from_zero, figures, seen_by_seat_0
from tests.analysis.advice.strangers import FAMILIES, QUICK_FAMILIES, stranger, strangers
from tests.stated_figures import stated

PLAYERS = "expert", "heuristic", "simple"
ONE_SIDE = {"told": seen_by_seat_0}


def unknown(game, families=FAMILIES):
    """Other players in every tenth match."""
    return lambda match: (
        stranger(game, families[match // 10 % len(families)], 50 + match // 10),
        *strangers(game, families, match // 10 + 1),
    )


CASES = {
    # The game, the players, matches, worlds, the seed, other options, and the most variance kept.
    "Gin: `expert`, `heuristic`": (GIN, PLAYERS[:2], 300, 20, 7001, {}, 0.35),
    "Gin: strangers": (GIN, unknown("gin"), 450, 20, 7003, {}, 0.65),
    "Gin: strangers, one side and the showdowns": (
        GIN,
        unknown("gin"),
        450,
        20,
        7004,
        ONE_SIDE,
        0.9,
    ),
    "Rinjonas: `expert`, `heuristic`, `simple`": (RINJONAS, PLAYERS, 600, 40, 7007, {}, 0.5),
    "Rinjonas: strangers": (RINJONAS, unknown("rinjonas"), 600, 40, 7008, {}, 0.75),
}


def measured(game, names, matches, worlds, seed, options):
    """The first player's mean luck and its reach; the per cent of variance kept, with its ends."""
    result, luck, reach = figures(game, names, matches, worlds, seed, **options)
    # What the default number of worlds would take away.
    spare_noise = (reach / one_look(worlds)) ** 2 * (1 - worlds / game[LUCK].WORLDS)

    def kept(rows):
        left = (result - luck)[rows].var(axis=0) - spare_noise[rows].mean(axis=0)
        return left.sum() / result[rows].var(axis=0).sum()

    resampled = np.random.default_rng(seed).integers(matches, size=(2000, matches))
    low, high = np.quantile(list(map(kept, resampled)), (0.025, 0.975))
    share, errors = kept(slice(None)), luck.std(axis=0, ddof=1) / matches**0.5
    assert errors_from_zero(luck).max() < 3
    return [luck[:, 0].mean(), one_look(matches) * errors[0], *(100 * np.array([share, low, high]))]


@pytest.mark.verify
def test_luck_steadies_the_results_of_a_few_strangers():
    assert measured(GIN, unknown("gin", QUICK_FAMILIES), 60, 20, 7009, {})[2] < 65


@pytest.mark.verify
@pytest.mark.parametrize("case", CASES)
def test_luck_averages_zero_and_steadies_the_result(case):
    *asked, most = CASES[case]
    print("\n", case, found := measured(*asked))
    assert found[2] < 100 * most
    assert [asked[2], *found] == stated("records.md", case)
