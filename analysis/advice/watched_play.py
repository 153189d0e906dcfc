"""What `imitate` needs of a game: a player's recorded decisions, and habits to tell of them."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from analysis.advice.recorded_decisions import Decision, Decisions
from analysis.model.game import Side
from analysis.model.rules import Rules
from simcore.records import Array


class Habit(NamedTuple):
    """Something that a player does more or less often."""

    words: str
    """They follow the player's name."""
    kind: int
    shown: Callable[[Any, int], bool | None]
    """By an answer in a view; None where there was no occasion for it."""


class WatchedDeal(NamedTuple):
    recorded: Mapping[str, Any]
    made: Sequence[Decision]
    """By the one player."""


class WatchedPlay:
    """A game whose records can lack a player's cards adds a guess at them."""

    HABITS: ClassVar[Sequence[Habit]]

    def __init__(self, rules: Rules, deals: Sequence[WatchedDeal]) -> None:
        known = [each for deal in deals for each in deal.made if each.is_known]
        self.decisions = Decisions.of(rules, known)

    def copy(self) -> Self:
        """With guesses of its own."""
        return self

    def guess_again(self, chances: Array, judged: Callable[[], Array], random: Random) -> Array:
        """One step of Metropolis's walk over the unknown cards.

        `judged` finds the decisions' log chances anew. Returns those that hold after the step.
        """
        return chances


WATCHED = Side[type[WatchedPlay]]("imitation")
