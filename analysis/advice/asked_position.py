"""The position that `advise` or `decide` is asked about: typed, or a move in a record."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game
from analysis.model.position import Move, Position
from analysis.model.record import Record
from analysis.reading.read_position import TYPED_POSITIONS, Cards, position_options
from analysis.reading.records.read_record import RecordLike, read_record
from analysis.reading.records.recorded_positions import decision_at
from analysis.reading.records.source import ENDINGS
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import MAX_SIZE, whole_number
from analysis.running.compiling import compiling

_SUITS = str.maketrans("♣♦♥♠", "CDHS")


class Asked(NamedTuple):
    position: Position
    record: Record | None = None
    deal: int = 0
    """Its place in the record."""
    played: Move | None = None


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
        position, played = decision_at(match, deal, number, decision)
        place = -1 if deal is None else whole_number("", deal, 0, MAX_SIZE)
        return Asked(position, match, place, played)
    if cards is None:
        raise InputError("give the cards of a hand, or a record")
    if move is not None:
        raise InputError("move names a move in a record; give the record too")
    return Asked(game[TYPED_POSITIONS](read_rules(game, rules), cards, encoding, **known))


def read_legal_move(position: Position, given: object) -> Move:
    """From its words as advice has them, of which the cards alone may do."""

    def words(text: object) -> set[str]:
        return {*re.findall(r"\w+", str(text).translate(_SUITS).upper().replace("10", "T"))}

    moves = {position.label(move): move for equals in position.choices.values() for move in equals}
    fitting = sorted((len(words(each)), each) for each in moves if words(given) <= words(each))
    if not fitting or [size for size, _ in fitting].count(fitting[0][0]) > 1:
        raise InputError(
            f"instead_of must name one legal move, as {quoted(next(iter(moves)))} does; "
            f"{quoted(given)} names {'several' if fitting else 'none'}"
        )
    return moves[fitting[0][1]]


def asked_in_match(game: Game, *given: Any) -> Asked:
    return compiling(lambda: read_asked(game, *given))
