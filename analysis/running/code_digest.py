"""Whose code a decision is, and a digest of it that ignores comments and layout."""

import dis
import hashlib
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from analysis.running.cluster_worker import PACKAGES
from simcore.parameters import Parameter

_DIGITS = 16
_FILLING = frozenset(
    {"STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR", "add", "append", "clear", "discard", "extend"}
    | {"insert", "pop", "popitem", "remove", "reverse", "setdefault", "shuffle", "sort", "update"}
)


def is_cardlabs(module: str | None) -> bool:
    return str(module).partition(".")[0] in PACKAGES


@cache
def _libraries() -> list[Path]:
    homes = [sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()]
    return [Path(home).resolve() for home in homes]


def is_users(module: str | None) -> bool:
    """Neither cardlab's nor an installed library's."""
    if is_cardlabs(module) or str(module).partition(".")[0] in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(str(module)), "__file__", None)
    if file is None:
        return module == "__main__" or module not in sys.modules
    return not any(map(Path(file).resolve().is_relative_to, _libraries()))


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


class _Reader:
    """Spells out functions with the helpers and values that they use."""

    def __init__(self, with_containers: bool) -> None:
        self._with_containers, self._seen = with_containers, set[int]()
        self.saw_filling = False

    def words(self, thing: object) -> Iterator[str]:
        match getattr(thing, "py_func", thing):
            case FunctionType() as function if is_users(function.__module__):
                yield from self._function(function)
            case FunctionType() as function:
                yield function.__name__
            case Parameter(default):
                yield repr(default)
            case np.ndarray() as array if not array.dtype.hasobject:
                yield f"{array.shape} {hashlib.sha256(array.tobytes()).hexdigest()}"
            case tuple() as things:
                yield from (word for each in things for word in self.words(each))
            case frozenset() as things:
                yield from sorted(word for each in things for word in self.words(each))
            case list() | set() | dict() if self._with_containers and self._is_new(thing):
                held: Any = thing.items() if isinstance(thing, dict) else thing
                yield from self.words(frozenset(held) if isinstance(held, set) else tuple(held))
            case Number() | str() | bytes() | np.generic() | None:
                yield str(thing)

    def _is_new(self, thing: object) -> bool:
        is_new = id(thing) not in self._seen
        self._seen.add(id(thing))
        return is_new

    def _function(self, function: FunctionType) -> Iterator[str]:
        if not self._is_new(function):
            return
        steps = [
            step for code in nested_code(function.__code__) for step in dis.get_instructions(code)
        ]
        for step in steps:
            self.saw_filling |= step.opname in _FILLING or str(step.argval) in _FILLING
            yield step.opname
            yield from self.words(step.argval)
        yield from self.words(function.__defaults__)
        scope = dict(function.__globals__)
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):
                scope[name] = cell.cell_contents
        named = [
            step for step in steps if isinstance(step.argval, str) and "CONST" not in step.opname
        ]
        assigned = {step.argval for step in named if step.opname.startswith("STORE_")}
        for step in named:
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF") and step.argval not in assigned:
                used = scope.get(step.argval)
                if isinstance(used, ModuleType) and is_users(used.__name__):
                    used = tuple(vars(used).get(each.argval) for each in named)
                yield from self.words(used)


def code_digest(functions: Iterable[object]) -> str:
    """It holds for one minor version of Python, and leaves out what play itself may change:
    variables that the code assigns, and lists, sets and dicts if it fills any.
    """
    code, reader = tuple(functions), _Reader(with_containers=True)
    words = list(reader.words(code))
    if reader.saw_filling:
        words = list(_Reader(with_containers=False).words(code))
    return hashlib.sha256(repr(words).encode()).hexdigest()[:_DIGITS]
