"""What every simulated result states about itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from analysis.blocks import counted
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.start import STARTS, Start
from analysis.model.strategy import Strategy


@dataclass(frozen=True)
class Setup:
    rules: Rules
    strategies: Sequence[Strategy]
    seed: int
    start: Start | None = None

    @property
    def game(self) -> Game:
        return self.rules.game

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "rules": self.rules.to_dict(),
            "strategies": [strategy.to_dict() for strategy in self.strategies],
            "seed": self.seed,
            **({"start": self.start.to_dict()} if self.start else {}),
        }

    def stored_start(self) -> dict[str, Any]:
        """For a kept run's options."""
        return {"start": self.start.stored()} if self.start else {}

    def resumed(self, options: Mapping[str, Any]) -> Self:
        """With the start that a kept run's options have."""
        if "start" not in options:
            return self
        return replace(self, start=self.game[STARTS].restored(self.rules, options["start"]))

    def describe_start(self) -> str:
        return f" {self.start.describe()}" if self.start else ""

    def size_dict(self, counts: Mapping[str, int]) -> dict[str, int]:
        """A tally's counts, in the game's own words."""
        sizes = {"matches": counts["matches"], f"{self.game.deal}s": counts["deals"]}
        return sizes | _oddities(counts)

    def describe_briefly(self, counts: Mapping[str, int]) -> str:
        size = counted(counts["matches"], "match") + " from a given start" * bool(self.start)
        return f"{size}, {self.rules.name} rules, seed {self.seed}."

    def describe(self, counts: Mapping[str, int]) -> str:
        size = f"{counted(counts['matches'], 'match')} ({counted(counts['deals'], self.game.deal)})"
        odd = [f"{name.replace('_', ' ')}: {n:,}" for name, n in _oddities(counts).items() if n]
        apart = f" {'; '.join(odd).capitalize()}." if odd else ""
        return f"{size}, {self.rules.name} rules, seed {self.seed}.{apart}"


def _oddities(counts: Mapping[str, int]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if name not in ("matches", "deals")}
