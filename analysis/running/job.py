"""What a verb must offer to be stopped, kept, resumed and spread over a cluster."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self

from analysis.errors import InputError
from analysis.model.setup import Setup
from analysis.output.files import PathLike
from analysis.running.kept.manifest import Manifest
from analysis.running.kept.store import Keeper, Store
from analysis.running.runner import Runner
from analysis.running.status import Status


@dataclass
class Job(ABC):
    """A verb's checked request, and the work that has come in so far.

    Playing and reading fill it alike, so a loaded result is the one that was played.
    """

    verb: ClassVar[str]

    setup: Setup
    sizes: list[int]
    """Each that was asked for, in turn. The last holds."""
    out: PathLike | None = field(default=None, kw_only=True)
    overwrite: bool = field(default=False, kw_only=True)

    @property
    def unit(self) -> str:
        """What a size counts, which is also the name of its option."""
        return "matches"

    @property
    def total(self) -> int:
        """For the progress bar."""
        return self.sizes[-1]

    @abstractmethod
    def options(self) -> dict[str, Any]:
        """As JSON, all that shapes the work beside the setup and the size."""

    @classmethod
    @abstractmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self: ...

    @abstractmethod
    def prepare(self) -> None:
        """Refuse what cannot be played, and compile."""

    def follow(self, store: Store) -> None:  # noqa: B027
        """Before adding to a kept run, take over whatever must stay as it began."""

    def work_digest(self) -> str | None:
        """For the fingerprint, if the job plays anything else than whole matches."""
        return None

    @abstractmethod
    def play(self, runner: Runner, keeper: Keeper | None) -> None: ...

    @abstractmethod
    def read(self, store: Store) -> bool:
        """Take in what is stored, playing and compiling nothing. Says whether no part is lost."""

    @abstractmethod
    def result(self, status: Status) -> Any | None:
        """None if there is nothing to show yet."""

    def delivered(self, make_result: Callable[[], Any]) -> Any:
        """Make the result, and write `out`. A bad path is refused first."""
        if self.out is not None:
            raise InputError(f"a run of {self.verb} has no file to write; leave out --out")
        return make_result()

    def status(self, partial: bool, folder: Path | None) -> Status:
        run = None if folder is None else str(folder)
        return Status(partial, len(self.sizes) > 1, run, self._asked)

    @property
    def _asked(self) -> str:
        return f"{self.sizes[-1]:,} {self.unit}"

    def resize(self, kept: Manifest, size: int) -> None:
        last = kept.sizes[-1]
        if size < last:
            raise InputError(
                f"the run is of {last:,} {self.unit}, and cannot shrink to {size:,}; "
                "`cardlab resume` finishes it, and `cardlab show` prints it"
            )
        self.sizes = kept.sizes + [size] * (size > last)

    def extend(self, kept: Manifest, size: int) -> None:
        """As `resume` does, where `resize` is for a verb that is called again."""
        self.resize(kept, size)
