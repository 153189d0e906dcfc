"""What one seat knows when it has to decide, whether typed, recorded or simulated."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from analysis.rules import Rules

Move: TypeAlias = tuple[int, ...]
"""What a strategy's decisions answer. A Gin discard has two: the card, and 1 to knock or else 0."""


@dataclass(frozen=True, eq=False)
class Knowledge:
    rules: Rules
    view: Any
    """As the engine would show it. Cards that a person has forgotten are left out of its sets,
    and are NO_CARD in its lists. Its settings, memory and random stream mean nothing."""
    decision: int
    """A place in the engine's `decisions`."""
    names: Mapping[int, str]
    """Each card's name, by its number in this deal."""
    scored: bool = False
    """Whether the score of the match is known, rather than taken to be empty."""
    banked: float = 0.0
    """The stake won in finished deals that the view does not show: Rinjonas's fines, in cents."""
    assumed: tuple[str, ...] = ()
    """A sentence for each thing that was not said, and had to be filled in."""


class Moment(NamedTuple):
    """A decision that was made in a match."""

    deal: int
    number: int
    """Of the move in its deal, as the record counts them."""
    knowledge: Knowledge
    move: Move
