"""The result of `leaks`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.advice.better_habits import Habit
from analysis.advice.habit_file import NAME, file_text
from analysis.advice.habit_trials import Proof
from analysis.advice.judge import Judge
from analysis.blocks import Block, Grid, Heading, Lines, Unbroken, counted
from analysis.model.estimate import Estimate
from analysis.model.strategy import Strategy
from analysis.output.result import Result
from analysis.output.shell import wrapped
from analysis.running.report_option import Command

_FIGURES = ("cost", "frequency", "loss")


class Example(NamedTuple):
    played: str
    better: str
    advised: str
    """The same with its equals, as `advise` says it."""
    position: Mapping[str, str]
    """The arguments of `advise`."""
    command: str


class Loss(NamedTuple):
    """Against the best move, in some decisions."""

    kind: str
    cost: Estimate
    frequency: Estimate
    loss: Estimate

    @property
    def figures(self) -> dict[str, Estimate]:
        return dict(zip(_FIGURES, self[1:], strict=True))

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind} | {name: each.to_dict() for name, each in self.figures.items()}


@dataclass(frozen=True)
class Leak:
    habit: Habit
    gain: Estimate
    lost: Loss | None = None
    example: Example | None = None

    def _named(self) -> dict[str, Any]:
        habit = self.habit
        kind = self.lost.kind if self.lost else habit.decision.kinds[0]
        words = {"situation": habit.situation, "habit": habit.remedy.words}
        return {"kind": kind, **words, "where": habit.where}

    def to_dict(self) -> dict[str, Any]:
        lost = self.lost.to_dict() if self.lost else dict.fromkeys(_FIGURES)
        example = self.example and self.example._asdict()
        return self._named() | {"gain": self.gain.to_dict(), **lost, "example": example}

    def row(self) -> dict[str, Any]:
        figures = {"gain": self.gain, **(self.lost.figures if self.lost else {})}
        flat = {key: at for name, of in figures.items() for key, at in of.flat(name).items()}
        return self._named() | flat | {"example": self.example and self.example.command}


@dataclass(frozen=True, repr=False)
class Leaks(Result):
    strategy: Strategy
    """With the better habits."""
    _player: Strategy
    _judge: Judge
    _sizes: Mapping[str, int]
    _found: Sequence[Leak]
    """In the order in which the habits are asked."""
    _proof: Proof
    _by_kind: Sequence[Loss]
    _file: str | None

    @property
    def seed(self) -> int:
        return self._judge.seed

    @property
    def _leaks(self) -> list[Leak]:
        return sorted(self._found, key=lambda each: -each.gain.mean)

    def _a_match(self, estimate: Estimate) -> str:
        mean, interval = (each.replace("+", "") for each in self._judge.metric.write(estimate))
        return f"{mean} {self._judge.game.stake} a match ({interval})"

    def _told(self, leak: Leak) -> str:
        return f"{leak.habit.words}. That gains {self._a_match(leak.gain)}."

    def _together(self) -> str:
        proof, count, strongest = self._proof, len(self._found), self._judge.game.strongest
        if not count:
            return f"No better habit for {self._player.name} is clear."
        gain = f"{self._player.name} gains {self._a_match(proof.together)}"
        ahead = f" In its place, {strongest} gains {self._a_match(proof.behind)}."
        return f"With {counted(count, 'better habit')}, {gain}." + ahead * (proof.behind.low > 0)

    @property
    def verdict(self) -> str:
        if not self._found:
            return f"{self._together()} More positions may find small ones."
        return f"{self._told(self._leaks[0])} {self._together()}"

    def to_dict(self) -> dict[str, Any]:
        proof = self._proof
        gains = {"gain": proof.together, "behind_master": proof.behind}
        return {
            **self._judge.to_dict(),
            "player": self._player.to_dict(),
            **self._sizes,
            "matches": proof.matches,
            "situations": [each.to_dict() for each in self._leaks],
            **{name: each.to_dict() if self._found else None for name, each in gains.items()},
            "kinds": [each.to_dict() for each in self._by_kind],
            "file": self._file,
            "verdict": self.verdict,
        }

    @property
    def frame(self) -> Any:
        """It has its columns even with no leak to show."""
        figures = [name + end for name in ("gain", *_FIGURES) for end in ("", "_low", "_high")]
        columns = ["kind", "situation", "habit", *figures, "where", "example"]
        return super().frame.reindex(columns=columns)

    def _rows(self) -> list[dict[str, Any]]:
        return [each.row() for each in self._leaks]

    def _file_text(self, base: str) -> str:
        judge, leaks = self._judge, self._leaks
        setting = (
            f"That is against {judge.opponents.name}; {judge.rules.name} rules, seed {self.seed}."
        )
        order = (
            f"The strategy is `{NAME}`. At each decision, the first habit that applies is played."
        )
        remarks = {
            place: f"{leaks.index(each) + 1}. {self._told(each)}"
            for place, each in enumerate(self._found)
        }
        habits = [each.habit for each in self._found]
        return file_text(
            judge.game, habits, base, [f"{self._together()} {setting}", order], remarks
        )

    def _grid(self, heading: str, losses: Mapping[Any, Loss]) -> Grid:
        stake, column = self._judge.game.stake, self._judge.metric.column
        cells = [column([each.figures[name] for each in losses.values()]) for name in _FIGURES]
        header = heading, f"{stake} a match", "times a match", f"{stake} each time"
        return Grid(header, list(zip(losses, *cells, strict=True)), "lr")

    def _saved(self) -> Iterator[Block]:
        judge = self._judge
        if self._file is None:
            yield from ["--out better.py writes the habits as a strategy."] * bool(self._found)
            return
        players = [("first", f"{self._file}:{NAME}"), ("second", self._player)]
        options = {"against": [*dict.fromkeys(judge.opponents.named)], "rules": judge.rules}
        command = Command(judge.game.name, "compare", players, options).text
        yield Lines(["The habits are saved as a strategy. To try it:", Unbroken(command)])

    def _blocks(self) -> Iterator[Block]:
        judge, sizes = self._judge, self._sizes
        yield Heading(f"{judge.game}: leaks of {self._player.name} against {judge.opponents.name}")
        yield self._together() if self._found else self.verdict
        for number, leak in enumerate(self._leaks, 1):
            lines = [f"{number}. {self._told(leak)}"]
            if example := leak.example:
                lines += [f"For example, it would {example.played}; best is to {example.advised}:"]
                lines += wrapped(example.command)
            yield Lines(lines)
        yield from self._saved()
        lost = {number: each.lost for number, each in enumerate(self._leaks, 1) if each.lost}
        tables: dict[str, Mapping[Any, Loss]] = {
            "leak": lost,
            "kind": {each.kind: each for each in self._by_kind},
        }
        yield from [Heading("What it loses against the best move")] * any(tables.values())
        yield from (self._grid(heading, losses) for heading, losses in tables.items() if losses)
        proved = (
            f"Each gain is from {self._proof.matches:,} matches that had no part in finding the "
            "habit, on top of the habits found before it. "
        )
        yield (
            f"{proved * bool(self._found)}Losses are from {sizes['positions']:,} positions of each "
            f"kind, in {counted(sizes['worlds'], 'world')}. {judge.describe()}"
        )
