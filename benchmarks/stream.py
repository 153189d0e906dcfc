"""`decide expert --stream` on different positions, beside Python echoing the same JSON.

Both programs stay running, and take turns at the same questions. Exits with 1 on a miss.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

from analysis.gin.game import GIN
from analysis.model.game import Game
from analysis.reading.rules import read_rules
from analysis.reading.strategies import read_players
from analysis.rinjonas.game import RINJONAS
from analysis.rows.moves import moves_of
from analysis.running.seating import Seating
from simcore.cards import NUMBERS
from simcore.records import blank

MOST = 50
"""An answer may take so many times as long as an echo."""
_ECHO = "import json, sys\nfor line in sys.stdin: print(json.dumps(json.loads(line)), flush=True)"
Question = dict[str, Any]


def dealt() -> Iterator[Question]:
    """Ten cards and an upcard, or eleven cards."""
    rng = random.Random(1)
    while True:
        *ten, last = rng.sample(list(NUMBERS), 11)
        yield {"cards": " ".join(ten), "upcard": last}
        yield {"cards": " ".join(rng.sample(list(NUMBERS), 11))}


def played(game: Game) -> Iterator[Question]:
    """Each decision of seat 0 in turn, with all that it knows, as a program at a table asks."""
    kind, met = moves_of(game), blank(game.engine.view, 1)
    seating = Seating(read_rules(game), read_players(game, ["heuristic"] * game.seats))
    for match in count():
        rows = kind.play(seating, 1, match, 1)
        for step in (rows["seat"] == 0).nonzero()[0].tolist():
            seating.play_moves(1, match, 1, step, met)
            past = rows[: step + 1]
            yield kind.typed(kind.played(seating.rules, past, met[0], 0.0).position, past)


def started(*arguments: str) -> Any:
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    quiet = os.environ | {"CARDLAB_QUIET": "1"}
    return subprocess.Popen([sys.executable, *arguments], env=quiet, **pipes)


def answered(program: Any, questions: Sequence[Question]) -> tuple[float, list[str | None]]:
    """Answers a second, and their moves."""
    lines = "".join(json.dumps(each) + "\n" for each in questions).encode()

    def ask() -> None:
        program.stdin.write(lines)
        program.stdin.flush()

    began = time.perf_counter()
    threading.Thread(target=ask, daemon=True).start()
    answers = [program.stdout.readline() for _ in questions]
    pace = len(answers) / (time.perf_counter() - began)
    return pace, [json.loads(each).get("move") for each in answers]


def race(what: str, game: Game, questions: Iterator[Question], size: int, rounds: int) -> bool:
    paces, unanswered = [], 0
    deciding = started("-m", "analysis", game.name, "decide", "expert", "--stream", "--seed=1")
    with deciding, started("-c", _ECHO) as echoing:
        for _round in range(1 + rounds):  # the first compiles
            asked = list(islice(questions, size))
            (own, moves), (echo, _) = (answered(each, asked) for each in (deciding, echoing))
            paces.append((own, echo / own))
            unanswered += moves.count(None)
    own, ratio = map(statistics.median, zip(*paces[1:], strict=True))
    low, *_, high = sorted(each[1] for each in paces[1:] * 2)
    is_met = ratio <= MOST and unanswered < size * rounds / 100  # a few cannot be typed
    verdict = "met" if is_met else "MISSED"
    print(f"  {what:<30}{own:>7,.0f}{ratio:>6.0f} times ({low:.0f} to {high:.0f})  {verdict}")
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="timed runs of each program")
    parser.add_argument("--questions", type=int, default=1_000, help="in each")
    options = parser.parse_args()
    if min(options.rounds, options.questions) < 1:
        parser.error("--rounds and --questions must be above 0")
    print(f"Answers a second, and an answer's time in echoes, which may be {MOST} at most.")
    kinds = {
        "Gin, the cards alone": (GIN, dealt()),
        "Gin, with the pile and sheet": (GIN, played(GIN)),
        "Rinjonas, with plays, score": (RINJONAS, played(RINJONAS)),
    }
    met = [race(what, *kind, options.questions, options.rounds) for what, kind in kinds.items()]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
