"""A match's record, and what each seat knew at each of its decisions."""

import copy
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from analysis.display import Block, Heading, Verbatim
from analysis.errors import InputError, quoted, unknown
from analysis.playing.seating import Played
from analysis.positions.knowledge import Knowledge, Moment
from analysis.records import source as sources
from analysis.records.part import Part
from analysis.records.reading import Reading, Stop
from analysis.records.script import Script
from analysis.records.writing import as_json, as_script
from analysis.result import Result
from analysis.rules import Rules
from analysis.sheets.cells import cell_text
from analysis.sheets.players import Players
from analysis.sizes import MAX_SIZE, Size, whole_number

JSON, TEXT = ".json", ".txt"


@dataclass(frozen=True, repr=False)
class MatchRecord(Result):
    """A match, move by move. `to_dict()` is its record, and `frame` has a row for each move."""

    _has_cards = True
    _SCRIPT: ClassVar[type[Script]]
    _READING: ClassVar[type[Reading]]
    _HALVES: ClassVar[Mapping[str, int]] = {}
    """The decisions that share the number of one move."""

    _rules: Rules
    _record: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return copy.deepcopy(self._record)

    def _opening(self) -> Iterator[Block]:
        record, title = self._record, str(self._rules._game)
        played = record.keys() >= {"seed", "match"}
        origin = f"match {record['match']} of seed {record['seed']}" if played else "a record"
        yield Heading(f"{title}: {origin}")
        seats = "; ".join(f"seat {seat}: {name}" for seat, name in enumerate(record["players"]))
        yield Verbatim(f"Rules: {self._rules.name}; {seats}.")

    @property
    def _players(self) -> list[str]:
        return list(self._record["players"])

    @property
    def _deals(self) -> list[dict[str, Any]]:
        return self._record[f"{self._rules._game.deal}s"]

    def _seat(self, player: str | int) -> int:
        """By its player's name, or its number."""
        name, seats = cell_text(player), range(len(self._players))
        found = Players(self._players).find(name) if isinstance(player, str) else None
        if found is not None:
            return found
        if (number := name.lower().removeprefix("seat ")) in map(str, seats):
            return int(number)
        if name in self._players:
            raise InputError(f"{quoted(name)} has several seats; give a seat's number, from 0")
        raise unknown("player", player, dict.fromkeys([*self._players, *map(str, seats)]))

    def _stops(self) -> Iterator[tuple[int, Stop]]:
        return self._READING(self._rules, Part(self._record), self._players).stops()

    def _known(self, stop: Stop) -> Knowledge:
        scored = len(self._deals) > 1 or not self._record.keys().isdisjoint({"before", "seed"})
        assumed = () if scored else ("There is no score, as the record gives none before this.",)
        view = stop.view.copy()
        return Knowledge(self._rules, view, stop.decision, stop.names, scored, stop.banked, assumed)

    def _moments(self) -> Iterator[Moment]:
        """Every decision of the seats whose cards are known."""
        for deal, stop in self._stops():
            if stop.known and stop.move is not None:
                yield Moment(deal, stop.number, self._known(stop), stop.move)

    def _place(self, deal: Size | None, move: Size | None) -> int:
        word, last = self._rules._game.deal, len(self._deals) - 1
        if deal is not None and move is None:
            raise InputError(f"name the move in that {word} too")
        if deal is None and move is not None and last:
            raise InputError(f"the record has {word}s 0 to {last}; name the {word} too")
        return last if deal is None else whole_number(f"the {word}", deal, 0, last)

    def _knowledge(
        self, deal: Size | None = None, move: Size | None = None, decision: str | None = None
    ) -> Knowledge:
        """At a move's last decision unless one is named; with no move, where the record stops."""
        place = self._place(deal, move)
        number = None if move is None else whole_number("the move", move, 0, MAX_SIZE)
        if decision is not None and decision not in self._HALVES:
            raise unknown("decision", decision, self._HALVES)
        found, highest = None, 0
        for at, stop in self._stops():
            if at > place:
                break
            highest = stop.number
            named = stop.pending if number is None else stop.number == number
            if at == place and named and (not decision or stop.decision == self._HALVES[decision]):
                found = stop.known, self._known(stop)
        where = f"{self._rules._game.deal} {place}"
        if found is None and number is None:
            raise InputError(
                f"the record does not break off at a {decision or 'decision'}; name a move"
            )
        if found is None:
            lacking = f"has no {decision or 'move'} to choose at move {number}"
            raise InputError(f"{where} {lacking}; its moves go from 0 to {highest}")
        known, knowledge = found
        if not known:
            name = quoted(self._players[knowledge.view["seat"]])
            raise InputError(f"in {where} that move falls to {name}, whose cards are not all given")
        return knowledge

    @staticmethod
    @abstractmethod
    def _describe(played: Played) -> dict[str, Any]:
        """The body of a simulated match's record."""

    def _written(self, ending: str) -> bytes:
        as_text = ending == TEXT
        text = (
            as_script(self._SCRIPT, self._rules, self._record) if as_text else as_json(self._record)
        )
        data = text.encode()
        if len(data) > sources.MAX_BYTES or (as_text and text.count("\n") > sources.MAX_LINES):
            raise InputError("the match is too long for a record that could be read back")
        return data
