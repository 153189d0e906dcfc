"""What one seat knows when it has to decide, whether typed, recorded or simulated."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from analysis.blocks import Block, Heading, Lines
from analysis.model.game import Side
from analysis.model.rules import Rules
from simcore.cards import members

Move: TypeAlias = tuple[int, ...]
"""What a strategy's decisions answer. A Gin discard has two: the card, and 1 to knock or else 0."""

BEFORE_PLAY = -1
"""In place of a decision, at a start whose cards are still to be dealt."""

_CARDS = re.compile(r"(\b[2-9TJQKA][CDHS](?: [2-9TJQKA][CDHS])*\b)")


@dataclass(frozen=True, eq=False)
class Position(ABC):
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

    @property
    def seat(self) -> int:
        return int(self.view["seat"])

    @property
    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every legal move."""

    def listed(self, move: Move) -> Move:
        """A strategy's or a record's answer, as it stands among the `moves`."""
        return move

    @property
    def kind(self) -> str:
        """Of decision, in a player's word."""
        return self.rules.game.engine.decisions[self.decision]

    @property
    def held(self) -> str:
        """The hand, as a player would arrange it."""
        return self.text(self.view["hand"])

    def text(self, cards: int) -> str:
        return " ".join(self.names.get(card, "?") for card in members(cards)[::-1])

    @cached_property
    def choices(self) -> Mapping[Move, Sequence[Move]]:
        """The moves that can differ in what they take or score, each with all that equal it."""
        equals: dict[object, list[Move]] = {}
        for move in self._open_to_a_person():
            equals.setdefault(self._effect(move), []).append(move)
        return {moves[0]: moves for moves in equals.values()}

    def choice_of(self, move: Move) -> Move:
        return next(choice for choice, equals in self.choices.items() if move in equals)

    def label_choice(self, choice: Move) -> str:
        """With its equals: "lead 8S or 7S"."""
        labels = [_CARDS.split(self.label(move)) for move in self.choices[choice]]
        if len(labels) == 1 or len(labels[0]) == 1:
            return self.label(choice)
        return labels[0][0] + " or ".join(each[1] for each in labels) + labels[0][2]

    def as_recorded(self, move: Move, deal: Mapping[str, Any], number: int) -> Move:
        """A record's move, as it stands among the `choices` and their equals."""
        return self.listed(move)

    def after(self, move: Move) -> "Position | None":
        """The decision that this seat has to make straight after the move, if it is known."""
        return None

    def sequel(self, move: Move) -> Move | None:
        """The answer to that decision, if nobody would doubt it."""
        return None

    def label_advice(self, choice: Move) -> str:
        """With what it declines, where that is the point."""
        return self.label_choice(choice)

    def _open_to_a_person(self) -> Sequence[Move]:
        return self.moves

    def _effect(self, move: Move) -> object:
        """The same for moves that cannot differ."""
        return move

    @abstractmethod
    def label(self, move: Move) -> str:
        """The move in a player's words: "discard 9C and knock"."""

    @abstractmethod
    def facts(self, move: Move) -> dict[str, Any]:
        """The move as JSON: `cards`, and in Gin `draw` and `knock`."""

    def to_dict(self) -> dict[str, Any]:
        return {"position": self._understood(), "assumed": list(self.assumed)}

    def blocks(self) -> Iterator[Block]:
        yield from self._described()
        yield from self.assumptions()

    def assumptions(self) -> Iterator[Block]:
        if self.assumed:
            yield Heading("Assumed")
            yield Lines(self.assumed)

    @abstractmethod
    def _understood(self) -> dict[str, Any]: ...

    @abstractmethod
    def _described(self) -> Iterator[Block]: ...


class PlayedMove(NamedTuple):
    """A decision that was made in a match."""

    deal: int
    number: int
    """Of the move in its deal, as the record counts them."""
    position: Position
    move: Move


POSITION = Side[Callable[[Rules, Any], Position]]("positions")
"""The one that a strategy is in, when it is given this view."""
