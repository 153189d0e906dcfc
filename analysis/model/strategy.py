"""A strategy with its parameters set."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from analysis.model.game import Game
from analysis.model.settings import Settings, check_changes
from simcore.decisions import address
from simcore.networks import Network, shipped
from simcore.parameters import (
    GROWN,
    NETWORK,
    SETTINGS,
    SLIPS,
    SLIPS_NETWORK,
    USUAL_DECISIONS,
    Parameter,
)

MASTER = "master"
SEARCH = "search"
"""The one built-in strategy that is no kernel, and is too slow to enter anything unasked."""


class Decider(Protocol):
    """One decision's code."""

    @property
    def own(self) -> bool:
        """Whether it is a user's."""

    @property
    def is_plain(self) -> bool:
        """Whether it is a user's plain Python, which may keep anything between two calls."""

    @property
    def searches(self) -> bool: ...

    def compiled(self) -> Any:
        """A numba function that the engine can call."""


@dataclass(frozen=True)
class BuiltInDecider:
    game: Game
    function: Any
    own = is_plain = searches = False

    def compiled(self) -> Any:
        self.game.engine.compile_decision(self.function)
        return self.function


@dataclass(frozen=True, repr=False, eq=False)
class Strategy(Settings):
    """A way to play. Read a parameter as `strategy["knock_at"]`."""

    about: str
    deciders: tuple[Decider, ...]
    parameters: Mapping[str, Parameter]
    source: str
    """What names the code: a built-in strategy, or a user's `FILE.py:NAME` or function."""
    network: Network | None = field(default=None, kw_only=True)

    @classmethod
    def made(
        cls,
        game: Game,
        name: str,
        about: str,
        deciders: Iterable[Decider],
        habits: Mapping[str, Parameter],
        network: Network | None = None,
    ) -> Self:
        """With every parameter at its default."""
        shared = game.slipping.parameters.items()
        parameters = {**habits, **{key: each for key, each in shared if key not in habits}}
        defaults = {key: parameter.default for key, parameter in parameters.items()}
        return cls(game, name, defaults, about, (*deciders,), parameters, name, network=network)

    @property
    def habits(self) -> dict[str, Parameter]:
        """The parameters that its own code reads, in the order of `view.settings`."""
        shared = self.game.slipping.parameters
        return {key: each for key, each in self.parameters.items() if each != shared.get(key)}

    def _shared(self, key: str) -> float:
        """A user's own parameter of that name hides the one that all strategies have."""
        shared = self.game.slipping.parameters.get(key)
        return float(self[key]) if shared and self.parameters.get(key) == shared else 0.0

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Always a new object, since a plan takes one object in two seats for one player."""
        return self.with_values(
            check_changes(f"parameter of {self.stem}", self.parameters, changes)
        )

    def to_dict(self) -> dict[str, Any]:
        learned = {"network": self.trained.digest} if self.trained else {}
        return {"name": self.name, "base": self.source, "parameters": self.values, **learned}

    def playable(self) -> "Strategy":
        """With its code, which one from a kept run has yet to find."""
        return self

    def plays_like(self, other: "Strategy") -> bool:
        mine, theirs = ((each.deciders, each.values, each.network) for each in (self, other))
        return mine == theirs

    @property
    def trained(self) -> Network | None:
        """Its network, unless that came with the project."""
        return (
            self.network if self.network and self.network != shipped(self.network.shape) else None
        )

    @property
    def is_own(self) -> bool:
        return any(each.own for each in self.deciders)

    @property
    def is_plain(self) -> bool:
        return any(each.is_plain for each in self.deciders)

    @property
    def searches(self) -> bool:
        """Whether any decision is `search`'s, and so takes milliseconds."""
        return any(each.searches for each in self.deciders)

    @property
    def slips(self) -> float:
        return self._shared("slips")

    def compiled(self) -> tuple[Any, ...]:
        """The decisions that the engine calls."""
        slipping = (BuiltInDecider(self.game, each) for each in self.game.slipping.decisions)
        # Its own come first, so that a mistake in them shows without a long wait.
        own = tuple(each.compiled() for each in self.deciders)
        return tuple(each.compiled() for each in slipping) if self.slips else own

    def numbers(self) -> list[float]:
        """All of `view.settings`. They hold in this process, for as long as the strategy lives."""
        values, numbers = self.values, [0.0] * SETTINGS
        for place, (key, parameter) in enumerate(self.habits.items()):
            numbers[place] = parameter.as_number(values[key])
        numbers[NETWORK] = self.network.address if self.network else 0
        numbers[GROWN] = bool(self.network and self.network.origin)
        for place, key in enumerate(self.game.slipping.parameters, SLIPS):
            numbers[place] = self._shared(key)
        if self.slips:
            shape = self.game.slipping.shape
            numbers[SLIPS_NETWORK] = shipped(shape).address if shape else 0
            for place, each in enumerate(self.deciders, USUAL_DECISIONS):
                numbers[place] = address(each.compiled())
        return numbers

    @property
    def rows(self) -> list[dict[str, Any]]:
        return self.listing("parameter", self.parameters)
