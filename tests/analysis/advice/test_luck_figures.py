"""The figures of docs/luck.md, which `pytest -m verify -s` prints."""

import numpy as np
import pytest

from analysis.advice.luck_judges import STYLES
from analysis.gin.game import GIN
from analysis.model.estimate import one_look
from analysis.rinjonas.game import RINJONAS
from tests.analysis.advice.luck_matches import errors_from_zero, figures, seen_by_seat_0

pytestmark = pytest.mark.verify

STRANGERS = "lookahead", "heuristic:knock_at=4,danger=0"
THREE = "expert", "heuristic", "simple"
CASES = {
    # The game, the players, matches, worlds, other options, and the most variance kept.
    "gin": (GIN, STYLES[:2], 100, 500, {}, 0.25),
    "gin-many": (GIN, STYLES[:2], 2000, 4, {}, 0.25),
    "gin-expert-judges": (GIN, STYLES[:2], 300, 20, {"judges": ["expert"]}, 0.6),
    "gin-strangers": (GIN, STRANGERS, 300, 20, {}, 0.6),
    "gin-one-side": (GIN, STYLES[:2], 1000, 4, {"told": seen_by_seat_0}, 1),
    "gin-random": (GIN, ("random", "simple"), 1000, 4, {"rules": "standard"}, None),
    "rinjonas": (RINJONAS, THREE, 150, 5000, {}, 0.4),
    "rinjonas-many": (RINJONAS, THREE, 2000, 25, {}, 0.4),
    "rinjonas-expert-judges": (RINJONAS, THREE, 1000, 25, {"judges": ["expert"]}, 0.8),
    "rinjonas-random": (RINJONAS, ("random", "heuristic", "expert"), 1000, 25, {}, None),
}


@pytest.mark.parametrize("case", CASES)
def test_luck_averages_zero_and_explains_most_of_the_result(case):
    game, names, matches, worlds, options, most = CASES[case]
    seed = 7000 + list(CASES).index(case)
    result, luck, reach = figures(game, names, matches, worlds, seed, **options)
    # What the default number of worlds would take away.
    spare_noise = (reach / one_look(worlds)) ** 2 * (1 - worlds / game.chances.WORLDS)

    def kept(rows):
        left = (result - luck)[rows].var(axis=0) - spare_noise[rows].mean(axis=0)
        return left.sum() / result[rows].var(axis=0).sum()

    resampled = np.random.default_rng(seed).integers(matches, size=(2000, matches))
    low, high = np.quantile(list(map(kept, resampled)), (0.025, 0.975))
    share, errors = kept(slice(None)), luck.std(axis=0, ddof=1) / matches**0.5
    print(
        f"\n{case}: result {result.mean(axis=0).round(2)}, luck {luck.mean(axis=0).round(2)} "
        f"±{(one_look(matches) * errors).round(2)}, kept {share:.1%} ({low:.1%} to {high:.1%})"
    )
    assert errors_from_zero(luck).max() < 3
    assert most is None or share < most
