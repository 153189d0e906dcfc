"""What a user's function uses, and a digest of it that ignores comments and layout."""

import dis
import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from numbers import Number
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from analysis.reading.whose_code import is_cardlabs, is_users
from simcore.engine import BuiltIn
from simcore.parameters import Parameter

_DIGITS = 16
_STRATEGIES = re.compile(r"simcore\.\w+\.strategies(?!\.vocabulary)")
_FILLING = frozenset(
    {"STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR", "add", "append", "clear", "discard", "extend"}
    | {"insert", "pop", "popitem", "remove", "reverse", "setdefault", "shuffle", "sort", "update"}
)


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def borrowed_kernels(function: object) -> Iterator[str]:
    """The full names of the built-in strategies' kernels that a user's function can reach."""
    return filter(_STRATEGIES.match, _reached(function))


def asks_its_base(function: object) -> bool:
    return "analysis.authoring.helpers.base_move" in _reached(function)


def _reached(function: object) -> Iterator[str]:
    """The full names of the functions that it can call, and that are not the user's."""
    waiting, seen = [(function, frozenset[str]())], dict[int, object]()
    while waiting:
        thing, names = waiting.pop()
        if id(thing) in seen and not isinstance(thing, ModuleType):
            continue
        seen[id(thing)], held = thing, list[object]()
        match getattr(thing, "py_func", thing):
            case FunctionType() as own if is_users(own.__module__):
                names = frozenset(n for code in nested_code(own.__code__) for n in code.co_names)
                held = [own.__globals__.get(name) for name in names]
                held += [sys.modules.get(name) for name in names]  # imported inside it
                with suppress(ValueError):
                    held += [cell.cell_contents for cell in own.__closure__ or ()]
            case FunctionType() as kernel:
                yield f"{kernel.__module__}.{kernel.__name__}"
            case ModuleType() as module if is_users(module.__name__) or is_cardlabs(
                module.__name__
            ):
                for name in names & vars(module).keys():
                    waiting.append((vars(module)[name], names - {name}))
            case BuiltIn(decisions=things) | (tuple() | list() as things):
                held = [each for each in things if not isinstance(each, Number)]
            case dict() as things:
                held = [each for each in things.values() if not isinstance(each, Number)]
        waiting += [(each, names) for each in held]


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
