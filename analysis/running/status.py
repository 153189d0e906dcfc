"""How far a run got, and how Ctrl-C hands over what there is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis.blocks import Unbroken
from analysis.output.shell import command_line

if TYPE_CHECKING:
    from analysis.output.result import Result


def resume_command(run: str) -> str:
    return command_line(["cardlab", "resume", run])


@dataclass(frozen=True)
class Status:
    partial: bool
    extended: bool
    run: str | None
    asked: str
    """Its size, in words."""

    @property
    def looked(self) -> bool:
        """Whether the size may have been chosen after a look at the results."""
        return self.partial or self.extended

    def warning(self) -> list[str]:
        """The lines that head a partial result."""
        way_on = [Unbroken(f"To finish it: {resume_command(self.run)}")] if self.run else []
        return [f"Partial: this run of {self.asked} is unfinished.", *way_on]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `result` so far. It is raised so that a loop over many runs stops too."""

    def __init__(self, result: Result | Any) -> None:
        super().__init__(f"the result so far is this exception's .result\n\n{result}")
        self.result = result

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows in place of a traceback."""
        return [f"{self.result}\n\nInterrupted. This result is sys.last_value.result."]
