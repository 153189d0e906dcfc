"""Checks on the arguments that users give to kernels, in plain Python and in compiled code.

A kernel trusts its arguments. The built-in strategies call it bare, and so pay nothing.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, partial, wraps
from typing import Any, NamedTuple, TypeVar

import numba
import numpy as np
from numba import types
from numba.extending import is_jitted, overload

from analysis.errors import StrategyError, quoted
from simcore.bits import count
from simcore.records import Record, layout

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_SCOPE = {"count": count, "int64": np.int64, "StrategyError": StrategyError}
_expression = cache(partial(compile, filename="<check>", mode="eval"))


class Kind(NamedTuple):
    """What an argument must be."""

    wanted: str
    test: str = "True"
    """Source, to run both plainly and compiled. `{0}` is the argument; earlier ones go by name."""
    fields: frozenset[str] = frozenset()
    """Those of a record. Without any, the argument is a whole number."""

    def takes(self, given: object) -> bool:
        if self.fields:
            return isinstance(given, np.void) and self.fields.issubset(given.dtype.names or ())
        return isinstance(given, int | np.integer) and not isinstance(given, bool)

    def takes_type(self, given: Any) -> bool:
        if self.fields:
            return isinstance(given, types.Record) and self.fields.issubset(given.fields)
        return isinstance(given.type if isinstance(given, types.Optional) else given, types.Integer)


def record(wanted: str, fields: type[Record], test: str = "True") -> Kind:
    return Kind(wanted, test, frozenset(layout(fields).names or ()))


def seat_among(seats: int) -> Kind:
    return Kind(f"a seat, from 0 to {seats - 1}", f"0 <= {{0}} < {seats}")


def card_among(cards: int) -> Kind:
    return Kind("a card", f"0 <= {{0}} < {cards.bit_length()} and {cards} >> {{0}} & 1 != 0")


def set_among(cards: int) -> Kind:
    return Kind("a set of cards", f"{{0}} & ~{cards} == 0")


def _demand(helper: str, name: str, kind: Kind) -> str:
    return f"in {helper}(), {name} must be {kind.wanted}"


def _plain(kernel: Any, function: Any, kinds: Mapping[str, Kind]) -> Any:
    tests = {name: kind.test.format(name) for name, kind in kinds.items()}

    @wraps(function)
    def helper(*args: Any, **keywords: Any) -> Any:
        if keywords or len(args) != len(kinds):
            bound = inspect.signature(function).bind(*args, **keywords)
            bound.apply_defaults()
            args = bound.args
        known: dict[str, Any] = {}
        for (name, kind), given in zip(kinds.items(), args, strict=True):
            if kind.takes(given):
                known[name] = given if kind.fields else int(given)
            if name not in known or not eval(_expression(tests[name]), _SCOPE, known):
                shown = "this record" if isinstance(given, np.void) else quoted(given)
                raise StrategyError(f"{_demand(function.__name__, name, kind)}, not {shown}")
        return kernel(*known.values())

    return helper


def _compiled(kernel: Any, kinds: Mapping[str, Kind], *args: Any, **keywords: Any) -> Any:
    """What numba compiles in the helper's place, given the types of the arguments."""
    helper, names, takes = kernel.__name__, ", ".join(kinds), inspect.signature(kernel.py_func)
    try:
        given = takes.bind(*args, **keywords).arguments
    except TypeError:
        raise numba.TypingError(f"in {helper}(), the arguments must be {names}") from None
    bare = (str(each.replace(annotation=each.empty)) for each in takes.parameters.values())
    lines = [f"def {helper}({', '.join(bare)}):"]
    for name, kind in kinds.items():
        demand = _demand(helper, name, kind)
        if name in given and not kind.takes_type(given[name]):
            shown = "this record" if isinstance(given[name], types.Record) else given[name]
            raise numba.TypingError(f"{demand}, not {shown}")
        if not kind.fields:
            lines.append(f"{name} = int64({name})")
        lines.append(f"if not ({kind.test.format(name)}): raise StrategyError({demand!r})")
    scope = _SCOPE | {"kernel": kernel}
    exec("\n    ".join([*lines, f"return kernel({names})"]), scope)
    return scope[helper]


class Checks:
    """Makes one module's helpers. It knows each argument's kind by its name."""

    def __init__(self, module: str, **kinds: Kind) -> None:
        self._module, self._kinds = module, kinds
        self.names: list[str] = []

    def __call__(self, kernel: Kernel, /, **unusual: Kind) -> Kernel:
        """Bind the result to the kernel's own name, by which clusters and kept runs know it."""
        function = getattr(kernel, "py_func", kernel)
        names = function.__code__.co_varnames[: function.__code__.co_argcount]
        kinds = {name: unusual.get(name) or self._kinds[name] for name in names}
        helper = _plain(kernel, function, kinds)
        helper.__module__ = self._module
        helper.unchecked = kernel
        self.names.append(helper.__name__)
        if is_jitted(kernel):
            implement = overload(helper, jit_options={"forceinline": True}, strict=False)
            implement(lambda *args, **keywords: _compiled(kernel, kinds, *args, **keywords))
        return helper
