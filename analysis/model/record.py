"""A match, move by move, as plain data that has been checked against the rules."""

from dataclasses import dataclass
from typing import Any

from analysis.model.rules import Rules


@dataclass(frozen=True)
class Record:
    rules: Rules
    data: dict[str, Any]
    """As its JSON has it."""

    @property
    def players(self) -> list[str]:
        return list(self.data["players"])

    @property
    def deals(self) -> list[dict[str, Any]]:
        return self.data[f"{self.rules.game.deal}s"]

    @property
    def scored(self) -> bool:
        """Whether the score is known, rather than taken to be empty."""
        return len(self.deals) > 1 or not self.data.keys().isdisjoint({"before", "seed"})
