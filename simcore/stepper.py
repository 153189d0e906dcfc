"""A match one decision at a time: what every tool but the match loop plays a game through."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import Any, ClassVar, Self

from simcore.engine import Players
from simcore.order import OVER, Order
from simcore.records import Array, alone, copied


class Stepper(ABC):
    """A table with its seats' views. Only the engine's own moves change them."""

    order: ClassVar[Order]

    def __init__(self, table: Any, views: Array) -> None:
        self.table, self.views = table, views

    @property
    def seat(self) -> int:
        """Whose decision it is."""
        return int(self.table["seat"])

    @property
    def view(self) -> Any:
        """That seat's own, which changes as play goes on."""
        return self.views[self.seat]

    @property
    def decision(self) -> int | None:
        """A place in the engine's `decisions`, or None once the deal is over."""
        decision = self.order.pending(self.table)
        return None if decision == OVER else decision

    @property
    def is_forced(self) -> bool:
        """Whether the engine answers 0 itself, and asks no strategy."""
        return self.order.is_forced(self.table)

    @property
    def match_is_over(self) -> bool:
        return self.order.match_is_over(self.table)

    @abstractmethod
    def deal(self, dealer: int, deck: Sequence[int]) -> None:
        """Start a deal at the score that is on the table."""

    @abstractmethod
    def answers(self) -> list[int]:
        """The legal ones, as a strategy would give them."""

    @abstractmethod
    def make(self, answer: int) -> None:
        """Answer the decision, or raise IllegalMove."""

    def pass_the_deal(self) -> None:
        """Count the finished deal in the match, and find the next dealer."""
        self.order.pass_the_deal(self.table, self.views)

    def ask(self, players: Players) -> int:
        """The answer of the seat's strategy, which is neither checked nor made."""
        decision = self.decision
        assert decision is not None
        return 0 if self.is_forced else int(players[self.seat][decision](self.view))

    def seen(self) -> Any:
        """A copy of the view, with only the cards that are known."""
        return alone(self.view)[0]

    def copy(self) -> Self:
        other = copy(self)
        other.table, other.views = alone(self.table)[0], copied(self.views)
        return other
