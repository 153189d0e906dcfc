"""What `luck` needs of a game: a record's deals and draws, and what each was worth."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from analysis.advice.luck_judges import Judges
from analysis.model.game import Side
from analysis.model.record import Record
from analysis.model.strategy import Strategy
from analysis.reading.records.record_field import Field
from analysis.reading.records.referee import REFEREE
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
    judges: Seating
    """Chosen on earlier deals alone, since a judge that knew what follows would be biased."""


class CardLuck(ABC):
    """Those of one record that can be counted without bias."""

    WORLDS: ClassVar[int]
    """By default."""
    UNIT: ClassVar[str]
    DECIMALS: ClassVar[int]
    TURNED: ClassVar[str]
    """The table's word for the card that a deal turns up."""

    def __init__(self, record: Record, strategies: Sequence[Strategy]) -> None:
        self.record, game = record, record.rules.game
        referee = game[REFEREE](record.rules, Field(record.data), record.players)
        judges = Judges(record.rules, strategies)
        self.starts: list[Start] = []
        """Of each deal, and of the next if the record stops short between two."""
        for place, stop in referee.stops():
            if place == len(self.starts):
                self.starts.append(Start(alone(referee.table), judges.so_far()))
            if stop.known and stop.move:
                judges.watch(referee.stepper, stop.move)
        self.is_over: bool = referee.stepper.match_is_over
        if not self.is_over and "points" in record.deals[-1]:
            self.starts.append(Start(alone(referee.table), judges.so_far()))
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
