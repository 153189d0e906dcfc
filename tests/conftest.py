import gc
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones would spin beside other workers
gc.set_threshold(100_000)  # numba makes so many objects that the default takes much of the time

collect_ignore_glob = [] if find_spec("pyspiel") else ["analysis/gin/agents/openspiel/*"]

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


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not (chromium and find_spec("playwright")):
        give_up = pytest.fail if os.environ.get("CARDLAB_NEEDS_BROWSER") else pytest.skip
        give_up("the browser tests need playwright, and chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if firefox := os.environ.get("CARDLAB_FIREFOX"):
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            yield playwright.chromium.launch(executable_path=chromium)
