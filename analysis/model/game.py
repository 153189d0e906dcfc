"""The one description of a game, through which shared code sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, cast

from analysis.errors import InputError, unknown
from analysis.model.metric import WIN_RATE, Metric
from simcore.engine import WHOLE_WIN, BuiltIn, Engine
from simcore.parameters import Parameter, Value
from simcore.records import Array

Own = TypeVar("Own")
_NO_SLIPS = BuiltIn("", ())


class Offer(NamedTuple):
    side: object
    own: object


@dataclass(frozen=True, eq=False)
class Side(Generic[Own]):
    """What a part needs of a game. The part declares it, with its type, and so imports no game."""

    about: str

    def given(self, own: Own) -> Offer:
        return Offer(self, own)


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    name: str
    title: str
    deal: str
    """The table's word for one deal of a match."""
    engine: Engine
    rule_fields: Mapping[str, Parameter]
    presets: Mapping[str, Mapping[str, Value]]
    """The first is the default."""
    strategies: Mapping[str, BuiltIn]
    """The weakest first. Every game has `random` and a beginner, `simple`."""
    stake: str
    """What a match is played for, as the name of its metric."""
    describe_table: Callable[[Any], str]
    """For error messages, as is the next."""
    illegal_move: Callable[[Any], str]
    slipping: BuiltIn = _NO_SLIPS
    """The parameters that every strategy has, and the decisions of a seat that has `slips`."""
    imitators: Mapping[str, BuiltIn] = field(default_factory=dict)
    """Further strategies for `imitate` to fit, which a file may name but no list offers."""
    stake_units: int = 1
    """How many of the engine's units make one of the stake."""
    yes_or_no: frozenset[str] = frozenset()
    """The decisions that are answered with true or false."""
    oddities: Callable[[Array], Mapping[str, Array]] = lambda matches: {}
    """Counts, for each match row, of the events that results mention apart."""
    endings: Callable[[Array], Mapping[str, Array]] = lambda matches: {}
    """The same, of the deals that ended in each way that a table would remark on."""
    sides: Sequence[Offer] = ()
    """A game without one lacks the verbs that need it. The experiments need none."""
    more_sides: Callable[[], Sequence[Offer]] = tuple
    """Further ones, which are loaded when one is missed."""
    finest_stake: float = 0.0
    """A finer precision would take some hundred million matches, so it is taken for a mistake."""

    @cached_property
    def _sides(self) -> dict[object, object]:
        return dict(self.sides)

    def has(self, side: Side[Own]) -> bool:
        if side not in self._sides:
            self._sides.update(self.more_sides())
        return side in self._sides

    def __getitem__(self, side: Side[Own]) -> Own:
        if not self.has(side):
            raise InputError(f"{self} has no {side.about}")
        return cast(Own, self._sides[side])

    @property
    def seats(self) -> int:
        return self.engine.seats

    @property
    def strongest(self) -> str:
        return [*self.strategies][-1]

    @cached_property
    def metrics(self) -> tuple[Metric, Metric]:
        """Of whole matches."""
        share: dict[str, Any] = {"even": 1 / self.seats, "field": "share", "units": WHOLE_WIN}
        return (
            Metric(WIN_RATE, "matches won", is_rate=True, **share),
            Metric(self.stake, f"{self.stake} a match", field="stake", units=self.stake_units),
        )

    def metric(self, name: str | None) -> Metric:
        known = {metric.name: metric for metric in self.metrics}
        if name is not None and name not in known:
            raise unknown("metric", name, known)
        return known[name or self.stake]

    def __repr__(self) -> str:
        return self.title
