"""Where matches begin: a position of seat 0, whose open cards are drawn anew for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeAlias

from analysis.model.game import Game, Side
from analysis.model.position import BEFORE_PLAY, Position
from analysis.model.rules import Rules
from simcore.records import Array, Record

Fill: TypeAlias = Callable[[int, int, tuple[Array, Array, Array], int, Array], tuple[int, int, int]]
"""Of a seed, the first match's number, blank rows of matches, deals and moves, and the place of a
move whose view is wanted, with room for it. Says how many rows of each kind it has filled."""

_NOT_STORED = ("rng", "memory", "settings", "rules")


def _plain(record: Any) -> dict[str, Any]:
    fields = {name: record[name] for name in record.dtype.names if name not in _NOT_STORED}
    return {name: _plain(at) if at.dtype.names else at.tolist() for name, at in fields.items()}


def _fill(record: Any, plain: Mapping[str, Any]) -> None:
    for name, value in plain.items():
        if isinstance(value, Mapping):
            _fill(record[name], value)
        else:
            record[name] = value


@dataclass(frozen=True, eq=False, repr=False)
class Start(ABC):
    """What `position` gives, and `start=` takes. Seat 0 is "me"."""

    MOVE_ROW: ClassVar[type[Record]]

    position: Position
    """Before play, its view has the score and only what is dealt for sure."""
    about: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)
    asked: Mapping[str, Any] = field(default_factory=dict)
    """The arguments of `position`, from which it can be read again under other rules."""

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def is_mid_play(self) -> bool:
        return self.position.decision != BEFORE_PLAY

    @property
    def trumps(self) -> int:
        """The suit by which the position's cards are numbered, in a game that has one."""
        return 0

    @staticmethod
    @abstractmethod
    def left_open(rules: Rules, trumps: int = 0) -> Position:
        """With no score, dealer or card: the start of plain play."""

    @classmethod
    @abstractmethod
    def read(cls, game: Game, asked: Mapping[str, Any]) -> Self:
        """From the arguments of `position`."""

    @staticmethod
    def most_head_start(rules: Rules) -> int:
        """Points in each column. It is 0 in a game that has no head start."""
        return 0

    @classmethod
    def ahead(cls, rules: Rules, points: int) -> Self:
        """With a head start for the opponent or, below zero, for me."""
        return cls.read(rules.game, {"rules": rules, "head_start": points})

    @property
    def is_handicap(self) -> bool:
        return "head_start" in self.facts

    @abstractmethod
    def filler(self, seating: Any, past: Any) -> Fill:
        """For this seating. In mid-play, the `past` one is taken to have made the moves so far."""

    def to_dict(self) -> dict[str, Any]:
        assumed = list(self.position.assumed)
        return {"description": self.about, "position": self.facts, "assumed": assumed}

    def stored(self) -> dict[str, Any]:
        """As JSON that needs no sheet or record to be read again."""
        at = self.position
        words = {"name": self.about, "position": self.facts, "assumed": list(at.assumed)}
        state = {"decision": at.decision if self.is_mid_play else None, "trumps": self.trumps}
        return words | state | {"banked": at.banked, "view": _plain(at.view)}

    @classmethod
    def restored(cls, rules: Rules, stored: Mapping[str, Any]) -> Self:
        at = cls.left_open(rules, stored["trumps"])
        _fill(at.view, stored["view"])
        decision = BEFORE_PLAY if stored["decision"] is None else stored["decision"]
        at = replace(at, decision=decision, banked=stored["banked"], assumed=(*stored["assumed"],))
        return cls(at, stored["name"], stored["position"])

    def describe(self) -> str:
        return " ".join([f"Every match starts here. {self.about}", *self.position.assumed])


STARTS = Side[type[Start]]("starts")
