"""What `luck` needs of a game: a record's deals and draws, and what each was worth."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from typing import ClassVar, NamedTuple

from analysis.advice.luck_judges import judges_by_deal
from analysis.advice.opponents import Mix
from analysis.advice.recorded_decisions import Decision, decisions_at
from analysis.model.game import Side
from analysis.model.record import Record
from analysis.model.strategy import Strategy
from analysis.reading.records.recorded_positions import referee_of
from analysis.running.seating import Seating
from simcore.records import Array, alone


class Chance(NamedTuple):
    """A deal, or with a move a draw from the stock."""

    deal: int
    move: int | None
    card: str
    """The one drawn, or turned up."""
    held: dict[int, str]
    """By the seats that got cards: those dealt, or those held before the draw."""


class Start(NamedTuple):
    table: Array
    """With the score and the dealer."""
    judges: Mix


class CardLuck(ABC):
    """Those of one record that can be counted without bias."""

    WORLDS: ClassVar[int]
    """By default."""
    UNIT: ClassVar[str]
    DECIMALS: ClassVar[int]
    WEIGHTS: ClassVar[Sequence[float]] = 1, 1, 1
    """How much each kind of decision counts in choosing a seat's judges."""
    TURNED: ClassVar[str]
    """The table's word for the card that a deal turns up."""

    def __init__(self, record: Record, judge: Strategy | None = None) -> None:
        """A judge who is named plays every seat."""
        self.record, game = record, record.rules.game
        referee = referee_of(record)
        tables, made = list[Array](), list[Decision]()
        for place, stop in referee.stops():
            tables += [alone(referee.table)] * (place == len(tables))
            made += decisions_at(referee.stepper, stop, place) if stop.known and not judge else ()
        self.is_over: bool = referee.stepper.match_is_over
        if not self.is_over and "points" in record.deals[-1]:
            tables.append(alone(referee.table))
        judges = judges_by_deal(record.rules, made, len(tables), self.WEIGHTS)
        named = judge and repeat(Mix([Seating(record.rules, (judge,) * game.seats)]))
        self.starts = list(map(Start, tables, named or judges))
        """Of each deal, and of the next if the record stops short between two."""
        self.counted: list[Chance] = []
        self.left_out = Counter[tuple[str, str]]()
        """How many of each thing, and why."""
        earlier = int(self.starts[0].table["number"][0])
        self.left_out[game.deal, "played before the record begins"] = earlier
        self.left_out[game.deal, "begun at a position"] = int("position" in record.deals[0])

    @property
    @abstractmethod
    def result(self) -> Sequence[float]:
        """By seat, the stake of a match that is over."""

    @abstractmethod
    def weigh(self, seed: int, first: int, count: int) -> Array:
        """By world, chance and seat: the stake with the real cards, less that with others.

        After the chances comes the stake itself, as played on from the last deal or draw.
        Safe to call from several threads at once.
        """


LUCK = Side[type[CardLuck]]("measure of luck")
