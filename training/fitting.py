"""Fitting one of the shipped models of a Gin opponent, round by round."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
from threadpoolctl import threadpool_limits

from analysis.training.learner import Learner, untrained
from simcore.networks import SHIPPED, Shape
from simcore.records import Array

Round: TypeAlias = tuple[Array, Callable[[slice, Array], Array]]
"""Examples in random order, and the loss's slopes by the outputs of a batch of them."""

_FIRST_RATE, _LAST_RATE = 4e-3, 2e-4
_BATCH, _AVERAGING = 1024, 0.002


def fit(
    shape: Shape,
    make_round: Callable[[np.random.Generator], Round],
    rounds: int,
    passes: int = 1,
    output_scale: float = 1.0,
) -> None:
    """The command line may name other rounds, another seed or another file."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--rounds", type=int, default=rounds)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=SHIPPED / f"{shape.name}.toml")
    options = parser.parse_args()
    threadpool_limits(1)
    random = np.random.default_rng(options.seed)
    learner = Learner(shape, untrained(shape, random), make_round(random)[0], _AVERAGING)
    for number, rate in enumerate(np.geomspace(_FIRST_RATE, _LAST_RATE, options.rounds), 1):
        examples, errors = make_round(random)
        batches = [slice(end - _BATCH, end) for end in range(_BATCH, len(examples) + 1, _BATCH)]
        squares = [
            learner.learn(examples[batch], None, partial(errors, batch), float(rate))
            for batch in batches * passes
        ]
        print(f"round {number}: mean square {np.mean(squares[: len(batches)]):.4f}", flush=True)
    options.out.write_text(learner.network(output_scale).as_toml(), "utf-8")
