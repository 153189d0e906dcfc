"""Progress bars and notices. They go to stderr, or in Jupyter to the cell."""

import os
import sys
import time
from typing import Any

from rich.console import Console
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from analysis.display import printable

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.2
_LOG_SECONDS = 15.0
_BAR_WIDTH = 24
_ERASE_LINE = "\r\x1b[K"


def _silenced() -> bool:
    return os.environ.get("CARDLAB_QUIET", "") not in ("", "0")


def notice(text: str) -> None:
    if not _silenced():
        print(text, file=sys.stderr, flush=True)


class Progress:
    """Appears once work has taken a second. In a log it is a line now and then."""

    def __init__(self, title: str, total: int) -> None:
        self._title, self._total, self._done = printable(title), total, 0
        self._console = Console(stderr=True)
        self._redraws = self._console.is_terminal and not self._console.is_dumb_terminal
        self._started = time.monotonic()
        self._due = self._started + _QUIET_SECONDS
        self._skipped = 0
        self._shown = False
        self._cell: Any = None

    def advance(self, amount: int, stored: bool = False) -> None:
        """Neither work that was stored nor the first, which warms up, says much of the pace."""
        paceless = stored or not self._done
        self._done = min(self._done + amount, self._total)
        now = time.monotonic()
        if paceless:
            self._skipped, self._started = self._done, now
        if now < self._due or _silenced() or self._done == self._skipped:
            return
        left = (now - self._started) * (self._total - self._done) / (self._done - self._skipped)
        status = f"{self._done / self._total:4.0%} of {self._total:,}, {_duration(left)} left"
        live = self._console.is_jupyter or self._redraws
        self._due = now + (_REDRAW_SECONDS if live else _LOG_SECONDS)
        self._shown = True
        if self._console.is_jupyter:
            self._show_in_cell(status)
        elif self._redraws:
            self._show_bar(status)
        else:
            notice(f"{self._title}: {status.strip()}")

    def close(self) -> None:
        if self._cell is not None:
            self._cell.update({"text/plain": ""}, raw=True)
        elif self._shown and self._redraws:
            self._console.file.write(_ERASE_LINE)
            self._console.file.flush()

    def _show_bar(self, status: str) -> None:
        line = Table.grid(padding=(0, 1))
        bar = ProgressBar(self._total, self._done, _BAR_WIDTH)
        line.add_row(Text(self._title, no_wrap=True), bar, Text(status, no_wrap=True))
        with self._console.capture() as drawn:
            self._console.print(line)
        self._console.file.write(_ERASE_LINE + drawn.get().splitlines()[0])
        self._console.file.flush()

    def _show_in_cell(self, status: str) -> None:
        from IPython.display import display

        bar = f'<progress value="{self._done}" max="{self._total}"></progress> {status}'
        shown = {"text/html": bar, "text/plain": status}
        if self._cell is None:
            self._cell = display(shown, raw=True, display_id=True)
        else:
            self._cell.update(shown, raw=True)


def _duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
