import subprocess
import sys
from importlib.util import find_spec

collect_ignore_glob = [] if find_spec("pyspiel") else ["analysis/gin/openspiel/*"]

_WARM_UP = """
from analysis import {game} as game
game.tournament(matches=100, seed=1, workers=1)
game.decisions("{kind}", positions=1, worlds=2, seed=1, workers=1)
"""


def pytest_sessionstart(session):
    """Compile the two games side by side, so that parallel workers need not each compile both."""
    if session.config.getoption("numprocesses", None):
        codes = [
            _WARM_UP.format(game=game, kind=kind)
            for game, kind in (("gin", "discard"), ("rinjonas", "lead"))
        ]
        # A failure here is left for the tests to report.
        for process in [subprocess.Popen([sys.executable, "-c", code]) for code in codes]:
            process.wait()
