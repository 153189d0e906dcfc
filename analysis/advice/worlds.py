"""What advice adds to a position: the worlds that fit it, and how each move turns out in them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from analysis.model.metric import Metric
from analysis.model.position import Move, PlayedMove, Position
from analysis.running.seating import Seating
from simcore.records import Array


class Worlds(ABC):
    """A world is a placing of the hidden cards and all later chance.

    It is a function of the position, the players, a seed and its own number, and is independent of
    the other worlds.
    """

    KINDS: ClassVar[Mapping[str, str]]
    """The kinds of decision that `find` knows, each with a line of help."""
    METRICS: ClassVar[Mapping[str, Metric]]
    """What moves can be ranked by. The first needs no score."""
    HOLDERS: ClassVar[tuple[str, ...]]
    """The hidden places that `holdings` tells of, as the seat would name them."""

    def __init__(self, position: Position, metric: str) -> None:
        self.position, self.metric = position, metric

    @classmethod
    @abstractmethod
    def find(cls, seating: Seating, kind: str, seed: int, number: int) -> PlayedMove:
        """A decision of this kind, with two moves or more, that seat 0 meets in simulated play.

        Each such decision is as likely as any other, and different numbers are independent.
        """

    @property
    @abstractmethod
    def metrics(self) -> Sequence[Metric]:
        """The metric, and then the reasons."""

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
    def columns(self, move: Move) -> dict[str, Any]:
        """Scalars that describe the position and the move, for a row of `decisions`."""
