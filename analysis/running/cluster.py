"""A Dask cluster as the pool that plays chunks."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakSet

from analysis.errors import CardlabError, InputError, quoted
from analysis.output.progress import notice
from analysis.running import cluster_worker
from analysis.running.compiling import awaited
from analysis.running.runner import Chunk, Part, Pool

_CONNECT_SECONDS = 5
_COUNT_SECONDS = 2.0
_FETCHERS = 8
_LOST = "the connection to the scheduler was lost"
_DASKS_LOGS = ("distributed", "distributed.client")


class Cluster(Pool):
    """Dask itself hands the chunks of a lost worker to the others."""

    shortest_seconds = 0.5
    roominess = 4
    # Chunks come back in order, so fast machines need work in hand while a slow one finishes.
    queued_per_thread = 4

    def __init__(self, client: Any, check: Callable[[], str | None]) -> None:
        """`check` runs once on each worker, and says what is different there."""
        from analysis.running.cluster_payload import pack

        self._client, self._pack, self._check = client, pack, pack(check)
        # Dask's own executor hangs if a chunk is lost while being fetched, and then fails.
        self._fetchers = ThreadPoolExecutor(_FETCHERS, "cardlab-fetch")
        self._tasks = WeakSet[Any]()
        self._threads, self._counted = 1, -_COUNT_SECONDS

    @property
    def threads(self) -> int:
        self._count_workers()
        return max(self._threads, 1)

    def starter(self, work: Callable[[int, int], Part]) -> Callable[[int, int], Future[Any]]:
        return partial(self._start, self._pack(work))

    def finished(self, chunk: Future[Any]) -> Chunk[Any]:
        with self._explaining():
            return awaited(chunk, self._count_workers)

    def close(self) -> None:
        self._fetchers.shutdown(wait=False, cancel_futures=True)
        if self._client.status == "running":
            with suppress(OSError):
                self._client.cancel(list(self._tasks))

    def _start(self, work: bytes, first: int, count: int) -> Future[Any]:
        with self._explaining():
            parcels = cluster_worker.version(), self._check, work
            task = self._client.submit(
                cluster_worker.play_chunk, *parcels, first, count, pure=False
            )
        self._tasks.add(task)
        return self._fetchers.submit(task.result)

    def _count_workers(self) -> None:
        if time.monotonic() - self._counted < _COUNT_SECONDS:
            return
        with self._explaining():
            before, self._threads = self._threads, sum(self._client.nthreads().values())
        self._counted = time.monotonic()
        if before and not self._threads:
            notice("The cluster has no workers. Waiting for one; Ctrl-C stops.")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except CardlabError as error:
            raise error from None
        except Exception as error:
            if self._client.status != "running" or isinstance(error, CancelledError | OSError):
                raise CardlabError(_LOST) from None
            cause = f"{type(error).__name__}: {' '.join(str(error).split())}"
            raise CardlabError(
                f"the cluster failed, perhaps for want of cardlab on a machine ({cause})"
            ) from None


def _refuse_other_versions(client: Any) -> None:
    def version() -> str:
        """Being local, this travels whole, and so runs even where cardlab is missing."""
        try:
            from analysis.running import cluster_worker
        except ImportError:
            return "none that can be imported"
        return cluster_worker.version()

    try:
        versions = client.run(version, on_error="return")
    except (CancelledError, OSError):
        raise CardlabError(_LOST) from None
    for worker, theirs in sorted(versions.items()):
        # One that has just been lost is no reason to stop.
        if theirs != cluster_worker.version() and not isinstance(theirs, OSError):
            raise cluster_worker.other_version(worker, str(theirs), cluster_worker.version())


def _silence_dask(stack: ExitStack) -> None:
    """It would log a traceback for a lost scheduler, of which an error tells anyway."""
    for log in map(logging.getLogger, _DASKS_LOGS):
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)


def _close(client: Any) -> None:
    with suppress(CancelledError, OSError):
        client.close(_CONNECT_SECONDS)


@contextmanager
def connected(scheduler: object) -> Iterator[Any]:
    """A client for an address, or the user's own, which stays open."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'cardlab[cluster]'") from None
    with ExitStack() as stack:
        if isinstance(scheduler, Client):
            if scheduler.status != "running" or scheduler.asynchronous:
                raise InputError("the Client given as scheduler is closed or asynchronous")
            client = scheduler
        elif isinstance(scheduler, str) and scheduler.strip():
            _silence_dask(stack)
            try:
                client = Client(scheduler.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)
            except OSError:
                raise InputError(
                    f"cannot reach a scheduler at {quoted(scheduler)}; is `dask scheduler` running?"
                ) from None
            except (ValueError, TypeError, RuntimeError):
                raise _no_address(scheduler) from None
            stack.callback(_close, client)
        else:
            raise _no_address(scheduler)
        _refuse_other_versions(client)
        yield client


def _no_address(given: object) -> InputError:
    return InputError(
        f"scheduler must be an address such as tcp://HOST:8786, or a Client, not {quoted(given)}"
    )
