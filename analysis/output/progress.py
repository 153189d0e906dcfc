"""Progress bars and notices, which go to stderr."""

import os
import sys
import threading
from contextlib import suppress
from typing import Any

from tqdm import tqdm

from analysis.blocks import printable

_QUIET_SECONDS, _REDRAW_SECONDS, _LOG_SECONDS = 1.0, 0.2, 15.0
_BAR = "{desc}: {percentage:3.0f}% |{bar:24}| of {total:,}, {remaining} left"


def _silenced() -> bool:
    return os.environ.get("CARDLAB_QUIET", "") not in ("", "0")


def notice(text: str) -> None:
    if not _silenced():
        with suppress(OSError):  # a log that is full is no reason to stop
            print(text, file=sys.stderr, flush=True)


class Progress(tqdm):  # type: ignore[type-arg]
    """Appears once work has taken a second. In a log it is redrawn only now and then."""

    monitor_interval = 0

    def __init__(self, title: str, total: int) -> None:
        watched = sys.stderr.isatty() or "ipykernel" in sys.modules
        super().__init__(
            desc=printable(title),
            total=total,
            bar_format=_BAR,
            delay=_QUIET_SECONDS,
            mininterval=_REDRAW_SECONDS if watched else _LOG_SECONDS,
            miniters=0,
            leave=False,
            disable=_silenced(),
        )

    def advance(self, amount: int) -> None:
        self.update(min(amount, (self.total or 0) - self.n))

    def display(self, *args: Any, **options: Any) -> None:
        with suppress(OSError):
            super().display(*args, **options)

    def close(self) -> None:
        with suppress(OSError):
            super().close()


Progress.set_lock(threading.RLock())  # tqdm's own is a semaphore, which Ctrl-C could leave behind
