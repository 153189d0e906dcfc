"""`replay`: getting a match's record, by playing the match again or by reading it."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

from analysis.errors import InputError, quoted
from analysis.files import PathLike, drafting
from analysis.playing.compiling import compiling
from analysis.playing.seating import Seating
from analysis.records import source as sources
from analysis.records.head import HEAD_KEYS, RECORD_FORMAT, read_head, require_format, require_game
from analysis.records.part import Part
from analysis.records.record import JSON, TEXT, MatchRecord
from analysis.rules import RulesLike, read_rules
from analysis.sizes import MAX_SIZE, Size, read_seed, whole_number
from analysis.strategies.lookup import StrategyLike, read_players

RecordLike: TypeAlias = "MatchRecord | PathLike | Mapping[str, Any]"
"""A file in either form, the text of one, or what `replay` or its `to_dict` gives."""

Kind = TypeVar("Kind", bound=MatchRecord)


class Recorder(Generic[Kind]):
    """Makes one game's records."""

    def __init__(self, kind: type[Kind]) -> None:
        self._kind = kind

    def _checked(self, given: str | Mapping[str, Any], asked: RulesLike) -> Kind:
        game = self._kind._SCRIPT.GAME
        if isinstance(given, str) and not given.lstrip().startswith(("{", "[")):
            record = self._kind._SCRIPT().read(given)
        else:
            record = Part(sources.read_json(given) if isinstance(given, str) else given)
        sources.require_plain(record.value)
        require_format(record["format"])
        require_game(game, record["game"])
        record.require_keys(("format", f"{game.deal}s"), (*HEAD_KEYS, *self._kind._READING.DERIVED))
        rules, head = read_head(game, record, asked)
        reading = self._kind._READING(rules, record, head["players"])
        compiling(lambda: sum(1 for _ in reading.stops()))
        return self._kind(rules, head | reading.body)

    def read(self, source: RecordLike, rules: RulesLike = None) -> Kind:
        """A record, checked move by move. `rules` serve one that names none."""
        if isinstance(source, self._kind) and rules is None:
            return source
        if isinstance(source, MatchRecord | Mapping):
            return self._checked(
                source._record if isinstance(source, MatchRecord) else source, rules
            )
        if not isinstance(source, str | os.PathLike):
            raise InputError(f"a record is a file, a dict or a replay, not {type(source).__name__}")
        text = sources.text_of(source)
        try:
            return self._checked(text, rules)
        except InputError as error:
            if sources.is_the_text(source):
                raise
            raise InputError(f"{quoted(source)}: {error}") from None

    def _played(
        self, strategies: Sequence[StrategyLike], rules: RulesLike, seed: Size | None, match: Size
    ) -> Kind:
        game = self._kind._SCRIPT.GAME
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
            **compiling(lambda: self._kind._describe(seating.play_logged(chosen, number))),
        }
        return self._kind(seating.rules, record)

    def replay(
        self,
        *strategies: StrategyLike,
        seed: Size | None = None,
        match: Size | None = None,
        rules: RulesLike = None,
        record: "RecordLike | None" = None,
        out: PathLike | None = None,
        overwrite: bool = False,
    ) -> Kind:
        """One match of a run, move by move. The cards depend only on the seed and the match.

        In place of strategies, a `record` is checked and shown. `out` is a .txt or .json file.
        """
        if record is not None and (strategies or seed is not None or match is not None):
            raise InputError("a record has its own moves; leave out strategies, seed and match")
        if record is None and len(strategies) == 1 and str(strategies[0]).endswith((JSON, TEXT)):
            raise InputError(f"to show a record, give it as --record {quoted(strategies[0])}")
        ending = "" if out is None else Path(out).suffix.lower()
        if out is not None and ending not in (JSON, TEXT):
            raise InputError(f"the name {quoted(out)} must end in {TEXT} or {JSON}")
        with ExitStack() as stack:
            draft = None if out is None else stack.enter_context(drafting(out, overwrite))
            if record is None:
                result = self._played(strategies, rules, seed, 0 if match is None else match)
            else:
                result = self.read(record, rules)
            if draft is not None:
                draft.write_bytes(result._written(ending))
        return result
