"""What both games' `replay` share: a match's record, whether it is played again or read."""

import copy
import os
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias

from analysis.display import Block, Heading, Verbatim
from analysis.errors import InputError, quoted, unknown
from analysis.files import PathLike, drafting
from analysis.playing.compiling import compiling
from analysis.playing.seating import Played, Seating
from analysis.positions.knowledge import Knowledge, Moment
from analysis.records import source as sources
from analysis.records.head import HEAD_KEYS, RECORD_FORMAT, read_head, require_format, require_game
from analysis.records.part import Part
from analysis.records.reading import Reading, Stop
from analysis.records.script import Script
from analysis.records.writing import as_json, as_script
from analysis.result import Result
from analysis.rules import Rules, RulesLike, read_rules
from analysis.sheets.cells import cell_text
from analysis.sheets.players import Players
from analysis.sizes import MAX_SIZE, Size, read_seed, whole_number
from analysis.strategies.lookup import StrategyLike, read_players

RecordLike: TypeAlias = "MatchRecord | PathLike | Mapping[str, Any]"
"""A file in either form, the text of one, or what `replay` or its `to_dict` gives."""

_JSON, _TEXT = ".json", ".txt"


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

    @classmethod
    def _checked(cls, given: str | Mapping[str, Any], asked: RulesLike) -> Self:
        game = cls._SCRIPT.GAME
        if isinstance(given, str) and not given.lstrip().startswith(("{", "[")):
            record = cls._SCRIPT().read(given)
        else:
            record = Part(sources.read_json(given) if isinstance(given, str) else given)
        sources.require_plain(record.value)
        require_format(record["format"])
        require_game(game, record["game"])
        record.require_keys(("format", f"{game.deal}s"), (*HEAD_KEYS, *cls._READING.DERIVED))
        rules, head = read_head(game, record, asked)
        reading = cls._READING(rules, record, head["players"])
        compiling(lambda: sum(1 for _ in reading.stops()))
        return cls(rules, head | reading.body)

    @classmethod
    def _read(cls, source: RecordLike, rules: RulesLike) -> Self:
        if isinstance(source, cls) and rules is None:
            return source
        if isinstance(source, MatchRecord | Mapping):
            return cls._checked(
                source._record if isinstance(source, MatchRecord) else source, rules
            )
        if not isinstance(source, str | os.PathLike):
            raise InputError(f"a record is a file, a dict or a replay, not {type(source).__name__}")
        text = sources.text_of(source)
        try:
            return cls._checked(text, rules)
        except InputError as error:
            if sources.is_the_text(source):
                raise
            raise InputError(f"{quoted(source)}: {error}") from None

    @staticmethod
    @abstractmethod
    def _describe(played: Played) -> dict[str, Any]:
        """The body of a simulated match's record."""

    @classmethod
    def _played(
        cls, strategies: Sequence[StrategyLike], rules: RulesLike, seed: Size | None, match: Size
    ) -> Self:
        game = cls._SCRIPT.GAME
        seating = Seating(read_rules(game, rules), read_players(game, strategies))
        chosen, number = read_seed(seed), whole_number("match", match, 0, MAX_SIZE)
        record = {
            "format": RECORD_FORMAT,
            "game": game.name,
            "rules": seating.rules.to_dict(),
            "players": [player.name for player in seating.players],
            "strategies": [player.to_dict() for player in seating.players],
            "seed": chosen,
            "match": number,
            **compiling(lambda: cls._describe(seating.play_logged(chosen, number))),
        }
        return cls(seating.rules, record)

    def _written(self, ending: str) -> bytes:
        as_text = ending == _TEXT
        text = (
            as_script(self._SCRIPT, self._rules, self._record) if as_text else as_json(self._record)
        )
        data = text.encode()
        if len(data) > sources.MAX_BYTES or (as_text and text.count("\n") > sources.MAX_LINES):
            raise InputError("the match is too long for a record that could be read back")
        return data

    @classmethod
    def _replay(
        cls,
        *strategies: StrategyLike,
        seed: Size | None = None,
        match: Size | None = None,
        rules: RulesLike = None,
        record: "RecordLike | None" = None,
        out: PathLike | None = None,
        overwrite: bool = False,
    ) -> Self:
        """One match of a run, move by move. The cards depend only on the seed and the match.

        In place of strategies, a `record` is checked and shown. `out` is a .txt or .json file.
        """
        if record is not None and (strategies or seed is not None or match is not None):
            raise InputError("a record has its own moves; leave out strategies, seed and match")
        if record is None and len(strategies) == 1 and str(strategies[0]).endswith((_JSON, _TEXT)):
            raise InputError(f"to show a record, give it as --record {quoted(strategies[0])}")
        ending = "" if out is None else Path(out).suffix.lower()
        if out is not None and ending not in (_JSON, _TEXT):
            raise InputError(f"the name {quoted(out)} must end in {_TEXT} or {_JSON}")
        with ExitStack() as stack:
            draft = None if out is None else stack.enter_context(drafting(out, overwrite))
            if record is None:
                result = cls._played(strategies, rules, seed, 0 if match is None else match)
            else:
                result = cls._read(record, rules)
            if draft is not None:
                draft.write_bytes(result._written(ending))
        return result
