"""One thread that does the table's slow work in short steps, the most wanted job first."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, Generic, TypeAlias, TypeVar

from simcore.numba_insides import watching_compiles

Found = TypeVar("Found")
Steps: TypeAlias = Generator[None, None, Found]
"""Work that yields wherever other work may come between."""

_WORTH_WAITING = 0.02  # seconds
COMPILING = "Compiling, which can take a minute or two the first time. Later runs start at once."


class Busy(Exception):
    """Nothing has been done yet. The page shows these words, and asks again."""


def in_one_step(work: Callable[[], Found]) -> Steps[Found]:
    yield from ()
    return work()


class Job(Generic[Found]):
    def __init__(self, background: "Background", steps: Steps[Found]) -> None:
        self._background, self._steps = background, steps
        self._future: Future[Found] = Future()
        self._is_dropped = False

    @property
    def is_done(self) -> bool:
        return self._future.done()

    def step(self) -> bool:
        """Says whether any is left."""
        try:
            if not self._is_dropped:
                next(self._steps)
                return True
        except StopIteration as end:
            self._future.set_result(end.value)
        except Exception as error:
            self._future.set_exception(error)
        return False

    def drop(self) -> None:
        self._is_dropped = True

    def result(self, meanwhile: str) -> Found:
        """Or else Busy with those words, and this job is the first from now on."""
        if not self.is_done:
            self._background.prefer(self)
            if not wait([self._future], _WORTH_WAITING).done:
                raise Busy(COMPILING if self._background.is_compiling else meanwhile)
        return self._future.result()


class Background:
    """Its thread lives only while there is work, so a table needs no closing."""

    def __init__(self) -> None:
        self._jobs: deque[Job[Any]] = deque()
        self._lock, self._is_working = threading.Lock(), False
        self._compiled: list[Any] = []
        """By the step that is under way."""

    @property
    def is_compiling(self) -> bool:
        return bool(self._compiled)

    def later(self, steps: Steps[Found]) -> Job[Found]:
        job = Job(self, steps)
        with self._lock:
            self._jobs.append(job)
            if not self._is_working:
                self._is_working = True
                threading.Thread(target=self._work, name="cardlab tutor", daemon=True).start()
        return job

    def first(self, steps: Steps[Found]) -> Job[Found]:
        job = self.later(steps)
        self.prefer(job)
        return job

    def prefer(self, job: Job[Any]) -> None:
        with self._lock, suppress(ValueError):  # it may just have ended
            self._jobs.remove(job)
            self._jobs.appendleft(job)

    def _next(self) -> Job[Any] | None:
        with self._lock:
            self._is_working = bool(self._jobs)
            return self._jobs[0] if self._jobs else None

    def _work(self) -> None:
        while job := self._next():
            with watching_compiles(self._compiled.append):
                goes_on = job.step()
            self._compiled.clear()
            if not goes_on:
                with self._lock:
                    self._jobs.remove(job)
