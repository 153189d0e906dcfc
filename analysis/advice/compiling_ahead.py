"""The first advice: a second process compiles what this one will need last, into the same cache.

Neither waits for the other. Whatever is not there in time is compiled as usual.
"""

import os
import sys
import threading
from contextlib import suppress
from functools import cache
from subprocess import DEVNULL, PIPE, Popen

from analysis.advice.worlds import ADVICE
from analysis.model.game import Game
from analysis.model.games import game_named
from analysis.reading.rules import read_rules
from analysis.running.compiling import expect_to_compile

_SHARE_WITH_TWO_CORES = 0.7
_NICENESS = 10
_PROGRAM = f"import sys, {__name__} as module; module.work_ahead(sys.argv[1])"


def work_ahead(name: str) -> None:
    """In the second process, which ends with the first, however that ends."""

    def end_with_stdin() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=end_with_stdin, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)  # on a busy machine, it would only slow the first
    game = game_named(name)
    game[ADVICE].compile_ahead(read_rules(game))


def _start_second_process(name: str) -> None:
    command = sys.executable, "-P", "-c", _PROGRAM, name
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    with suppress(OSError):
        process = Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, env=settings)
        threading.Thread(target=process.wait, daemon=True).start()


@cache
def _begin(name: str, has_second_core: bool) -> None:
    if seconds := game_named(name)[ADVICE].seconds_to_compile():
        expect_to_compile(seconds * (_SHARE_WITH_TWO_CORES if has_second_core else 1))
        if has_second_core:
            _start_second_process(name)


def compile_ahead(game: Game, workers: int) -> None:
    """Returns at once, and does nothing if advice has been compiled before."""
    _begin(game.name, workers > 1)
