"""The result of `replay`."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from analysis.blocks import Block, Heading, Verbatim, with_cards, with_symbols
from analysis.model.game import Side
from analysis.model.rules import Rules
from analysis.output.first_person import says
from analysis.output.result import Result
from analysis.running.seating import Played


@dataclass(frozen=True, repr=False)
class Replay(Result):
    """A match, move by move. `to_dict()` is its record, and `frame` has a row for each move."""

    _has_cards = True

    _rules: Rules
    _record: dict[str, Any]
    _with_symbols: bool = False

    def to_dict(self) -> dict[str, Any]:
        return copy.deepcopy(self._record)

    def _drawn_blocks(self, on_a_page: bool = False) -> list[Block]:
        return list(map(with_cards, replace(self, _with_symbols=True)._blocks()))

    @property
    def _names(self) -> list[Verbatim]:
        """By seat, which is added only where the name alone does not tell."""
        names = self._record["players"]
        return [
            Verbatim(name if names.count(name) == 1 else f"{name} (seat {seat})")
            for seat, name in enumerate(names)
        ]

    def _about(self, seat: int, rest: str, lead: str = "") -> Verbatim:
        """A line with a player's name in it, which stays text even if it looks like a card."""
        name: str = self._names[seat]
        if name == f"seat {seat}" and not lead:
            name = name.capitalize()
        return Verbatim(lead + says(name, with_symbols(rest) if self._with_symbols else rest))

    def _holdings(self, hands: list[list[str]]) -> list[str]:
        return [self._about(seat, f": {' '.join(cards)}") for seat, cards in enumerate(hands)]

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


class Replaying(NamedTuple):
    describe: Callable[[Played], dict[str, Any]]
    """The body of a simulated match's record."""
    result: type[Replay]


REPLAY = Side[Replaying]("replay")
