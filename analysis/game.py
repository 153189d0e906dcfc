"""The description through which shared code sees a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, update_wrapper
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar

from simcore.engine import BuiltIn, Engine
from simcore.parameters import Parameter, Value
from simcore.records import Array

Options = ParamSpec("Options")
Returned = TypeVar("Returned")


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
    oddities: Callable[[Array], Mapping[str, int]]
    """Counts, from match rows, of the events that results mention apart."""
    position: Callable[[Any], str]
    """A table's position in words, for error messages."""
    illegal_move: Callable[[Any], str]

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
