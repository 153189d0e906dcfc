"""`master`'s speed, as a ratio to that of the commit that added it. Exits with 1 on a miss.

Both are given today's weights, so they play the same matches. They take turns, on one thread, and
are timed by the processor.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from released import released_python

FIRST = "4e7025b"
LEAST, AIM = 1.25, 2
MATCHES = {"gin": 1_000, "rinjonas": 10_000}
_WEIGHTS = Path(__file__).resolve().parents[1] / "simcore" / "weights"
_PLAYER = """
import importlib, sys, time
game = importlib.import_module("analysis." + sys.argv[1])
master = game.strategy(sys.argv[3])
for seed in sys.stdin:
    started = time.process_time()
    result = game.compare(master, master, matches=sys.argv[2], seed=seed, workers=1).to_dict()
    seconds = time.process_time() - started
    # A match of Rinjonas always has three deals, so a count cannot tell its play.
    against_simple = game.compare(master, "simple", matches=60, seed=seed, workers=1)
    print(seconds, result.get("hands"), against_simple.metrics[master.game.stake].mean, flush=True)
"""


def _timed(player: subprocess.Popen[str], seed: int) -> tuple[float, str]:
    assert player.stdout
    print(seed, file=player.stdin, flush=True)
    seconds, play = player.stdout.readline().split(maxsplit=1)
    return float(seconds), play


def ratios(game: str, rounds: int, folder: str) -> list[float]:
    environment = os.environ | {"PYTHONPATH": "", "CARDLAB_QUIET": "1"}
    arguments = game, str(MATCHES[game]), str(_WEIGHTS / f"{game}-master.toml")
    then, now = (
        subprocess.Popen(
            [python, "-c", _PLAYER, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=folder,
            env=environment,
        )
        for python in (str(released_python(FIRST)), sys.executable)
    )
    with then, now:
        _, *timed = ((_timed(then, seed), _timed(now, seed)) for seed in range(1 + rounds))
    assert all(old[1] == new[1] for old, new in timed), "master must play as it did"
    return [old[0] / new[0] for old, new in timed]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help="timed runs of each")
    rounds, missed = max(parser.parse_args().rounds, 1), False
    with tempfile.TemporaryDirectory() as folder:
        for game in MATCHES:
            found = ratios(game, rounds, folder)
            ratio, spread = statistics.median(found), f"{min(found):.2f} to {max(found):.2f}"
            verdict = "met" if ratio >= LEAST else "MISSED"
            print(f"{game}: {ratio:.2f} ({spread}); least {LEAST}, aim {AIM}: {verdict}")
            missed |= ratio < LEAST
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
