"""A real Dask scheduler and workers, on this machine's loopback address alone."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).parents[1]
_HOST = "127.0.0.1"
_POLL_SECONDS = 0.05


class Loopback:
    """For the length of a `with` block. Its processes see cardlab, and none of the user's files."""

    def __init__(self, workers: int) -> None:
        self._first_workers, self._stack = workers, ExitStack()

    def __enter__(self) -> Self:
        from distributed import Client

        with ExitStack() as self._stack:
            self._folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
            file = self._folder / "scheduler.json"
            self.scheduler = self._start(ROOT, "scheduler", "--port=0", f"--scheduler-file={file}")
            while not (file.exists() and file.read_text().rstrip().endswith("}")):
                self._pause(self.scheduler)
            self.address: str = json.loads(file.read_text())["address"]
            self.client: Any = self._stack.enter_context(Client(self.address, set_as_default=False))
            self.workers = [self.add_worker() for _ in range(self._first_workers)]
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def add_worker(self, source: Path = ROOT) -> subprocess.Popen[bytes]:
        known = set(self.client.nthreads())
        worker = self._start(source, "worker", self.address, "--nthreads=1", "--no-nanny")
        while not set(self.client.nthreads()) - known:
            self._pause(worker)
        return worker

    def _start(self, source: Path, *arguments: str) -> subprocess.Popen[bytes]:
        local = f"--host={_HOST}", "--no-dashboard", f"--dashboard-address={_HOST}:0"
        environment = {"PYTHONPATH": str(source), "DASK_TEMPORARY_DIRECTORY": str(self._folder)}
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *local],
            cwd=self._folder,
            env=os.environ | environment | {"OPENBLAS_NUM_THREADS": "1"},
            stderr=subprocess.DEVNULL,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def _pause(self, process: subprocess.Popen[bytes]) -> None:
        if process.poll() is not None:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        time.sleep(_POLL_SECONDS)
