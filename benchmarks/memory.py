"""Peak memory of `cardlab GAME compare` at two sizes, tenfold apart. Exits with 1 if too high."""

import argparse
import os
import subprocess
import sys

LIMIT_MB = 500
GROWTH = 10
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


def peak_mb(game: str, matches: int) -> float:
    compare = [game, "compare", "heuristic", "simple", "--matches", str(matches), "--seed", "1"]
    command = [sys.executable, "-m", "analysis", *compare]
    quiet = os.environ | {"CARDLAB_QUIET": "1"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=quiet) as process:
        # Unlike getrusage, wait4 tells of this one child alone.
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_maxrss * _BYTES_PER_UNIT / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000, help="the smaller size")
    smaller = parser.parse_args().matches
    print(f"Peak memory of compare, on all cores; the limit is {LIMIT_MB} MB.")
    peaks = []
    for game in ("gin", "rinjonas"):
        peak_mb(game, 1)  # compiles, if need be
        for matches in (smaller, GROWTH * smaller):
            peaks.append(peak_mb(game, matches))
            verdict = "met" if peaks[-1] < LIMIT_MB else "MISSED"
            print(f"  {game:<9}{matches:>12,} matches{peaks[-1]:>7.0f} MB  {verdict}", flush=True)
    return int(max(peaks) >= LIMIT_MB)


if __name__ == "__main__":
    sys.exit(main())
