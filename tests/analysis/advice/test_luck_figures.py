"""The figures of docs/luck.md, which `pytest -m verify -s` prints."""

import numpy as np
import pytest

from analysis.advice.card_luck import LUCK
from analysis.gin.game import GIN
from analysis.model.estimate import one_look
from analysis.rinjonas.game import RINJONAS
from tests.analysis.advice.luck_matches import errors_from_zero, figures, seen_by_seat_0

pytestmark = pytest.mark.verify

PLAYERS = "expert", "heuristic", "simple"
STRANGERS = "lookahead", "heuristic:knock_at=4,danger=0"
BY_EXPERT = {"judges": ["expert"]}
CASES = {
    # The game, the players, matches, worlds, the seed, other options, and the most variance kept.
    "gin": (GIN, PLAYERS[:2], 400, 8, 7001, {}, 0.25),
    "gin-by-expert": (GIN, PLAYERS[:2], 300, 20, 7002, BY_EXPERT, 0.6),
    "gin-strangers": (GIN, STRANGERS, 300, 8, 7003, {}, 1),
    "gin-strangers-by-expert": (GIN, STRANGERS, 300, 20, 7003, BY_EXPERT, 1),
    "gin-one-side": (GIN, PLAYERS[:2], 1000, 4, 7004, {"told": seen_by_seat_0}, 1),
    "rinjonas": (RINJONAS, PLAYERS, 600, 25, 7007, {}, 0.4),
    "rinjonas-by-expert": (RINJONAS, PLAYERS, 1000, 25, 7008, BY_EXPERT, 0.8),
}


@pytest.mark.parametrize("case", CASES)
def test_luck_averages_zero_and_steadies_the_result(case):
    game, names, matches, worlds, seed, options, most = CASES[case]
    result, luck, reach = figures(game, names, matches, worlds, seed, **options)
    # What the default number of worlds would take away.
    spare_noise = (reach / one_look(worlds)) ** 2 * (1 - worlds / game[LUCK].WORLDS)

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
    assert share < most
