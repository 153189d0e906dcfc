"""How long a player waits at the table, over whole matches. Exits with 1 if a limit is passed.

The player answers at once, so the tutor is always still thinking when a move or a request for a
hint arrives. Each wait is also a ratio to fetching the table's page, timed in turns with it.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

MOVE, WATCHED, VERDICT = "a move", "a move in tutor mode: the first reply", "... and the verdict"
HINT, PAGE = "a hint", "fetching the page"
LIMITS = {MOVE: 0.1, WATCHED: 0.1, VERDICT: 2.0, HINT: 2.0}
HINTED_SHARE = 0.2
_ASKING_AGAIN = 0.06  # seconds, as the page does


class Player:
    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        self._connection, self._token = HTTPConnection(parts.netloc), parts.query.partition("=")[2]
        self.waits = defaultdict[str, list[float]](list)

    def _fetch(self, method: str, path: str, body: str | None = None) -> bytes:
        self._connection.request(method, path, body, {"X-Token": self._token})
        return self._connection.getresponse().read()

    def ask(self, first: str = "", last: str = "", **message: Any) -> Any:
        """The waits for the first reply and for the last are noted under those names."""
        started, replies = time.perf_counter(), 0
        while True:
            reply = json.loads(self._fetch("POST", "/message", json.dumps(message)))
            self.waits[first if not replies else ""].append(time.perf_counter() - started)
            if "busy" not in reply:
                self.waits[last].append(time.perf_counter() - started)
                return reply["done"]
            replies += 1
            time.sleep(_ASKING_AGAIN)

    def _turn(self, state: Any, chance: random.Random, is_watched: bool) -> Any:
        moves = state["asking"]["moves"]
        move = chance.choice([each for each in moves if each.get("knock")] or moves)["move"]
        if not is_watched and chance.random() < HINTED_SHARE:
            move = self.ask(last=HINT, do="hint", at=state["at"])["best"][0]
        names = (WATCHED, VERDICT) if is_watched else ("", MOVE)
        state = self.ask(*names, do="move", at=state["at"], move=move)
        return self.ask(last=MOVE, do="keep", at=state["at"]) if state["held"] else state

    def play(self, deals: int, is_watched: bool) -> None:
        self.ask(do="prefer", changes={"tutor": is_watched})
        state, chance = self.ask(do="look"), random.Random(1)
        while state["asking"] or not (state["is_over"] or state["deal"] + 1 >= deals):
            started = time.perf_counter()
            self._fetch("GET", "/")
            self.waits[PAGE].append(time.perf_counter() - started)
            if state["asking"]:
                state = self._turn(state, chance, is_watched)
            else:
                state = self.ask(last=MOVE, do="next", at=state["at"])
        self.ask(do="review", at=state["at"], deal=0)


@contextmanager
def seated(game: str) -> Iterator[Player]:
    with tempfile.TemporaryDirectory() as folder:
        options = "--no-browser", "--port", "0", "--seed", "1", "--folder", folder
        command = sys.executable, "-m", "analysis", game, "play", *options
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield Player(server.stdout.readline().strip())
            finally:
                server.kill()


def measure(game: str, deals: int) -> bool:
    with seated(game) as player:  # so that all is compiled
        player.play(2, is_watched=False)
    waits = defaultdict[str, list[float]](list)
    for is_watched in (False, True):
        with seated(game) as player:
            player.play(deals, is_watched)
        for name, own in player.waits.items():
            waits[name] += own
    page = statistics.median(waits[PAGE])
    print(f"{game:<40}{'times':>6}{'median':>10}{'slowest':>10}{'limit':>10}{'pages':>7}")
    for name, limit in LIMITS.items():
        median, slowest = statistics.median(waits[name]), max(waits[name])
        times = "".join(f"{1000 * each:>7.0f} ms" for each in (median, slowest, limit))
        missed = "  MISSED" * (slowest > limit)
        print(f"  {name:<38}{len(waits[name]):>6}{times}{median / page:>7.0f}{missed}")
    return all(max(waits[name]) <= limit for name, limit in LIMITS.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="the most of each match")
    deals = parser.parse_args().deals
    os.environ["CARDLAB_QUIET"] = "1"
    met = [measure(game, deals) for game in ("gin", "rinjonas")]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
