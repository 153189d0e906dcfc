"""Where matches begin: at a score, with some cards dealt, or in mid-play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeAlias

from analysis.model.game import Game, Side
from analysis.model.rules import Rules
from simcore.engine import NOBODY
from simcore.records import Array, Record, blank

Fill: TypeAlias = Callable[[int, int, tuple[Array, Array, Array], int, Array], tuple[int, int, int]]
"""Of a seed, the first match's number, blank rows of matches, deals and moves, and the place of a
move whose view is wanted, with room for it. Says how many rows of each kind it has filled."""

_NOT_STORED = ("rng", "memory", "settings", "rules")
_STATE = ("decision", "trumps", "banked")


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

    rules: Rules
    view: Any
    """As the game's match loop for starts takes it."""
    about: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)
    assumed: tuple[str, ...] = ()
    decision: int | None = None
    """The one that seat 0 faces, in mid-play."""
    trumps: int = 0
    banked: float = 0.0
    """As in a position."""
    asked: Mapping[str, Any] = field(default_factory=dict)
    """The arguments of `position`, from which it can be read again under other rules."""

    @staticmethod
    def open_view(rules: Rules) -> Any:
        view = blank(rules.game.engine.view, 1)[0]
        view["dealer"] = NOBODY
        return view

    @classmethod
    def anywhere(cls, rules: Rules) -> Self:
        """The start of plain play."""
        return cls(rules, cls.open_view(rules))

    @classmethod
    @abstractmethod
    def read(cls, game: Game, asked: Mapping[str, Any]) -> Self:
        """From the arguments of `position`."""

    @abstractmethod
    def filler(self, seating: Any, past: Any) -> Fill:
        """For this seating. In mid-play, the `past` one is taken to have made the moves so far."""

    def to_dict(self) -> dict[str, Any]:
        return {"description": self.about, "position": self.facts, "assumed": list(self.assumed)}

    def stored(self) -> dict[str, Any]:
        """As JSON that needs no sheet or record to be read again."""
        words = {"name": self.about, "position": self.facts, "assumed": list(self.assumed)}
        return words | {name: getattr(self, name) for name in _STATE} | {"view": _plain(self.view)}

    @classmethod
    def restored(cls, rules: Rules, stored: Mapping[str, Any]) -> Self:
        view, state = cls.open_view(rules), {name: stored[name] for name in _STATE}
        _fill(view, stored["view"])
        words = stored["name"], stored["position"], tuple(stored["assumed"])
        return cls(rules, view, *words, **state)

    def describe(self) -> str:
        return " ".join([f"Every match starts here. {self.about}", *self.assumed])


STARTS = Side[type[Start]]("starts")
