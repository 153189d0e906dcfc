"""Numbered work, done in chunks on threads and handed back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self, TypeVar

from analysis.running.compiling import awaited
from analysis.running.progress import Progress

Part = TypeVar("Part")

CHUNK_SECONDS = 0.05
_LARGEST_CHUNK = 20_000
_GROWTH = 8
_QUEUED_PER_WORKER = 2


def _timed(work: Callable[[int, int], Part], first: int, count: int) -> tuple[Part, int, float]:
    started = time.perf_counter()
    return work(first, count), count, time.perf_counter() - started


class Runner:
    """A thread pool and a progress bar, for the length of a `with` block.

    Chunks are sized by the clock, so work must give the same results however it is cut.
    """

    def __init__(self, workers: int, title: str, total: int) -> None:
        self.progress = Progress(title, total)
        self._workers = workers
        self._pool = ThreadPoolExecutor(workers, "cardlab")
        self._size = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self.progress.close()

    def chunks(
        self,
        work: Callable[[int, int], Part],
        start: int,
        stop: int,
        seconds: float = CHUNK_SECONDS,
        largest: int = _LARGEST_CHUNK,
    ) -> Iterator[Part]:
        """Yield `work(first, count)` for consecutive stretches from start up to stop."""
        queued: deque[Future[tuple[Part, int, float]]] = deque()
        fair_share = -((start - stop) // self._workers)
        while start < stop or queued:
            while start < stop and len(queued) < self._workers * _QUEUED_PER_WORKER:
                count = min(self._size, largest, fair_share, stop - start)
                queued.append(self._pool.submit(_timed, work, start, count))
                start += count
            part, count, taken = awaited(queued.popleft())
            fitting = int(count * seconds / max(taken, seconds / _GROWTH))
            # A short last chunk is mostly overhead, and says nothing against a larger size.
            self._size = max(fitting, self._size if taken < seconds else 1)
            yield part
