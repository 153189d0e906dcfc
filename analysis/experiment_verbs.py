"""The experiments as one game's own verbs. They start sooner for needing no other part."""

from collections.abc import Callable
from functools import partial, update_wrapper
from inspect import ismodule, signature
from typing import Any, Concatenate, ParamSpec, TypeVar

from analysis.experiments.compare import compare
from analysis.experiments.compare_rules import compare_rules
from analysis.experiments.evening import evening
from analysis.experiments.sweep import sweep
from analysis.experiments.tournament import tournament
from analysis.experiments.tune import tune
from analysis.model.game import Game
from analysis.running.report_option import reported

Options = ParamSpec("Options")
Returned = TypeVar("Returned")


def load_on_first_use(package: dict[str, Any], load: Callable[[], object]) -> None:
    """Give a game's package the public names of a module, and an `__all__`, once one is missed."""

    def public(names: dict[str, Any]) -> dict[str, Any]:
        return {name: e for name, e in names.items() if name[0] != "_" and not ismodule(e)}

    def names() -> list[str]:
        package.update(public(vars(load())))
        package["__all__"] = sorted(public(package))
        return sorted(package)

    def missing(name: str) -> Any:
        if (name[:1] != "_" or name == "__all__") and name in names():
            return package[name]
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    package |= {"__getattr__": missing, "__dir__": names}


class ExperimentVerbs:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.compare = reported(game.name, self.own(compare))
        self.compare_rules = reported(game.name, self.own(compare_rules))
        self.evening = reported(game.name, self.own(evening))
        self.sweep = reported(game.name, self.own(sweep))
        self.tournament = reported(game.name, self.own(tournament))
        self.tune = reported(game.name, self.own(tune))

    def own(
        self, verb: Callable[Concatenate[Game, Options], Returned]
    ) -> Callable[Options, Returned]:
        """With the verb's help, and its signature less the game."""
        bound = partial(verb, self._game)
        own_signature = signature(bound)
        update_wrapper(bound, verb)
        bound.__signature__ = own_signature  # type: ignore[attr-defined]
        return bound
