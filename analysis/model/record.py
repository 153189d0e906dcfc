"""A match, move by move, as plain data that has been checked against the rules."""

from dataclasses import dataclass
from typing import Any, Self

from analysis.model.rules import Rules

RECORD_FORMAT = 2
"""The newest. It adds a `sheet`, and a `position` at which the first deal begins."""
SCORE_KEYS = ("sheet", "before")
"""The score before a record's first deal."""


@dataclass(frozen=True)
class Record:
    rules: Rules
    data: dict[str, Any]
    """As its JSON has it."""

    @classmethod
    def of(cls, rules: Rules, told: dict[str, Any]) -> Self:
        """In the oldest format that can hold it, so that earlier releases read what they can."""
        is_new = "sheet" in told or "position" in told[f"{rules.game.deal}s"][0]
        head = {"format": RECORD_FORMAT if is_new else 1, "game": rules.game.name}
        return cls(rules, head | {"rules": rules.to_dict()} | told)

    @property
    def players(self) -> list[str]:
        return list(self.data["players"])

    @property
    def deals(self) -> list[dict[str, Any]]:
        return self.data[f"{self.rules.game.deal}s"]

    @property
    def scored(self) -> bool:
        """Whether the score is known, rather than taken to be empty."""
        return len(self.deals) > 1 or not self.data.keys().isdisjoint({*SCORE_KEYS, "seed"})
