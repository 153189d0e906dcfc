"""The speed of `compare` when kept, and on two Dask workers, as shares of two plain threads'.

The ways take turns, so that a machine whose speed drifts slows them all alike.
Exits with 1 if a target is missed.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from types import ModuleType
from typing import Any

from loopback import Loopback

from analysis import gin, rinjonas

THREADS = 2
TARGETS = {"kept": 0.95, "Dask": 0.85}
_SIZING_SECONDS = 0.5


def seconds_for(game: ModuleType, matches: int, seed: int, way: str, client: Any) -> float:
    """`simple` plays fastest, so overheads weigh most."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"plain": {}, "kept": {"run": folder}, "Dask": {"scheduler": client}}[way]
        started = time.perf_counter()
        game.compare("simple", "simple", matches=matches, seed=seed, workers=THREADS, **options)
        return time.perf_counter() - started


def shares(game: ModuleType, client: Any, rounds: int, seconds: float) -> dict[str, list[float]]:
    ways, matches = ["plain", *TARGETS], 1_000
    for way in ways:
        seconds_for(game, matches, 0, way, client)  # compiles, here and on the workers
    while (taken := seconds_for(game, matches, 0, "plain", client)) < _SIZING_SECONDS:
        matches *= 4
    matches = round(matches * seconds / taken)
    found: dict[str, list[float]] = {way: [] for way in TARGETS}
    for seed in range(rounds):
        times = {way: seconds_for(game, matches, seed, way, client) for way in ways}
        ways = ways[1:] + ways[:1]
        for way, each in found.items():
            each.append(times["plain"] / times[way])
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="timed runs of each way")
    parser.add_argument("--seconds", type=float, default=8.0, help="the length of each")
    options = parser.parse_args()
    if options.rounds < 1 or not options.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    os.environ["CARDLAB_QUIET"] = "1"
    print(
        f"compare, as a share of its speed on {THREADS} threads; medians of {options.rounds} runs."
    )
    missed = False
    with Loopback(workers=THREADS) as cluster:
        for title, game in (("Gin", gin), ("Rinjonas", rinjonas)):
            for way, found in shares(game, cluster.client, options.rounds, options.seconds).items():
                share, target = statistics.median(found), TARGETS[way]
                missed |= share < target
                print(
                    f"  {title:<9}{way:<5}{share:>7.1%} ({min(found):.0%} to {max(found):.0%})"
                    f"  target {target:.0%}: {'MISSED' if share < target else 'met'}",
                    flush=True,
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
