"""The description through which shared code sees a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, update_wrapper
from importlib import import_module
from inspect import signature
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from simcore.engine import BuiltIn, Engine
from simcore.parameters import Parameter, Value
from simcore.records import Array

if TYPE_CHECKING:
    from analysis.advice.position import Position
    from analysis.knowledge import Knowledge
    from analysis.replaying import MatchRecord

Options = ParamSpec("Options")
Returned = TypeVar("Returned")


def deferred(module: str, name: str) -> Callable[[], Any]:
    return lambda: getattr(import_module(module), name)


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    name: str
    title: str
    engine: Engine
    rule_fields: Mapping[str, Parameter]
    presets: Mapping[str, Mapping[str, Value]]
    """The first is the default."""
    strategies: Mapping[str, BuiltIn]
    deal: str
    """The table's word for one deal of a match."""
    stake: str
    """What a match is played for, as the name of its metric."""
    stake_units: int
    """How many of the engine's units make one of the stake."""
    deciding_metric: str
    yes_or_no: frozenset[str]
    """The decisions that are answered with true or false."""
    oddities: Callable[[Array], Mapping[str, Array]]
    """Counts, for each match row, of the events that results mention apart."""
    position: Callable[[Any], str]
    """A table's position in words, for error messages."""
    illegal_move: Callable[[Any], str]
    positions: Callable[[], "type[Position]"]
    """This and the next two load the game's side of advice, which most verbs never need."""
    position_reader: Callable[[], Callable[..., "Knowledge"]]
    record_reader: Callable[[], Callable[..., "MatchRecord"]]

    @property
    def seats(self) -> int:
        return self.engine.seats

    def __repr__(self) -> str:
        return self.title

    def verb(
        self, function: Callable[Concatenate["Game", Options], Returned]
    ) -> Callable[Options, Returned]:
        """A shared verb as this game's own, with its help and signature."""
        bound = partial(function, self)
        own_signature = signature(bound)
        update_wrapper(bound, function)
        bound.__signature__ = own_signature  # type: ignore[attr-defined]
        return bound
