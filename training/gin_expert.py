"""Fit Gin's `expert` on simulated play against a field: `python -m training.gin_expert`."""

import argparse
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import types

from analysis import gin
from analysis.gin.game import GIN
from analysis.running.seating import Seating
from simcore.decisions import DecisionType
from simcore.gin.strategies.features import FEATURES
from simcore.records import Array, layout
from training import gin_episodes
from training.dense import Network
from training.gin_episodes import NOTES, PLAYING_ON

WEIGHTS_FILE = Path(__file__).parents[1] / "simcore/gin/strategies/expert_weights.py"
ITSELF = "itself"
FIELD = {  # the share of the examples that each opponent gives
    "simple": 0.4,
    ITSELF: 0.3,
    "heuristic": 0.1,
    "heuristic:patience=15": 0.05,
    "heuristic:patience=3,late_knock_at=0": 0.1,
    "lookahead": 0.05,
}
RULES = {  # and the chance of each set of rules
    "eaai": 0.45,
    "hollywood": 0.35,
    **{f"hollywood:knock_limit={limit}": 0.2 / 9 for limit in range(9)},
}
EXAMPLES_PER_ROUND = 200_000
FIRST_RATE, LAST_RATE = 3e-3, 2e-4
_ROUNDS_PER_REPORT = 50


def _compile() -> Callable[..., int]:
    engine = GIN.engine
    table, view = (numba.from_dtype(layout(record)) for record in (engine.table, engine.view))
    opponent = types.UniTuple(DecisionType(engine.decision_signature), len(engine.decisions))
    seats = (table, view[::1], opponent, types.int64)
    rest = (types.int64, types.int64, types.int16[:, ::1], types.float32[:, ::1])
    return gin_episodes.compiled(gin_episodes.play_hands).compile(seats + rest)


def _examples(play: Any, weights: Array, random: np.random.Generator) -> tuple[Array, Array]:
    """One round's examples from the whole field, shuffled."""
    parts = []
    for name, share in FIELD.items():
        opponent = gin.strategy("simple" if name == ITSELF else name)
        rules = gin.rules(str(random.choice(list(RULES), p=list(RULES.values()))))
        seating = Seating(rules, (opponent, opponent))
        features = np.empty((int(share * EXAMPLES_PER_ROUND), FEATURES), np.int16)
        notes = np.empty((len(features), NOTES), np.float32)
        players = (seating.decisions[1], 2 if name == ITSELF else 1, weights.ctypes.data)
        kept = play(*seating.set_table(), *players, random.integers(2**62), features, notes)
        parts.append((features[:kept], notes[:kept, PLAYING_ON:]))
    features, targets = (np.concatenate(part) for part in zip(*parts, strict=True))
    order = random.permutation(np.flatnonzero(~np.isnan(targets).all(axis=1)))
    return features[order], targets[order]


def _save(weights: Array, path: Path) -> None:
    numbers = textwrap.fill(
        " ".join(f"{weight:.4g}" for weight in weights), 100, break_on_hyphens=False
    )
    path.write_text(
        '"""The weights of `expert`, written by `python -m training.gin_expert`."""\n\n'
        f'import numpy as np\n\n_TEXT = """\n{numbers}\n"""\n\n'
        "WEIGHTS = np.array(_TEXT.split(), np.float32)\n"
    )


def train(rounds: int, seed: int, out: Path) -> None:
    play, random = _compile(), np.random.default_rng(seed)
    untrained = Network(np.zeros(FEATURES), np.ones(FEATURES), random)
    features, _ = _examples(play, untrained.weights(), random)
    network = Network(features.mean(axis=0), np.maximum(features.std(axis=0), 1 / 2), random)
    for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, rounds), 1):
        error = network.fit(*_examples(play, network.weights(), random), float(rate))
        if number % _ROUNDS_PER_REPORT == 0 or number == rounds:
            print(f"round {number} of {rounds}: mean squared error {error:.4f}", flush=True)
            _save(network.weights(), out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    train(options.rounds, options.seed, options.out)
