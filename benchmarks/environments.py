"""Steps a second of the environments, as ratios to RLCard's Gin. Exits with 1 on a miss.

Each step makes an observation, and a random legal move. The contenders take turns, and are timed by
the processor, so a busy machine slows them all alike.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import rlcard

from analysis import gin, rinjonas

LEAST, AIM = 3, 10
PEER = "RLCard's Gin"


def ours(env: Any) -> Callable[[], None]:
    env.reset(seed=1)

    def step() -> None:
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
            seen = env.last()[0]
        env.step(random.choice(seen["action_mask"].nonzero()[0]))

    return step


def rlcards() -> Callable[[], None]:
    env = rlcard.make("gin-rummy", config={"seed": 1})
    state, _ = env.reset()

    def step() -> None:
        nonlocal state
        if env.is_over():
            state, _ = env.reset()
        state, _ = env.step(random.choice(state["raw_legal_actions"]))

    return step


def pace(step: Callable[[], None], seconds: float) -> float:
    steps, started = 0, time.process_time()
    while (taken := time.process_time() - started) < seconds:
        for _ in range(500):
            step()
        steps += 500
    return steps / taken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="timed runs of each contender")
    parser.add_argument("--seconds", type=float, default=1.0, help="the CPU time of each")
    options = parser.parse_args()
    if options.rounds < 1 or not options.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    random.seed(1)
    steps = {PEER: rlcards(), "Gin": ours(gin.env()), "Rinjonas": ours(rinjonas.env())}
    paces = [
        {name: pace(step, options.seconds) for name, step in steps.items()}
        for _ in range(options.rounds)
    ]
    packages = ", ".join(f"{name} {version(name)}" for name in ("pettingzoo", "rlcard"))
    print(f"Steps a second; medians of {options.rounds} runs; {packages}.")
    missed = False
    for name in steps:
        line = f"  {name:<14}{statistics.median(each[name] for each in paces):>9,.0f}"
        if name != PEER:
            ratios = [each[name] / each[PEER] for each in paces]
            ratio = statistics.median(ratios)
            missed |= ratio < LEAST
            line += f"{ratio:>6.1f} times ({min(ratios):.1f} to {max(ratios):.1f})"
            line += f"  least {LEAST}, aim {AIM}: {'MISSED' if ratio < LEAST else 'met'}"
        print(line)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
