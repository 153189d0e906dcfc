"""Compiling with a notice, and without holding up Ctrl-C."""

import threading
import timeit
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache
from typing import Any, TypeVar

import numba

from analysis.errors import InputError
from analysis.output.files import cause
from analysis.output.progress import notice
from simcore.numba_insides import watching_compiles
from simcore.numba_kernels import unsaved

Returned = TypeVar("Returned")

_POLL_SECONDS = 0.1
_USUAL_SECONDS = 5, 20
"""On a machine where the yardstick, a bare Python loop, takes this long for a step:"""
_STEP_SECONDS, _STEPS, _TRIES = 1.7e-8, 20_000, 100
_ROUNDED_TO = 5

if numba.config.DISABLE_JIT:  # every game imports this module
    raise InputError(
        "NUMBA_DISABLE_JIT is set, but the engine only runs compiled; unset it, "
        "and debug a strategy with python=True"
    )

_notice_once = cache(notice)
_expected: list[float] = []


def expect_to_compile(seconds: float) -> None:
    """For the notice. Like `_USUAL_SECONDS`, the time is scaled by this machine's speed."""
    _expected[:] = [seconds]


@cache
def _announce() -> None:
    loop = timeit.Timer("total += 1", "total = 0")
    slowness = min(loop.repeat(_TRIES, _STEPS)) / _STEPS / _STEP_SECONDS
    ends = (
        str(_ROUNDED_TO * max(round(seconds * slowness / _ROUNDED_TO), 1))
        for seconds in _expected or _USUAL_SECONDS
    )
    notice(f"Compiling, which takes about {' to '.join(ends)} seconds. Later runs start at once.")


def awaited(future: Future[Returned], meanwhile: Callable[[], None] = lambda: None) -> Returned:
    # An endless wait cannot be interrupted on Windows.
    while not wait([future], _POLL_SECONDS).done:
        meanwhile()
    return future.result()


def compiling(work: Callable[[], Returned]) -> Returned:
    """Run work that may compile. LLVM ignores signals, so it gets a thread of its own."""
    future: Future[Returned] = Future()
    compiled: list[Any] = []

    def run() -> None:
        try:
            with watching_compiles(compiled.append):
                future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    def announce() -> None:
        if any(str(each.__module__).startswith("simcore.") for each in compiled):
            _announce()

    threading.Thread(target=run, daemon=True).start()
    result = awaited(future, announce)
    if unsaved:
        _notice_once(f"The compiled code could not be kept for later runs: {cause(unsaved[0])}.")
    return result
