"""Fit the weights of Rinjonas's `expert`: `python -m training.rinjonas`."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from analysis import rinjonas
from analysis.rinjonas.game import RINJONAS
from simcore.records import Array
from simcore.rinjonas.strategies.expert.choice import PARAMETERS, ROWS
from simcore.rinjonas.strategies.expert.network import UNIT, WEIGHT, WIDTH
from simcore.rinjonas.strategies.expert.weights import WEIGHTS_FILE
from training.rinjonas.lessons import new_desk, study_matches
from training.rinjonas.rollouts import EXPERT, HEURISTIC, SIMPLE, entry

STEPS = 3_500
SEED = 2026

# The field: who sits at a table, under which rules, for how many matches in each step.
FIELD = (
    ((EXPERT, EXPERT, EXPERT), "rinjonas", 24),
    ((EXPERT, EXPERT, HEURISTIC), "rinjonas", 2),
    ((EXPERT, HEURISTIC, EXPERT), "rinjonas:bower_fine_only_led=true", 2),
    ((EXPERT, HEURISTIC, HEURISTIC), "rinjonas", 2),
    ((EXPERT, HEURISTIC, SIMPLE), "rinjonas", 1),
    ((EXPERT, SIMPLE, HEURISTIC), "rinjonas", 1),
    ((EXPERT, SIMPLE, SIMPLE), "rinjonas", 2),
    ((EXPERT, EXPERT, EXPERT), "reunion", 2),
    ((EXPERT, EXPERT, EXPERT), "rinjonas:ten_low=true", 2),
)

_FIRST_SPREAD = 0.05
_FIRST_RATE = 0.012
_FIRST_SOFTNESS, _LAST_SOFTNESS = 0.2, 0.025  # cents
_MOMENTUM, _SPREAD_MEMORY, _SPREAD_FLOOR = 0.9, 0.999, 0.03
_DECAY = 0.01
_LARGEST_WEIGHT = 5.0  # so that a move's rows cannot overflow 16 bits
_REPORTS = 10


def _set_table(players: tuple[int, ...], rules: str) -> tuple[Any, Array, Array]:
    settings = {
        EXPERT: [0.0] * len(PARAMETERS),
        HEURISTIC: rinjonas.strategy("heuristic").numbers(),
        SIMPLE: [],
    }
    numbers = rinjonas.rules(rules).numbers()
    table, views = RINJONAS.engine.set_table(numbers, [settings[each] for each in players])
    return table, views, np.array(players)


@entry
def _climb(
    exact: Array, gradient: Array, mean: Array, square: Array, step: int, rate: float, whole: Array
) -> None:
    """One step of Adam with weight decay, which also clears the gradient and rounds the weights."""
    unbias = 1 / (1 - _SPREAD_MEMORY ** (step + 1))
    for place in range(len(exact)):
        mean[place] += (1 - _MOMENTUM) * (gradient[place] - mean[place])
        square[place] += (1 - _SPREAD_MEMORY) * (gradient[place] ** 2 - square[place])
        slope = mean[place] / (np.sqrt(square[place] * unbias) + _SPREAD_FLOOR)
        moved = exact[place] + rate * (slope - _DECAY * exact[place])
        exact[place] = min(max(moved, -_LARGEST_WEIGHT), _LARGEST_WEIGHT)
        whole[place] = np.int32(np.rint(exact[place] * UNIT))
        gradient[place] = 0


def fit(steps: int, seed: int) -> Array:
    chance = np.random.default_rng(seed)
    exact = chance.normal(0, _FIRST_SPREAD, ROWS * WIDTH)
    mean, square = np.zeros_like(exact), np.zeros_like(exact)
    weights = np.rint(exact * UNIT).astype(WEIGHT).reshape(ROWS, WIDTH)
    gradient, desk = np.zeros((ROWS, WIDTH), np.float32), new_desk()
    tables = [(_set_table(players, rules), matches) for players, rules, matches in FIELD]
    for step in range(steps):
        done = step / steps
        softness = _FIRST_SOFTNESS * (_LAST_SOFTNESS / _FIRST_SOFTNESS) ** done
        for table, matches in tables:
            key = int(chance.integers(sys.maxsize))
            study_matches(*table, key, matches, weights, softness, desk, gradient)
        rate = _FIRST_RATE * (1 - done)
        _climb(exact, gradient.ravel(), mean, square, step, rate, weights.ravel())
        if (step + 1) % max(steps // _REPORTS, 1) == 0:
            print(f"step {step + 1:,} of {steps:,}", file=sys.stderr)
    weights[~square.reshape(ROWS, WIDTH).any(axis=1)] = 0  # facts that never arose
    return weights


def save(weights: Array, path: Path) -> None:
    lines = [
        f'"{number}":{json.dumps(row.tolist(), separators=(",", ":"))}'
        for number, row in enumerate(weights)
        if row.any()
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    save(fit(options.steps, options.seed), options.out)


if __name__ == "__main__":
    main()
