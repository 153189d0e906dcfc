"""The position that `advise` or `decide` is asked about: typed, or a move in a record."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game
from analysis.model.position import Position
from analysis.model.record import Record
from analysis.reading.read_position import TYPED_POSITIONS, Cards, position_options
from analysis.reading.records.read_record import RecordLike, read_record
from analysis.reading.records.recorded_positions import position_at
from analysis.reading.records.source import ENDINGS
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import MAX_SIZE, whole_number
from analysis.running.compiling import compiling


class Asked(NamedTuple):
    position: Position
    record: Record | None = None
    deal: int = 0
    """Its place in the record."""


def _read_move(game: Game, move: int | str | None) -> list[str | None]:
    """The deal, the move in it and the decision, as far as they are named."""
    parts = [] if move is None else [part.strip() for part in str(move).split(":")]
    decision = parts.pop() if parts and parts[-1].isalpha() else None
    if len(parts) > 2:
        raise InputError(f"write move as {game.deal.upper()}:MOVE, such as 0:7, not {quoted(move)}")
    return [None, None, *parts, decision][-3:]


def is_typed(cards: Cards | None, record: RecordLike | None) -> bool:
    """A record's file may be named in place of the cards."""
    is_named = isinstance(cards, (str, os.PathLike)) and os.fspath(cards).lower().endswith(ENDINGS)
    return record is None and not is_named


def read_asked(
    game: Game,
    cards: Cards | None,
    record: RecordLike | None,
    move: int | str | None,
    rules: RulesLike,
    encoding: str | None,
    known: Mapping[str, Any],
) -> Asked:
    if strange := known.keys() - position_options(game):
        raise unknown("option", min(strange), position_options(game))
    if record is None and not is_typed(cards, record):
        cards, record = None, cast(RecordLike, cards)
    if record is not None:
        given = ["cards"] * (cards is not None) + [key for key in known if known[key] is not None]
        if given:
            raise InputError(f"the record tells the whole position; leave out {given[0]}")
        deal, number, decision = _read_move(game, move)
        match = read_record(game, record, rules, encoding)
        position = position_at(match, deal, number, decision)
        return Asked(position, match, -1 if deal is None else whole_number("", deal, 0, MAX_SIZE))
    if cards is None:
        raise InputError("give the cards of a hand, or a record")
    if move is not None:
        raise InputError("move names a move in a record; give the record too")
    return Asked(game[TYPED_POSITIONS](read_rules(game, rules), cards, encoding, **known))


def asked_in_match(game: Game, *given: Any) -> Asked:
    return compiling(lambda: read_asked(game, *given))
