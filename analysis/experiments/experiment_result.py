"""What the results of all experiments share, and how they allow for a look taken too early."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from analysis.blocks import Block, Heading, Lines
from analysis.model.estimate import Critical, any_look, one_look
from analysis.model.metric import Metric
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.output import plots
from analysis.output.plots import Axes
from analysis.output.result import Result
from analysis.running.status import Status
from analysis.running.tally import Tally


@dataclass(frozen=True, repr=False)
class ExperimentResult(Result):
    """A run that was stopped or extended gives its figures twice: as any run of its size would,
    and with intervals that allow for repeated looks. Its conclusions rest on the second.
    """

    _answer_first: ClassVar[bool] = False

    _setup: Setup
    _metric: Metric
    _status: Status
    _tally: Tally
    _any_look: bool = field(default=False, kw_only=True)

    @property
    def seed(self) -> int:
        return self._setup.seed

    @property
    def matches(self) -> int:
        return self._counts["matches"]

    @property
    def partial(self) -> bool:
        """Whether play was stopped before its end."""
        return self._status.partial

    @property
    def verdict(self) -> str:
        return "Partial result. " * self.partial + self._judged._verdict

    def to_dict(self) -> dict[str, Any]:
        wider = {"repeated_looks": self._judged._figures()} if self._status.looked else {}
        return {
            **self._setup.to_dict(),
            **self._setup.size_dict(self._counts),
            "partial": self.partial,
            "metric": self._metric.name,
            **self._facts(),
            **self._figures(),
            **wider,
            "verdict": self.verdict,
        }

    @property
    def _counts(self) -> Mapping[str, int]:
        return self._tally.counts

    @property
    def _field(self) -> str:
        """The opponents, in words, where the first strategy meets all the others."""
        return self._field_of(self._setup.strategies[1:])

    def _field_of(self, field: Sequence[Strategy]) -> str:
        seats, names = self._setup.game.seats, ", ".join(each.name for each in field)
        return names if seats == 2 else f"two {'each ' * (len(field) > 1)}of {names}"

    @property
    @abstractmethod
    def _subject(self) -> str: ...

    @property
    @abstractmethod
    def _verdict(self) -> str: ...

    def _facts(self) -> dict[str, Any]:
        """The JSON that holds no interval."""
        return {"groups": self._tally.groups}

    @abstractmethod
    def _figures(self) -> dict[str, Any]: ...

    @abstractmethod
    def _method(self) -> str: ...

    @abstractmethod
    def _tables(self) -> Iterator[Block]: ...

    def _tables_again(self) -> Iterator[Block]:
        """Those worth showing a second time."""
        return self._tables()

    def _all_metrics(self, tally: Tally, score: int, critical: Critical) -> dict[str, Any]:
        metrics = self._setup.game.metrics
        return {each.name: tally.estimate(each, score, critical).to_dict() for each in metrics}

    @property
    def _looks(self) -> Callable[..., float]:
        return any_look if self._any_look else one_look

    @cached_property
    def _judged(self) -> Self:
        return replace(self, _any_look=True) if self._status.looked and not self._any_look else self

    @property
    def _title(self) -> str:
        return f"{self._setup.game}: {self._subject}" + " (partial)" * self.partial

    def _canvas(self, ax: Axes | None, rows: int | None = None) -> Axes:
        note = self._setup.describe_briefly(self._counts)
        wider = " Intervals allow for repeated looks." * self._status.looked
        return plots.canvas(ax, self._title, note + wider, rows)

    def _blocks(self) -> Iterator[Block]:
        yield Heading(self._title)
        if self.partial:
            yield Lines(self._status.warning())
        method = f"{self._setup.describe(self._counts)} {self._method()}"
        first, last = (self.verdict, method) if self._answer_first else (method, self.verdict)
        yield first
        if self._setup.start:
            yield self._setup.start.describe()
        yield from self._tables()
        if self._judged is not self:
            why = "stopped early" if self.partial else "extended"
            yield Heading(f"Allowing for repeated looks, as the run was {why}")
            yield from self._judged._tables_again()
        yield last
