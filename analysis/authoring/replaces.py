"""Users' own strategies: a function that replaces one decision of another strategy."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from analysis.errors import InputError, StrategyError, quoted, unknown
from analysis.model.game import Game
from analysis.model.settings import check_value
from analysis.model.strategy import Strategy
from analysis.output.settings import ShownStrategy
from analysis.reading.settings import FILE_KEYS
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.user_code import CompiledDecider, PythonDecider, Slot
from simcore.parameters import MAX_PARAMETERS, Parameter


def _parameter(owner: str, argument: inspect.Parameter) -> Parameter:
    given = argument.default
    parameter = given if isinstance(given, Parameter) else Parameter(given)
    if not isinstance(parameter.default, Real):
        raise StrategyError(
            f"{owner}: its parameter {argument.name} needs a default that is a number, "
            "true or false"
        )
    if argument.name in FILE_KEYS or argument.kind is argument.KEYWORD_ONLY:
        raise StrategyError(
            f"{owner}: a parameter cannot be keyword-only, or be called "
            f"{', '.join(FILE_KEYS)}; change {argument.name}"
        )
    if isinstance(parameter.default, bool):
        return replace(parameter, low=0, high=1)
    kind = int if isinstance(parameter.default, Integral) else float
    parameter = replace(parameter, default=kind(parameter.default))
    check_value(f"the default of {argument.name}", parameter, parameter.default)
    return parameter


def _own_parameters(function: Callable[..., Any], base: Strategy) -> dict[str, Parameter]:
    owner = function.__name__
    arguments = list(inspect.signature(function).parameters.values())
    if not arguments:
        raise StrategyError(f"{owner} must take the view, as in: def {owner}(view):")
    own = {argument.name: _parameter(owner, argument) for argument in arguments[1:]}
    if shared := own.keys() & base.habits.keys():
        raise StrategyError(f"{owner}: {base.name} has a parameter {min(shared)}; rename yours")
    if len(own) + len(base.habits) > MAX_PARAMETERS:
        raise StrategyError(f"{owner} has over {MAX_PARAMETERS} parameters, with those inherited")
    return own


def _fitting(base: Strategy) -> frozenset[str]:
    """The decisions of the built-ins that would find their own settings in the base's view."""
    shape = base.network and base.network.shape
    return frozenset(
        f"{kernel.__module__}.{kernel.__name__}"
        for each in base.game.strategies.values()
        if each.shape in (None, shape)
        and [*each.parameters] == [*base.parameters][: len(each.parameters)]
        for kernel in each.decisions
    )


def replaces(
    game: Game, /, decision: str, *, base: StrategyLike = "heuristic", python: bool = False
) -> Callable[[Callable[..., Any]], Strategy]:
    """Turn a function of the view into a strategy that plays as `base` in all else.

    Its further arguments, which need defaults, become parameters. It is compiled with numba,
    unless `python` is true, which allows any code and is far slower. Where it returns
    `base_move(view)`, the base decides.
    """
    decisions = game.engine.decisions
    if callable(decision):
        raise InputError(f"say which decision, as @{game.name}.replaces({decisions[-1]!r})")
    if decision not in decisions:
        raise unknown("decision", decision, decisions)
    inherited = read_strategy(game, base)

    def make_strategy(function: Callable[..., Any]) -> Strategy:
        function = getattr(function, "py_func", function)
        if not inspect.isfunction(function):
            raise InputError(f"replaces needs a plain function, not {quoted(function)}")
        own = _own_parameters(function, inherited)
        slots = tuple(
            Slot(place, type(parameter.default))
            for place, parameter in enumerate(own.values(), len(inherited.habits))
        )
        deciders = list(inherited.deciders)
        kind = PythonDecider if python else CompiledDecider
        at = decisions.index(decision)
        deciders[at] = kind(game, decision, function, slots, _fitting(inherited), deciders[at])
        name, habits = function.__name__, inherited.habits | own
        about = inspect.getdoc(function) or f"{inherited.name}, with its own {decision}."
        made = ShownStrategy.made(game, name, about, deciders, habits, inherited.network)
        kept = {key: value for key, value in inherited.values.items() if key not in own}
        return made.with_values(kept).renamed(name)

    return make_strategy
