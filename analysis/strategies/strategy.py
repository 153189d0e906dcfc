"""A strategy with its parameters set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from analysis import settings
from analysis.display import Block, Heading
from analysis.game import Game
from simcore.parameters import Parameter

SEARCH = "search"
"""The one built-in strategy that is no kernel, and is too slow to enter anything unasked."""


class Decider(Protocol):
    """One decision's code."""

    @property
    def own(self) -> bool:
        """Whether it is a user's."""

    def compiled(self) -> Any:
        """A numba function that the engine can call."""


@dataclass(frozen=True)
class BuiltInDecider:
    game: Game
    function: Any
    own = False

    def compiled(self) -> Any:
        self.game.engine.compile_decision(self.function)
        return self.function


@dataclass(frozen=True, repr=False, eq=False)
class Strategy(settings.Settings):
    """A way to play. Read a parameter as `strategy["knock_at"]`."""

    _HEADING = "parameter"

    about: str
    _deciders: tuple[Decider, ...]
    parameters: Mapping[str, Parameter]
    _source: str
    """What names the code: a built-in strategy, or a user's `FILE.py:NAME` or function."""

    @property
    def _declared(self) -> Mapping[str, Parameter]:
        return self.parameters

    @property
    def _called(self) -> str:
        return f"parameter of {self._base}"

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "base": self._source, "parameters": self.values}

    def _playable(self) -> "Strategy":
        """With its code, which one from a kept run has yet to find."""
        return self

    def _plays_like(self, other: "Strategy") -> bool:
        return self._deciders == other._deciders and self.values == other.values

    @property
    def _is_own(self) -> bool:
        return any(each.own for each in self._deciders)

    @property
    def _searches(self) -> bool:
        """Whether any decision is `search`'s, and so takes milliseconds."""
        return any(each in built_in(self._game, SEARCH)._deciders for each in self._deciders)

    def _numbers(self) -> list[float]:
        values = self.values
        return [parameter.as_number(values[key]) for key, parameter in self.parameters.items()]

    def _blocks(self) -> Iterator[Block]:
        yield Heading(self.name)
        yield self.about
        if self.parameters:
            yield self._grid()


def built_in_names(game: Game) -> list[str]:
    return [*game.strategies, SEARCH]


def built_in(game: Game, name: str) -> Strategy:
    if name == SEARCH:
        from analysis.advice.search import search  # which itself stands on the other strategies

        return search(game)
    shipped = game.strategies[name]
    deciders = tuple(BuiltInDecider(game, function) for function in shipped.decisions)
    defaults = {key: parameter.default for key, parameter in shipped.parameters.items()}
    return Strategy(game, name, defaults, shipped.about, deciders, shipped.parameters, name)
