"""A user's function as numba compiles it: with the values that its global names had just then."""

import dis
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import is_jitted

from analysis.running.code_digest import code_digest, is_users, nested_code
from simcore.numba_insides import declared_signatures, is_frozen, options_of


@dataclass
class _Frozen:
    name: str
    read: Callable[[], object]
    value: object
    digest: str


class FrozenCode:
    """Copies a function with the user's own compiled ones that it calls.

    So none keeps the values of an earlier compiling, and all have their indexes checked: a stray
    one is an error, and never a crash or another seat's cards.
    """

    def __init__(self, function: Any) -> None:
        self._copies: dict[Any, Any] = {}
        self._frozen: list[_Frozen] = []
        self.compiled = self._copy(function, {"forceinline": True})

    def newly_stale(self) -> Iterator[str]:
        """The names whose values have changed since this was last asked."""
        for each in self._frozen:
            with suppress(KeyError, AttributeError):  # one that was deleted has no other value
                now = each.read()
                if now is each.value and callable(now):
                    continue
                if (digest := code_digest([now])) != each.digest:
                    each.digest = digest
                    yield each.name

    def _copy(self, function: Any, options: dict[str, Any]) -> Any:
        code, home, closure = function.__code__, function.__globals__, function.__closure__ or ()
        scope, cells = dict(home), tuple(CellType() for _ in closure)
        copy = FunctionType(code, scope, function.__name__, function.__defaults__, cells)
        # It is noted before it is filled, since a function may call itself.
        compiled = self._copies[function] = numba.njit(copy, **options | {"boundscheck": True})
        steps = [step for each in nested_code(code) for step in dis.get_instructions(each)]
        names = {name for each in nested_code(code) for name in each.co_names}
        for name in {step.argval for step in steps if step.opname == "LOAD_GLOBAL"} & home.keys():
            scope[name] = self._take(name, partial(home.__getitem__, name), names)
        for name, theirs, ours in zip(code.co_freevars, closure, cells, strict=True):
            with suppress(ValueError):  # an empty cell, which numba reports
                read = partial(getattr, theirs, "cell_contents")
                ours.cell_contents = self._take(name, read, names)
        return compiled

    def _take(self, name: str, read: Callable[[], Any], attributes: Collection[str]) -> Any:
        value = read()
        if isinstance(value, ModuleType):
            return self._module(value, attributes) if is_users(value.__name__) else value
        if not isinstance(value, np.ndarray) or is_frozen(value):
            self._frozen.append(_Frozen(name, read, value, code_digest([value])))
        return self._helper(value) if is_jitted(value) and is_users(value.__module__) else value

    def _module(self, module: ModuleType, attributes: Collection[str]) -> ModuleType:
        copy = ModuleType(module.__name__)
        vars(copy).update(vars(module))
        for name in vars(module).keys() & attributes:
            read, others = partial(getattr, module, name), set(attributes) - {name}
            setattr(copy, name, self._take(f"{module.__name__}.{name}", read, others))
        return copy

    def _helper(self, theirs: Any) -> Any:
        if theirs.py_func not in self._copies:
            ours = self._copy(theirs.py_func, options_of(theirs))
            if signatures := declared_signatures(theirs):
                for signature in signatures:
                    ours.compile(signature)
                ours.disable_compile()
        return self._copies[theirs.py_func]
