"""What rows of moves and starts cost beside plain play, on one thread. Exits with 1 on a miss.

The ways take turns, and are timed by the processor, so a busy machine slows them all alike.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from memory import GROWTH, LIMIT_MB, MOST_MEMORY_GROWTH, cost

from analysis import gin, rinjonas

LEAST_MOVES_A_DEAL = 1 / 3
MOST_COST_OF_A_START = 1.2
STARTS: dict[ModuleType, dict[str, dict[str, Any]]] = {
    gin: {"a score": {"sheet": "them:80"}, "dealt cards": {"cards": "7H 8H KS"}},
    rinjonas: {"a score": {"totals": "70,50,30"}, "dealt cards": {"cards": "JH JD"}},
}
# The name, the seats, and the matches and moves that take about a second.
GAMES = {gin: ("gin", 2, 40_000, 600_000), rinjonas: ("rinjonas", 3, 200_000, 600_000)}
RUN = {"seed": 1, "workers": 1}


def deals_played(game: ModuleType, matches: int, start: Any = None) -> int:
    played = game.compare("simple", "simple", matches=matches, start=start, **RUN).to_dict()
    return int(played.get("hands") or played["deals"])


def moves_made(game: ModuleType, seats: int, moves: int, to_file: bool) -> int:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "moves.parquet") if to_file else None
        game.simulate(*["simple"] * seats, moves=moves, out=out, **RUN)
    return moves


def pace(work: Callable[[], int]) -> float:
    started = time.process_time()
    return work() / (time.process_time() - started)


def row(what: str, figure: float, target: str, met: bool) -> bool:
    print(f"  {what:<52}{figure:>6.2f}  {target:<14}{'met' if met else 'MISSED'}", flush=True)
    return met


def speeds(game: ModuleType, rounds: int) -> list[bool]:
    name, seats, matches, moves = GAMES[game]
    ways = {
        "plain": partial(deals_played, game, matches),
        "in memory": partial(moves_made, game, seats, moves, False),
        "with --out": partial(moves_made, game, seats, moves, True),
    }
    for start, asked in STARTS[game].items():
        ways[start] = partial(deals_played, game, matches, game.position(**asked))
    _, *paces = ({way: pace(work) for way, work in ways.items()} for _ in range(1 + rounds))
    print(
        f"{name}: compare plays {statistics.median(each['plain'] for each in paces):,.0f} a second"
    )
    share = {way: statistics.median(each[way] / each["plain"] for each in paces) for way in ways}
    least, most = LEAST_MOVES_A_DEAL, MOST_COST_OF_A_START
    return [
        *(
            row(
                f"rows of moves {way}, for each deal of compare",
                share[way],
                f"at least {least:.2f}",
                share[way] >= least,
            )
            for way in ("in memory", "with --out")
        ),
        *(
            row(
                f"time for a deal from {way}, over plain play's",
                1 / share[way],
                f"at most {most}",
                1 / share[way] <= most,
            )
            for way in STARTS[game]
        ),
    ]


def level_memory(game: ModuleType, moves: int) -> bool:
    name, seats, *_ = GAMES[game]
    size_and_file = "--moves {size} --out {folder}/a.parquet"
    line = f"{name} simulate {'simple ' * seats} --workers 1 {size_and_file}"
    small, large = (cost(line, size).megabytes for size in (moves, GROWTH * moves))
    what, met = (
        f"{name}: memory for tenfold moves ({small:.0f} and {large:.0f} MB)",
        large < LIMIT_MB,
    )
    growth = large / small
    return row(what, growth, f"at most {MOST_MEMORY_GROWTH}", met and growth <= MOST_MEMORY_GROWTH)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--moves", type=int, default=1_000_000, help="the smaller size for memory")
    options = parser.parse_args()
    os.environ["CARDLAB_QUIET"] = "1"
    # Memory comes first, because a child's peak is never less than its parent's so far.
    met = [level_memory(game, options.moves) for game in GAMES]
    met += [each for game in GAMES for each in speeds(game, options.rounds)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
