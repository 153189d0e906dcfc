"""What advice needs from a game: its moves, its possible worlds, and how each turns out."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from analysis.display import Block
from analysis.playing.seating import Seating
from analysis.positions.knowledge import Knowledge, Moment, Move
from simcore.records import Array


class Measure(NamedTuple):
    """A number that each rollout gives."""

    name: str
    title: str
    """A word or two, to head a column."""
    spread: float
    """A typical standard deviation in one world: of a metric, that of a gap between good moves.
    It sizes a race, and keeps a small sample from looking certain."""
    chance: bool = False
    unit: str = ""
    """Of a metric: the words after an amount of it."""
    precision: float = 0.0
    """Of a metric: how well `advise` knows the gap between the two best moves, by default."""
    caveat: str = ""
    """Of a metric: what a reader must know before acting on it."""


class Position(ABC):
    """One decision, seen from its seat.

    A world is a placing of the hidden cards and all later chance. It is a function of the position,
    the players, a seed and its own number, and is independent of the other worlds.
    """

    KINDS: ClassVar[Mapping[str, str]]
    """The kinds of decision that `find` knows, each with a line of help."""
    METRICS: ClassVar[Mapping[str, Measure]]
    """What moves can be ranked by. The first needs no score."""
    HOLDERS: ClassVar[tuple[str, ...]]
    """The hidden places that `holdings` tells of, as the seat would name them."""

    def __init__(self, knowledge: Knowledge, metric: str) -> None:
        self.knowledge, self.metric = knowledge, metric

    @classmethod
    @abstractmethod
    def find(cls, seating: Seating, kind: str, seed: int, number: int) -> Moment:
        """A decision of this kind, with two moves or more, that seat 0 meets in simulated play.

        Each such decision is as likely as any other, and different numbers are independent.
        """

    @property
    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every legal move."""

    @property
    @abstractmethod
    def measures(self) -> Sequence[Measure]:
        """The metric, and then the reasons."""

    def listed(self, move: Move) -> Move:
        """A strategy's or a record's answer, as it stands among the `moves`."""
        return move

    @abstractmethod
    def usual(self, seating: Seating, seed: int) -> Move:
        """The move that the strategy in this seat makes."""

    @abstractmethod
    def roll_out(
        self, seating: Seating, moves: Sequence[Move], seed: int, first: int, count: int
    ) -> Array:
        """Floats by world, move and measure. Safe to call from several threads at once."""

    @abstractmethod
    def holdings(self, seating: Seating, seed: int, first: int, count: int) -> Array:
        """Sets of cards by world and holder."""

    @abstractmethod
    def label(self, move: Move) -> str:
        """The move in a player's words: "discard 9C and knock"."""

    @abstractmethod
    def facts(self, move: Move) -> dict[str, Any]:
        """The move as JSON: `cards`, and in Gin `draw` and `knock`."""

    @abstractmethod
    def columns(self, move: Move) -> dict[str, Any]:
        """Scalars that describe the position and the move, for a row of `decisions`."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The position as understood, as JSON."""

    @abstractmethod
    def blocks(self) -> Iterator[Block]:
        """The position as understood, for a reader."""
