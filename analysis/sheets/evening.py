"""What both games' scored sheets have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from analysis.display import Block, Grid, Heading, Lines, counted
from analysis.result import Result
from analysis.rules import Rules
from analysis.sheets.expectation import Expectation


class Match(Protocol):
    @property
    def finished(self) -> bool: ...

    @property
    def amounts(self) -> Sequence[float]:
        """By seat, what the match adds to the evening."""

    def to_dict(self) -> dict[str, Any]: ...

    def rows(self) -> list[dict[str, Any]]: ...

    def blocks(self) -> Iterator[Block]: ...


Scored = TypeVar("Scored", bound=Match)


@dataclass(frozen=True, repr=False)
class Evening(Result, Generic[Scored]):
    """One match or more, of which only the last may be unfinished."""

    _rules: Rules
    _players: Sequence[str]
    _matches: Sequence[Scored]
    _notes: Sequence[str]
    _expectation: Expectation | None

    @abstractmethod
    def _amount_name(self) -> str: ...

    @abstractmethod
    def _amount_text(self, amount: float) -> str: ...

    @abstractmethod
    def _verdict(self) -> Block:
        """Who pays whom, over all the matches."""

    def _amounts(self) -> dict[str, Any]:
        return {
            player: sum(match.amounts[seat] for match in self._matches)
            for seat, player in enumerate(self._players)
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self._rules._game.name,
            "rules": self._rules.to_dict(),
            "players": list(self._players),
            "finished": self._matches[-1].finished,
            self._amount_name(): self._amounts(),
            "matches": [match.to_dict() for match in self._matches],
            "notes": list(self._notes),
            "expected": self._expectation and self._expectation.to_dict(),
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
            (f"{number}{'' if match.finished else ', so far'}", match.amounts)
            for number, match in enumerate(self._matches, 1)
        ] + [("all", list(self._amounts().values()))]
        cells = [(label, *map(self._amount_text, amounts)) for label, amounts in rows]
        yield Grid(("match", *self._players), cells, "lr")
        yield self._verdict()

    def _blocks(self) -> Iterator[Block]:
        several = len(self._matches) > 1
        for number, match in enumerate(self._matches, 1):
            title = f"{self._rules._game}, {self._rules.name} rules"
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
