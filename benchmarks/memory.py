"""Time and peak memory of real commands at two sizes, tenfold apart. Exits with 1 on a miss.

The rows of 100 million hands take about 6 GB in the temporary folder, for a moment.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import NamedTuple

LIMIT_MB = 500
GROWTH = 10
TIME_GROWTH = (7.5, 12.5)
MOST_MEMORY_GROWTH = 1.25
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024
# Each command, and about how many hands or deals take as long as one of its size.
COMMANDS = {
    "Gin compare": ("gin compare simple simple --matches {size}", 14),
    "Gin compare --run": ("gin compare simple simple --matches {size} --run {folder}/run", 14),
    "Gin simulate --out": ("gin simulate simple simple --hands {size} --out {folder}/a.parquet", 1),
    "Gin simulate --run": ("gin simulate simple simple --hands {size} --run {folder}/run", 1),
    "Gin simulate --columns": (
        "gin simulate simple simple --hands {size} --columns turns,points --run {folder}/run",
        1,
    ),
    "Gin decide --stream": ("gin decide expert --stream", 500),
    "Rinjonas compare": ("rinjonas compare simple simple --matches {size}", 3),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def questions(size: int) -> Iterator[str]:
    """No two alike, so that whatever is remembered of them would pile up."""
    rng, pack = random.Random(1), [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    for _ in range(size):
        mine, theirs = (f"{rng.randint(50, 99)}/{rng.randint(1, 49)}" for _ in range(2))
        asked = {"cards": rng.sample(pack, 11), "sheet": f"me:{mine} them:{theirs}"}
        yield json.dumps(asked) + "\n"


def cost(line: str, size: int) -> Cost:
    quiet = os.environ | {"CARDLAB_QUIET": "1"}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as asked:
        asked.writelines(questions(size * ("--stream" in line)))
        asked.seek(0)
        words = [word.format(size=size, folder=folder) for word in line.split()]
        command, started = [sys.executable, "-m", "analysis", *words, "--seed=1"], time.monotonic()
        with subprocess.Popen(
            command, stdin=asked, stdout=subprocess.DEVNULL, env=quiet
        ) as process:
            # Unlike getrusage, wait4 tells of this one child alone.
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.monotonic() - started
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_maxrss * _BYTES_PER_UNIT / 1e6)


def scales(name: str, line: str, size: int) -> bool:
    # The first may compile. The second is the cost of starting, which does not grow.
    _, idle, small, large = (cost(line, each) for each in (1, 1, size, GROWTH * size))
    growth = (large.seconds - idle.seconds) / (small.seconds - idle.seconds)
    level = large.megabytes < min(LIMIT_MB, MOST_MEMORY_GROWTH * small.megabytes)
    met = level and TIME_GROWTH[0] <= growth <= TIME_GROWTH[1]
    print(
        f"  {name:<24}{small.seconds:>6.1f} and{large.seconds:>6.1f} s, x{growth:<5.1f}"
        f"{small.megabytes:>5.0f} and{large.megabytes:>4.0f} MB  {'met' if met else 'MISSED'}",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000_000, help="the smaller size")
    parser.add_argument("--only", default="", help="part of the names of the commands to run")
    options = parser.parse_args()
    print(f"About {options.hands:,} and {GROWTH * options.hands:,} hands or deals, on all cores.")
    print(f"Time, less start-up, must grow about {GROWTH}-fold; memory stay under {LIMIT_MB} MB.")
    met = [
        scales(name, line, max(options.hands // deals, 1))
        for name, (line, deals) in COMMANDS.items()
        if options.only in name
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
