"""How long a user waits for a whole command, on all cores. Exits with 1 if a limit is passed.

Each wait is also a ratio to starting Python and importing numba, timed in turns with it.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROUNDS = 5
COMPILING_SECONDS, ADVISING_SECONDS, LUCK_SECONDS, REFUSING_SECONDS = (
    {"compare": 20, "advise": 30},
    3,
    5,
    1,
)
BAD_INPUT = 2
_YARDSTICK = (sys.executable, "-c", "import numba")
_FIRST_TURN = "7H 8H 9H KS KC 2C 3C 4C 6S QD 5D"
_SIXTH_TURN = (
    '"7H 8H 9H KS KC KD 2C 3C 5D 6D AS" --their-discards "QH JC TD 9S 8C" '
    '--my-discards "JS QC TH 9D 5S" --they-took 5S'
)
_TWELVE = "JH AH 9H 7H AS TS 8S TC 7C KD QD 8D"
_FIRST_QUESTIONS = {"gin": _FIRST_TURN, "rinjonas": f"{_TWELVE} --turned 9H"}
_MATCHES = {"gin": "expert heuristic", "rinjonas": "expert heuristic simple"}
_OVERSIZED = {
    "large.toml": "#" * 2_000_000,
    "nested.json": "[" * 100_000,
    "long.csv": "winner,points\n" + "Ana,1\n" * 100_000,
    "wide.csv": "winner,points\nAna,1" + ",x" * 10_000,
}


class Job(NamedTuple):
    name: str
    arguments: str
    limit: float
    precision: float | None = None
    """Of the noise in the gap between the two best moves."""
    status: int = 0


def _advice(name: str, arguments: str, precision: float) -> Job:
    return Job(name, f"{arguments} --seed 1 --json", ADVISING_SECONDS, precision)


def _refusal(name: str, arguments: str) -> Job:
    return Job(f"refusing {name}", arguments, REFUSING_SECONDS, status=BAD_INPUT)


JOBS = (
    Job("--help", "--help", 0.3),
    Job("a small Gin compare", "gin compare expert simple --matches 1k", 2),
    Job("a small Rinjonas compare", "rinjonas compare expert simple --matches 1k", 2),
    _advice("Gin advice, first turn", f"gin advise {_FIRST_TURN}", 4),
    _advice("Gin advice, sixth turn", f"gin advise {_SIXTH_TURN}", 4),
    _advice("Rinjonas advice, discards", f"rinjonas advise {_TWELVE} --turned 9H", 0.1),
    _advice("Rinjonas advice, first lead", f"rinjonas advise {_TWELVE[:-6]} --turned QH", 0.1),
    *(
        Job(f"luck of a {game.title()} match", f"{game} luck {game}.txt --seed 1", LUCK_SECONDS)
        for game in _MATCHES
    ),
    _refusal("a mistyped card", "gin advise 7H 8H 9X"),
    _refusal("a large file", "gin rules large.toml"),
    _refusal("a nested record", "gin review nested.json"),
    _refusal("a long sheet", "gin sheet long.csv"),
    _refusal("a wide sheet", "gin sheet wide.csv"),
    _refusal("rows beyond memory", "gin simulate simple simple --hands 900B --json"),
)


def _timed(
    command: tuple[str, ...], folder: str, status: int = 0, **settings: str
) -> tuple[float, str]:
    started, environment = time.perf_counter(), os.environ | settings
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode != status:
        sys.exit(f"{shlex.join(command)} ended with {done.returncode}: {done.stderr}")
    return time.perf_counter() - started, done.stdout


def _cardlab(arguments: str) -> tuple[str, ...]:
    return sys.executable, "-m", "analysis", *shlex.split(arguments)


def _report(name: str, seconds: float, limit: float, note: str = "", precise: bool = True) -> bool:
    met = seconds <= limit and precise
    verdict = "met" if met else "MISSED"
    print(f"  {name:<30}{seconds:6.2f} s {note:<22}limit {limit:g} s: {verdict}", flush=True)
    return met


def _measure(job: Job, folder: str) -> bool:
    command = _cardlab(job.arguments)
    _, printed = _timed(command, folder, job.status)  # compiles, if need be
    rounds = [
        (_timed(command, folder, job.status)[0], _timed(_YARDSTICK, folder)[0])
        for _ in range(ROUNDS)
    ]
    note, precise = f"{statistics.median(own / other for own, other in rounds):5.1f} x", True
    if job.precision is not None:
        best, *others = json.loads(printed)["moves"]
        reach = next(each["noise"] for each in others if each["choice"] != best["choice"])
        note, precise = f"{note}, gap ±{reach:.3f}", reach <= job.precision
    seconds = statistics.median(own for own, _ in rounds)
    return _report(job.name, seconds, job.limit, note, precise)


def _first_time(game: str, verb: str, arguments: str, folder: str) -> bool:
    """With a cold cache."""
    command, empty = _cardlab(f"{game} {verb} {arguments}"), tempfile.mkdtemp(dir=folder)
    seconds, _ = _timed(command, folder, NUMBA_CACHE_DIR=empty)
    yardstick = statistics.median(_timed(_YARDSTICK, folder)[0] for _ in range(ROUNDS))
    note = f"{seconds / yardstick:5.1f} x"
    return _report(f"first {verb} of {game}", seconds, COMPILING_SECONDS[verb], note)


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed cardlab has its bytecode
    print(f"Whole commands, medians of {ROUNDS} runs, and as a ratio to importing numba.")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in _OVERSIZED.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        for game, players in _MATCHES.items():
            _timed(_cardlab(f"{game} replay {players} --seed 1 --out {game}.txt"), folder)
        met = [_measure(job, folder) for job in JOBS]
        for game, cards in _FIRST_QUESTIONS.items():
            met += [_first_time(game, "compare", "expert simple --matches 1k", folder)]
            met += [_first_time(game, "advise", f"{cards} --seed 1", folder)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
