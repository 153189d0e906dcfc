"""The result of `replay`."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analysis.model.rules import Rules
from analysis.output.blocks import Block, Heading, Verbatim
from analysis.output.result import Result


@dataclass(frozen=True, repr=False)
class Replay(Result):
    """A match, move by move. `to_dict()` is its record, and `frame` has a row for each move."""

    _has_cards = True

    _rules: Rules
    _record: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return copy.deepcopy(self._record)

    def _opening(self) -> Iterator[Block]:
        record, title = self._record, str(self._rules.game)
        played = record.keys() >= {"seed", "match"}
        origin = f"match {record['match']} of seed {record['seed']}" if played else "a record"
        yield Heading(f"{title}: {origin}")
        seats = "; ".join(f"seat {seat}: {name}" for seat, name in enumerate(record["players"]))
        yield Verbatim(f"Rules: {self._rules.name}; {seats}.")

    @property
    def _deals(self) -> list[dict[str, Any]]:
        return self._record[f"{self._rules.game.deal}s"]
