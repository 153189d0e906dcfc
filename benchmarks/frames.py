"""`simulate` into a DataFrame, as a share of `compare`'s speed. Exits with 1 on a miss.

`simple` plays, on one thread. The ways take turns, and are timed by the processor, so a busy
machine slows them all alike.
"""

import argparse
import os
import statistics
import sys
from functools import partial
from types import ModuleType
from typing import Any

from questions import RUN, deals_played, pace, row

from analysis import gin, rinjonas

# The least and the aim.
ALL, THREE = (0.6, 0.8), (0.85, 0.95)
# The title, the seats, the name of a deal, about how many make a match, and three numeric columns.
GAMES = {
    gin: ("Gin", 2, "hands", 14, ["turns", "points", "deadwood_0"]),
    rinjonas: ("Rinjonas", 3, "deals", 3, ["dealer", "points_0", "tricks_0"]),
}


def shares(game: ModuleType, rows: int, rounds: int) -> list[bool]:
    title, seats, unit, per_match, three = GAMES[game]

    def framed(columns: Any) -> int:
        return len(game.simulate(*["simple"] * seats, columns=columns, **{unit: rows}, **RUN))

    plain = partial(deals_played, game, max(rows // per_match, 1))
    ways = plain, partial(framed, None), partial(framed, three)
    _, *paces = ([pace(work) for work in ways] for _ in range(1 + rounds))
    print(f"{title}: compare plays {statistics.median(each[0] for each in paces):,.0f} a second")
    met = []
    for way, (what, (least, aim)) in enumerate({"all": ALL, "three numeric": THREE}.items(), 1):
        found = [each[way] / each[0] for each in paces]
        share, spread = statistics.median(found), f"{min(found):.2f} to {max(found):.2f}"
        target = f"{least}, aim {aim} "
        met.append(row(f"{what} columns ({spread})", share, target, share >= least))
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="timed runs of each way")
    parser.add_argument("--rows", type=int, default=2_000_000, help="hands or deals in each")
    options = parser.parse_args()
    if min(options.rounds, options.rows) < 1:
        parser.error("--rounds and --rows must be above 0")
    os.environ["CARDLAB_QUIET"] = "1"
    met = [each for game in GAMES for each in shares(game, options.rows, options.rounds)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
