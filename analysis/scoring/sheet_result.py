"""The result of `sheet`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from analysis.model.match import Match
from analysis.model.rules import Rules
from analysis.output.blocks import Block, Grid, Heading, Lines, counted
from analysis.output.result import Result
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import Layout, Table
from analysis.scoring.expectation import Expectation


class Scorer(ABC):
    """A game's side of `sheet`."""

    LAYOUT: ClassVar[Layout]
    AMOUNTS: ClassVar[str]
    """What the JSON calls the players' sums."""

    @abstractmethod
    def score(
        self, rules: Rules, table: Table, named: Sequence[str], layout: str | None, notes: list[str]
    ) -> tuple[Players, Sequence[Match]]: ...

    @abstractmethod
    def amount_text(self, amount: float) -> str: ...

    @abstractmethod
    def verdict(self, amounts: dict[str, Any], finished: bool) -> str:
        """Who pays whom, over all the matches."""

    def facts(self, amounts: dict[str, Any]) -> dict[str, Any]:
        """Further keys for the JSON."""
        return {}


def _shares(match: Match) -> dict[str, float]:
    return dict(zip(match.players, match.amounts, strict=True))


@dataclass(frozen=True, repr=False)
class Evening(Result):
    """One match or more, of which only the last may be unfinished."""

    _scorer: Scorer
    _rules: Rules
    _players: Sequence[str]
    _matches: Sequence[Match]
    _notes: Sequence[str]
    _expectation: Expectation | None

    def _amounts(self) -> dict[str, Any]:
        shares = [*map(_shares, self._matches)]
        return {player: sum(own.get(player, 0) for own in shares) for player in self._players}

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self._rules.game.name,
            "rules": self._rules.to_dict(),
            "players": list(self._players),
            "finished": self._matches[-1].finished,
            self._scorer.AMOUNTS: self._amounts(),
            "matches": [match.to_dict() for match in self._matches],
            "notes": list(self._notes),
            "expected": self._expectation and self._expectation.to_dict(),
            **self._scorer.facts(self._amounts()),
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"match": number, **row}
            for number, match in enumerate(self._matches, 1)
            for row in match.rows()
        ]

    def _summary(self) -> Iterator[Block]:
        yield Heading(f"The evening: {counted(len(self._matches), 'match')}")
        rows = [
            (f"{number}{'' if match.finished else ', so far'}", _shares(match))
            for number, match in enumerate(self._matches, 1)
        ] + [("all", self._amounts())]
        text = self._scorer.amount_text
        cells = [
            (label, *(text(own[name]) if name in own else "out" for name in self._players))
            for label, own in rows
        ]
        yield Grid(("match", *self._players), cells, "lr")
        yield self._scorer.verdict(self._amounts(), self._matches[-1].finished)

    def _blocks(self) -> Iterator[Block]:
        several = len(self._matches) > 1
        for number, match in enumerate(self._matches, 1):
            title = f"{self._rules.game}, {self._rules.name} rules"
            yield Heading(f"{title}: match {number}" if several else title)
            yield from match.blocks()
        if several:
            yield from self._summary()
        if self._expectation:
            yield from self._expectation.blocks()
        elif not self._matches[-1].finished:
            yield "For the expected result of the unfinished match, add --expect."
        if self._notes:
            yield Lines(self._notes)
