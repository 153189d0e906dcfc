"""What the results of `hand` share."""

from dataclasses import dataclass
from typing import Any

from analysis.model.rules import Rules
from analysis.output.result import Result


@dataclass(frozen=True, repr=False)
class HandResult(Result):
    """Its `frame` has a row for each card."""

    _has_cards = True

    _rules: Rules
    _facts: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {**self._facts, "rules": self._rules.to_dict()}
