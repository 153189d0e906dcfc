"""From a file, a text, a dict or a replay to a checked record."""

import os
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any, TypeAlias

from analysis.errors import InputError, blaming, quoted
from analysis.model.game import Game
from analysis.model.record import Record
from analysis.output.files import PathLike
from analysis.output.result import Result
from analysis.reading.records.head import HEAD_KEYS, read_head, require_format, require_game
from analysis.reading.records.record_field import Field
from analysis.reading.records.referee import REFEREE
from analysis.reading.records.source import is_the_text, read_json, require_plain, text_of
from analysis.reading.rules import RulesLike

RecordLike: TypeAlias = Result | PathLike | Mapping[str, Any]
"""A file in either form, the text of one, or what `replay` or its `to_dict` gives."""


def _checked(game: Game, given: str | Mapping[str, Any], asked: RulesLike) -> Record:
    kind = game[REFEREE]
    if isinstance(given, str) and not given.lstrip().startswith(("{", "[")):
        record = kind.TEXT(game).read(given)
    else:
        record = Field(read_json(given) if isinstance(given, str) else given)
    require_plain(record.value)
    require_format(record["format"])
    require_game(game, record["game"])
    record.require_keys(("format", f"{game.deal}s"), (*HEAD_KEYS, *kind.SCORE, *kind.DERIVED))
    rules, head = read_head(game, record, asked)
    return Record.of(rules, head | kind(rules, record, head["players"]).through().body)


def read_record(
    game: Game, source: RecordLike, rules: RulesLike = None, encoding: str | None = None
) -> Record:
    """Checked move by move. `rules` serve one that names none."""
    if isinstance(source, Result) and "format" in (data := source.to_dict()):
        source = data
    if isinstance(source, Mapping):
        return _checked(game, source, rules)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a record is a file, a dict or a replay, not {type(source).__name__}")
    text = text_of(source, encoding)
    with nullcontext() if is_the_text(source) else blaming(quoted(source)):
        return _checked(game, text, rules)
