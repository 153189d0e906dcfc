"""The description through which shared code sees a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from analysis.games import GAMES
from simcore.engine import BuiltIn, Engine
from simcore.parameters import Parameter, Value
from simcore.records import Array

if TYPE_CHECKING:
    from analysis.advice.position import Position
    from analysis.positions.knowledge import Knowledge
    from analysis.records.record import MatchRecord
    from analysis.simulation.simulate import RowKind
    from analysis.strategies.redealing import Course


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
    """This and the rest are `deferred`: each loads what only a few verbs need."""
    position_reader: Callable[[], Callable[..., "Knowledge"]]
    record_reader: Callable[[], Callable[..., "MatchRecord"]]
    row_kinds: Callable[[], "Sequence[RowKind]"]
    course: Callable[[], "type[Course]"]

    @property
    def deal(self) -> str:
        return GAMES[self.name].deal

    @property
    def position_options(self) -> Mapping[str, str]:
        return GAMES[self.name].position_options

    @property
    def seats(self) -> int:
        return self.engine.seats

    def __repr__(self) -> str:
        return self.title
