"""The result of `sheet`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.blocks import Block, Grid, Heading, Lines, counted
from analysis.model.game import Side
from analysis.model.match import Match
from analysis.model.rules import Rules
from analysis.output.result import Result
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import Layout, ScoreTable
from analysis.scoring.expectation import Expectation


class Scorer(NamedTuple):
    """A game's side of `sheet`."""

    layout: Layout
    players: Callable[[ScoreTable, Sequence[str]], Players]
    matches: Callable[[Rules, ScoreTable, Players, str | None, list[str]], Sequence[Match]]
    amounts: str
    """What the JSON calls the players' sums."""
    amount_text: Callable[[float], str]
    verdict: Callable[[dict[str, Any], bool], str]
    """Who pays whom, given the amounts and whether the last match is finished."""
    facts: Callable[[dict[str, Any]], dict[str, Any]] = lambda amounts: {}
    """Further keys for the JSON."""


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
            self._scorer.amounts: self._amounts(),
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


SHEETS = Side[Scorer]("score sheets")
