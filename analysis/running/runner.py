"""Numbered work, done in chunks on threads or a cluster, and handed back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from analysis.model.strategy import Strategy
from analysis.output.progress import Progress
from analysis.reading.sizes import Size, read_workers
from analysis.running.compiling import awaited

Item = TypeVar("Item")
Part = TypeVar("Part")

CHUNK_SECONDS = 0.05
_LARGEST_CHUNK = 20_000
_GROWTH = _TAPER = 16


class Chunk(NamedTuple, Generic[Part]):
    first: int
    stop: int
    part: Part
    seconds: float


def timed(work: Callable[[int, int], Part], first: int, count: int) -> Chunk[Part]:
    started = time.perf_counter()
    return Chunk(first, first + count, work(first, count), time.perf_counter() - started)


class Pool:
    """Where chunks are played. This one is the calling thread, a number at a time, so that plain
    Python meets the same calls in every run.
    """

    shortest_seconds = 0.0
    """Of a chunk that outweighs the cost of handing it over."""
    roominess = 0
    """How many times the numbers that a chunk may cover on a thread."""
    queued_per_thread = 1

    @property
    def threads(self) -> int:
        return 1

    def starter(self, work: Callable[[int, int], Part]) -> Callable[[int, int], Future[Any]]:
        """A function of `first` and `count` that starts a chunk."""

        def start(first: int, count: int) -> Future[Any]:
            done: Future[Any] = Future()
            done.set_result(timed(work, first, count))
            return done

        return start

    def finished(self, chunk: Future[Any]) -> Chunk[Any]:
        return awaited(chunk)

    def close(self) -> None:
        """It holds nothing open."""


class Threads(Pool):
    roominess = 1
    queued_per_thread = 2

    def __init__(self, threads: int) -> None:
        self._threads, self._executor = threads, ThreadPoolExecutor(threads, "cardlab")

    @property
    def threads(self) -> int:
        return self._threads

    def starter(self, work: Callable[[int, int], Part]) -> Callable[[int, int], Future[Any]]:
        return lambda first, count: self._executor.submit(timed, work, first, count)

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


Workers: TypeAlias = int | Pool


def workers_for(given: Size | None, strategies: Iterable[Strategy]) -> Workers:
    """A user's plain Python may keep something between calls, so gets threads only on request."""
    is_plain = any(each.is_plain for each in strategies)
    return Pool() if is_plain and given in (None, 1, "1") else read_workers(given)


class Runner:
    """So many threads, or another pool, and a progress bar, for the length of a `with` block.

    Chunks are sized by the clock, so work must give the same results however it is cut.
    """

    def __init__(self, workers: Workers, title: str, total: int) -> None:
        self.progress = Progress(title, total)
        self._pool = Threads(workers) if isinstance(workers, int) else workers
        self._size = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()
        self.progress.close()

    def each(self, work: Callable[[Item], Part], items: Sequence[Item]) -> list[Part]:
        """In their order, each as a step of the progress bar."""
        done: list[Part] = []
        for chunk in self.chunks(lambda at, n: [*map(work, items[at : at + n])], 0, len(items)):
            done += chunk.part
            self.progress.advance(len(chunk.part))
        return done

    def chunks(
        self,
        work: Callable[[int, int], Part],
        start: int,
        stop: int,
        seconds: float = CHUNK_SECONDS,
        largest: int = _LARGEST_CHUNK,
        enough: Callable[[], int] | None = None,
    ) -> Iterator[Chunk[Part]]:
        """`work(first, count)` for consecutive stretches from start up to stop.

        A caller who will break off says by `enough` where that now seems to be, and no work is
        begun beyond it.
        """
        pool, queued = self._pool, deque[Future[Any]]()
        begin, wanted = pool.starter(work), max(seconds, pool.shortest_seconds)
        largest = min(max(largest * pool.roominess, 1), -((start - stop) // pool.threads))
        taper = _TAPER if pool.threads > 1 else 1
        try:
            while start < stop or queued:
                end = min(stop, max(enough(), start + (not queued))) if enough else stop
                while start < end and len(queued) < pool.threads * pool.queued_per_thread:
                    # Chunks taper off, so that all threads finish together.
                    tapered = max((end - start) // pool.threads // 2, self._size // taper, 1)
                    count = min(self._size, tapered, largest, end - start)
                    queued.append(begin(start, count))
                    start += count
                chunk = pool.finished(queued.popleft())
                pace = (chunk.stop - chunk.first) / max(chunk.seconds, seconds / _GROWTH)
                # A short last chunk is mostly overhead, and says nothing against a larger size.
                self._size = max(int(pace * wanted), self._size if chunk.seconds < wanted else 1)
                yield chunk
        finally:
            for unwanted in queued:
                unwanted.cancel()
