"""A user's function as numba compiles it: with the values that its global names had just then."""

import dis
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import is_jitted

from analysis.reading.whose_code import is_users
from analysis.running.code_digest import code_digest, nested_code
from simcore.numba_insides import declared_signatures, is_frozen, options_of


class _Frozen(NamedTuple):
    read: Callable[[], object]
    value: object
    digest: str | None
    """None for what compiled code knows by its address."""


class FrozenCode:
    """Copies a function with the user's own compiled ones that it calls.

    So none keeps the values of an earlier compiling, and all have their indexes checked: a stray
    one is an error, and never a crash or another seat's cards.
    """

    def __init__(self, function: Any) -> None:
        self._copies: dict[Any, Any] = {}
        self._frozen: list[_Frozen] = []
        self.compiled = self._copy(function, {"forceinline": True})

    def is_stale(self) -> bool:
        """Whether a name has another value by now."""
        for read, value, digest in self._frozen:
            with suppress(KeyError, AttributeError):  # one that was deleted has no other value
                if (now := read()) is value and digest is None:
                    continue
                if digest is None or code_digest([now]) != digest:
                    return True
        return False

    def _copy(self, function: Any, options: dict[str, Any]) -> Any:
        code, home, closure = function.__code__, function.__globals__, function.__closure__ or ()
        scope, cells = dict(home), tuple(CellType() for _ in closure)
        copy = FunctionType(code, scope, function.__name__, function.__defaults__, cells)
        # It is noted before it is filled, since a function may call itself.
        compiled = self._copies[function] = numba.njit(copy, **options | {"boundscheck": True})
        steps = [step for each in nested_code(code) for step in dis.get_instructions(each)]
        names = {name for each in nested_code(code) for name in each.co_names}
        for name in {step.argval for step in steps if step.opname == "LOAD_GLOBAL"} & home.keys():
            scope[name] = self._take(partial(home.__getitem__, name), names)
        for theirs, ours in zip(closure, cells, strict=True):
            with suppress(ValueError):  # an empty cell, which numba reports
                read = partial(getattr, theirs, "cell_contents")
                ours.cell_contents = self._take(read, names)
        return compiled

    def _take(self, read: Callable[[], Any], attributes: Collection[str]) -> Any:
        value = read()
        is_shared = isinstance(value, np.ndarray) and not is_frozen(value)
        is_same = is_shared or callable(value) or isinstance(value, ModuleType)
        self._frozen.append(_Frozen(read, value, None if is_same else code_digest([value])))
        if isinstance(value, ModuleType):
            return self._module(value, attributes) if is_users(value.__name__) else value
        return self._helper(value) if is_jitted(value) and is_users(value.__module__) else value

    def _module(self, module: ModuleType, attributes: Collection[str]) -> ModuleType:
        copy = ModuleType(module.__name__)
        vars(copy).update(vars(module))
        for name in vars(module).keys() & attributes:
            read, others = partial(getattr, module, name), set(attributes) - {name}
            setattr(copy, name, self._take(read, others))
        return copy

    def _helper(self, theirs: Any) -> Any:
        if theirs.py_func not in self._copies:
            ours = self._copy(theirs.py_func, options_of(theirs))
            if signatures := declared_signatures(theirs):
                for signature in signatures:
                    ours.compile(signature)
                ours.disable_compile()
        return self._copies[theirs.py_func]
