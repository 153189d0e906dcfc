"""Compiling with a notice, and without holding up Ctrl-C."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from numba.core import event

from analysis.output.progress import notice

Returned = TypeVar("Returned")

_POLL_SECONDS = 0.1
_NOTICE = "Compiling, which takes up to half a minute. Later runs start at once."


class _CompileWatch(event.Listener):
    """numba reports real compiling only, and not loading from its cache."""

    seen = False
    announced = False

    def on_start(self, started: Any) -> None:
        self.seen |= str(started.data["dispatcher"].py_func.__module__).startswith("simcore.")

    def on_end(self, ended: Any) -> None:
        pass


def awaited(future: Future[Returned], meanwhile: Callable[[], None] = lambda: None) -> Returned:
    # An endless wait cannot be interrupted on Windows.
    while not wait([future], _POLL_SECONDS).done:
        meanwhile()
    return future.result()


def compiling(work: Callable[[], Returned]) -> Returned:
    """Run work that may compile. LLVM ignores signals, so it gets a thread of its own."""
    future: Future[Returned] = Future()
    watch = _CompileWatch()

    def run() -> None:
        try:
            with event.install_listener("numba:compile", watch):
                future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    def announce() -> None:
        if watch.seen and not _CompileWatch.announced:
            _CompileWatch.announced = True
            notice(_NOTICE)

    threading.Thread(target=run, daemon=True).start()
    return awaited(future, announce)
