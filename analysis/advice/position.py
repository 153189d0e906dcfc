"""`position`: a start for matches, read as `advise` reads it, but with any part left open."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

from analysis.advice.asked_position import asked_in_match, is_typed
from analysis.blocks import Heading, Lines
from analysis.errors import InputError, unknown
from analysis.model.game import Game
from analysis.model.position import Position
from analysis.model.rules import Rules
from analysis.model.start import STARTS, Start
from analysis.output.text import as_text
from analysis.reading.cards import read_cards
from analysis.reading.read_position import Cards, flag, position_options
from analysis.reading.records.read_record import RecordLike
from analysis.reading.rules import RulesLike, read_rules
from analysis.running.compiling import compiling

_BESIDE_THE_POSITION = ("cards", "record", "move", "rules", "encoding")


def in_words(position: Position) -> str:
    first = next(position.blocks())
    lines = first.lines if isinstance(first, Lines) else [str(first)]
    return " ".join(line.removesuffix(".") + "." for line in lines)


class TypedStart(Start):
    OF_THE_DEAL: ClassVar[frozenset[str]]
    """The options that tell of a deal before its first move."""
    FEWEST_IN_PLAY: ClassVar[int]
    """The cards of the smallest hand."""

    @classmethod
    @abstractmethod
    def dealt(
        cls, rules: Rules, cards: list[str], encoding: str | None, **known: Any
    ) -> Self | None:
        """From those options, or None if `advise` would read a position in them."""

    @classmethod
    @abstractmethod
    def at(cls, position: Any) -> Self:
        """With the seat that is to move as seat 0."""

    @classmethod
    def read(cls, game: Game, asked: Mapping[str, Any]) -> Self:
        asked = {name: value for name, value in asked.items() if value is not None}
        known = {name: asked[name] for name in asked if name not in _BESIDE_THE_POSITION}
        cards, record, move, rules, encoding = map(asked.get, _BESIDE_THE_POSITION)
        if strange := known.keys() - position_options(game):
            raise unknown("option", min(strange), position_options(game))
        if move is None and is_typed(cards, record):
            cards = [] if cards is None else read_cards(cards, suit_order=known.get("suit_order"))
            asked |= {"cards": " ".join(cards)} if cards else {}
            in_play, checked = known.keys() - cls.OF_THE_DEAL, read_rules(game, rules)
            if in_play and len(cards) < cls.FEWEST_IN_PLAY:
                raise InputError(f"{flag(min(in_play))} tells of play, so give the whole hand")
            told = {name: known[name] for name in known if name != "suit_order"}
            if not in_play and (
                start := compiling(lambda: cls.dealt(checked, cards, encoding, **told))
            ):
                return replace(start, asked=asked)
        position = asked_in_match(game, cards, record, move, rules, encoding, known).position
        if not isinstance(cards, list):  # a record has its own rules
            asked |= {"rules": position.rules}
        return replace(compiling(lambda: cls.at(position)), asked=asked)

    def __repr__(self) -> str:
        title = Heading(f"{self.rules.game}: a start under {self.rules.name} rules")
        return as_text([title, self.about, *self.position.assumptions()])


def position(
    game: Game,
    /,
    cards: Cards | None = None,
    *,
    record: RecordLike | None = None,
    move: int | str | None = None,
    rules: RulesLike = None,
    encoding: str | None = None,
    **known: Any,
) -> Start:
    """A `start` for `simulate`, `compare`, `sweep` and `decisions`, given as for `advise`.

    The cards may be a whole hand, some that a dealt hand holds, or none. The rest is drawn.
    """
    given = dict(zip(_BESIDE_THE_POSITION, (cards, record, move, rules, encoding), strict=True))
    return game[STARTS].read(game, given | known)
