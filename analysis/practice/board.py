"""What the table needs of a game: one deal on its stepper, and how that looks from a seat."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeAlias

from analysis.blocks import with_symbols
from analysis.model.game import Side
from analysis.model.position import Move, Position
from analysis.model.record import Record
from analysis.model.rules import Rules
from analysis.model.start import Start
from analysis.reading.read_position import ME
from simcore.records import Array

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Opening:
    """How a match begins. Whatever is left open comes from its seed."""

    sheet: Json | None = None
    before: list[Json] = field(default_factory=list)
    """These two are the score, as a record has it."""
    first: int = 0
    """The number of the first deal, for its random streams."""
    dealer: int | None = None
    deal: Json | None = None
    """The first, as a record has it: its cards and any position count, but no moves after that."""
    deck: list[int] | None = None
    answers: list[int] = field(default_factory=list)
    """Notes from before format 2 have these two instead: a whole deal that leads up to a start."""


class Seats(NamedTuple):
    """What the players are called, from the person's seat on."""

    names: Sequence[str]

    def says(self, seat: int, verb: str, rest: str = "") -> str:
        """The verb is given as after "you"."""
        subject = f"You {verb}" if seat == ME else f"{self.names[seat]} {verb}{_ending(verb)}"
        return f"{subject} {with_symbols(rest)}".strip()

    def whom(self, seat: int) -> str:
        return "you" if seat == ME else self.names[seat]


def _ending(verb: str) -> str:
    return "es" if verb.endswith(("s", "o")) else "s"


class Frame(NamedTuple):
    """The table after something has happened."""

    scene: Json
    said: str = ""
    by: int | None = None
    """The seat that moved."""


class Outcome(NamedTuple):
    title: str
    lines: Sequence[str]


class Board(ABC):
    """A deal on a stepper. The person sits in seat 0."""

    SCRIPT: ClassVar[Path]
    """The file that draws its scenes."""
    PACK: ClassVar[Array]
    TUTOR_LIMIT: ClassVar[float]
    """The loss that the tutor lets pass by default, in the match's stake."""

    def __init__(self, rules: Rules, stepper: Any, seats: Seats, before: Sequence[Json]) -> None:
        self.rules, self.stepper, self.table = rules, stepper, stepper.table
        self.seats, self.before = seats, before
        self.shows_all = False
        """Whether the other hands lie open."""
        self.begun: Json = {}
        """The keys of the deal's record that tell of a position at which it began."""

    @abstractmethod
    def lay_out(self, deal: Json, shuffled: list[int]) -> list[int]:
        """Deal a record's cards, and the rest as shuffled. Returns the answers to its position."""

    @property
    @abstractmethod
    def number(self) -> int:
        """Of the move that is due, as a record counts them."""

    @abstractmethod
    def position(self) -> Position:
        """Of the seat that is to move."""

    def make(self, answer: int) -> None:
        self.stepper.make(answer)

    @abstractmethod
    def play(self, answer: int) -> list[Frame]:
        """Make the answer, and show what there is to see of it."""

    @abstractmethod
    def scene(self) -> Json:
        """For the game's script. Until the deal is over, it has only what seat 0 may know."""

    @abstractmethod
    def written(self) -> Json:
        """The deal so far, for a record."""

    @staticmethod
    @abstractmethod
    def scene_of(position: Position) -> Json:
        """The same picture, from a position alone."""

    @staticmethod
    @abstractmethod
    def task(position: Position) -> tuple[str, dict[str, str]]:
        """What the player is to do, and why each card or pile that cannot be chosen cannot."""

    @staticmethod
    def move_facts(position: Position, move: Move) -> Json:
        """What the game's script needs beyond the position's own facts of a move."""
        return {}

    @staticmethod
    def past(position: Position) -> list[str]:
        """The play so far in words, for a drill whose scene does not show it."""
        return []

    @staticmethod
    @abstractmethod
    def net(record: Record) -> tuple[int, float]:
        """The person's points and stake, in a match that is over."""

    @staticmethod
    @abstractmethod
    def scored(deal: Json) -> list[Json]:
        """What a finished deal of a record adds to `before`."""

    @staticmethod
    @abstractmethod
    def paper(record: Record, seats: Seats) -> Json:
        """The score sheet: `titles`, and rows of `entries` and `sums` with a label each."""

    @staticmethod
    @abstractmethod
    def deal_outcome(record: Record, seats: Seats) -> Outcome:
        """Of the last deal, which is over."""

    @staticmethod
    @abstractmethod
    def match_outcome(record: Record, seats: Seats) -> Outcome: ...

    @staticmethod
    @abstractmethod
    def rules_in_brief(rules: Rules) -> dict[str, str]:
        """Paragraphs by their headings."""

    @staticmethod
    @abstractmethod
    def recorded(start: Start, dealt: Any) -> Json:
        """A record that begins at the start, with the cards left open as in this row of a deal."""


BOARD = Side[type[Board]]("table")
