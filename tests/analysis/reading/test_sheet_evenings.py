"""However a true evening is written down, it gets its true score or a refusal."""

import random

import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from tests.analysis.reading import evenings


@pytest.mark.parametrize("count", [240, pytest.param(1000, marks=pytest.mark.verify)])
@pytest.mark.parametrize(
    ("game", "write", "layouts", "key"),
    [
        (gin, evenings.gin_evening, evenings.GIN_LAYOUTS, "totals"),
        (rinjonas, evenings.rinjonas_evening, evenings.RINJONAS_LAYOUTS, "cents"),
    ],
    ids=("gin", "rinjonas"),
)
def test_the_true_score_or_a_rare_refusal(tmp_path, game, write, layouts, key, count):
    path, refused = tmp_path / "evening.csv", 0
    for seed in range(count):
        text, truth = write(random.Random(seed), seed % len(layouts))
        path.write_text(text, encoding="utf-8", newline="")
        try:
            scored = game.sheet(path).to_dict()
        except InputError:
            refused += 1
            continue
        # Whoever has not scored yet need not be on the sheet.
        assert {name: own for name, own in scored[key].items() if own} == {
            name: own for name, own in truth.items() if own
        }, text
        assert not [note for note in scored["notes"] if "disagrees" in note], text
    assert refused < 0.05 * count
