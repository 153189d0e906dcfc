"""`cardlab GAME play` as a user starts it."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]


class Served:
    def __init__(self, game, folder, *options, port=0):
        self._command = [sys.executable, "-m", "analysis", game, "play", "--no-browser"]
        self._command += ["--folder", str(folder), "--port", str(port), *options]
        self.start()

    def start(self):
        paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
        self.process = subprocess.Popen(
            self._command, stdout=subprocess.PIPE, text=True, env=os.environ | paths
        )
        self.address = self.process.stdout.readline().strip()
        found = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\?token=([\w-]+)", self.address)
        assert found, self.address
        self.port, self.token = int(found[1]), found[2]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
