"""The result of `leaks`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.advice.judge import Judge
from analysis.blocks import Block, Grid, Heading, Lines, counted
from analysis.model.estimate import Estimate
from analysis.model.strategy import Strategy
from analysis.output.result import Result
from analysis.output.shell import wrapped


class Example(NamedTuple):
    played: str
    better: str
    position: Mapping[str, str]
    """The arguments of `advise`."""
    command: str


@dataclass(frozen=True)
class Leak:
    kind: str
    words: str
    where: str | None
    frequency: Estimate
    loss: Estimate
    cost: Estimate
    example: Example | None = None

    @property
    def figures(self) -> dict[str, Estimate]:
        return {"cost": self.cost, "frequency": self.frequency, "loss": self.loss}

    @property
    def title(self) -> str:
        return f"{self.kind.replace('_', ' ').capitalize()}: {self.words}"

    def to_dict(self) -> dict[str, Any]:
        figures = {name: each.to_dict() for name, each in self.figures.items()}
        if not self.words:
            return {"kind": self.kind, **figures}
        named = {"kind": self.kind, "situation": self.words, "where": self.where}
        return {**named, **figures, "example": self.example and self.example._asdict()}


@dataclass(frozen=True, repr=False)
class Leaks(Result):
    _player: Strategy
    _judge: Judge
    _sizes: Mapping[str, int]
    _leaks: Sequence[Leak]
    _by_kind: Sequence[Leak]

    @property
    def seed(self) -> int:
        return self._judge.seed

    @property
    def verdict(self) -> str:
        if not self._leaks:
            return (
                f"No leak of {self._player.name} is clear; more positions would find smaller ones."
            )
        worst, stake = self._leaks[0], self._judge.game.stake
        mean, interval = self._write(worst.cost)
        cost = f"{mean} {stake} a match ({interval})"
        return f"The worst leak of {self._player.name} costs {cost}. {worst.title}."

    def to_dict(self) -> dict[str, Any]:
        return {
            **self._judge.to_dict(),
            "player": self._player.to_dict(),
            **self._sizes,
            "situations": [each.to_dict() for each in self._leaks],
            "kinds": [each.to_dict() for each in self._by_kind],
            "verdict": self.verdict,
        }

    @property
    def frame(self) -> Any:
        """It has its columns even with no leak to show."""
        figures = [
            f"{name}{end}"
            for name in ("cost", "frequency", "loss")
            for end in ("", "_low", "_high")
        ]
        return super().frame.reindex(columns=["kind", "situation", *figures, "where", "example"])

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"kind": each.kind, "situation": each.words, "where": each.where}
            | {key: at for name, of in each.figures.items() for key, at in of.flat(name).items()}
            | {"example": each.example and each.example.command}
            for each in self._leaks
        ]

    def _write(self, estimate: Estimate) -> tuple[str, str]:
        mean, interval = self._judge.metric.write(estimate)
        return mean.replace("+", ""), interval.replace("+", "")

    def _grid(self, heading: str, leaks: Mapping[Any, Leak]) -> Grid:
        stake, column = self._judge.game.stake, self._judge.metric.column
        figures = ("cost", "frequency", "loss")
        cells = [column([each.figures[name] for each in leaks.values()]) for name in figures]
        header = heading, f"{stake} a match", "times a match", f"{stake} each time"
        return Grid(header, list(zip(leaks, *cells, strict=True)), "lr")

    def _blocks(self) -> Iterator[Block]:
        judge, sizes = self._judge, self._sizes
        yield Heading(f"{judge.game}: leaks of {self._player.name} against {judge.opponents.name}")
        yield self.verdict
        if self._leaks:
            yield self._grid("leak", dict(enumerate(self._leaks, 1)))
        for number, leak in enumerate(self._leaks, 1):
            lines = [f"{number}. {leak.title}."]
            if example := leak.example:
                lines += [f"For example, {example.played} where {example.better} is better:"]
                lines += wrapped(example.command)
            yield Lines(lines)
        if self._by_kind:
            yield Heading("All decisions of each kind")
            yield self._grid("kind", {each.kind: each for each in self._by_kind})
        yield (
            f"{counted(sizes['positions'], 'position')} of each kind, in "
            f"{counted(sizes['worlds'], 'world')}, gave {counted(sizes['suspects'], 'suspect')}. "
            f"Each was measured on as many fresh ones, and {len(self._leaks)} held, with intervals "
            f"that hold all together. {judge.describe()}"
        )
