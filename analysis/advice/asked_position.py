"""The position that `advise` or `decide` is asked about: typed, or a move in a record."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, cast

from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game
from analysis.model.position import Position
from analysis.reading.read_position import Cards, position_options
from analysis.reading.records.read_record import RecordLike, read_record
from analysis.reading.records.recorded_positions import position_at
from analysis.reading.records.source import ENDINGS
from analysis.reading.rules import RulesLike, read_rules
from analysis.running.compiling import compiling


def _read_move(game: Game, move: int | str | None) -> list[str | None]:
    """The deal, the move in it and the decision, as far as they are named."""
    parts = [] if move is None else [part.strip() for part in str(move).split(":")]
    decision = parts.pop() if parts and parts[-1].isalpha() else None
    if len(parts) > 2:
        raise InputError(f"write move as {game.deal.upper()}:MOVE, such as 0:7, not {quoted(move)}")
    return [None, None, *parts, decision][-3:]


def asked_position(
    game: Game,
    cards: Cards | None,
    record: RecordLike | None,
    move: int | str | None,
    rules: RulesLike,
    encoding: str | None,
    known: Mapping[str, Any],
) -> Position:
    if strange := known.keys() - position_options(game):
        raise unknown("option", min(strange), position_options(game))
    is_named = isinstance(cards, str | os.PathLike) and os.fspath(cards).lower().endswith(ENDINGS)
    if record is None and is_named:
        cards, record = None, cast(RecordLike, cards)
    if record is not None:
        given = ["cards"] * (cards is not None) + [key for key in known if known[key] is not None]
        if given:
            raise InputError(f"the record tells the whole position; leave out {given[0]}")
        place = _read_move(game, move)
        return compiling(lambda: position_at(read_record(game, record, rules, encoding), *place))
    if cards is None:
        raise InputError("give the cards of a hand, or a record")
    if move is not None:
        raise InputError("move names a move in a record; give the record too")
    checked = read_rules(game, rules)
    return compiling(lambda: game.read_position(checked, cards, encoding, **known))
