"""A user's function, fitted to the engine's calling convention."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types

from analysis.errors import StrategyError, quoted
from analysis.model.game import Game
from analysis.model.strategy import Decider
from analysis.output.code_errors import describe_compile_error, describe_failure
from analysis.reading.whose_code import is_cardlabs
from analysis.running.code_digest import asks_its_base, borrowed_kernels
from analysis.running.frozen_code import FrozenCode
from analysis.running.view_indexes import check_compiled_indexes
from analysis.running.view_text import printable, teach_print
from simcore.decisions import address
from simcore.engine import MEMORY_WORDS
from simcore.parameters import BASE_DECISION
from simcore.records import layout

_NUMBA_TYPES = {bool: types.boolean, int: types.int64, float: types.float64}
_PYTHON_REPLY = types.UniTuple(types.int64, 2 + MEMORY_WORDS)


class Slot(NamedTuple):
    """Where in `view.settings` an argument is, and its kind."""

    place: int
    kind: type


def _with_base(decide: Any, base: int) -> Any:
    """It tells `base_move` whom to ask. That one may have a base of its own."""

    def with_base(view: Any) -> int:
        outer, view.settings[BASE_DECISION] = view.settings[BASE_DECISION], base
        move = decide(view)
        view.settings[BASE_DECISION] = outer
        return move

    return numba.njit(with_base)


@dataclass(eq=False)
class UserDecider(ABC):
    game: Game
    decision: str
    function: Callable[..., Any]
    slots: tuple[Slot, ...]
    may_borrow: frozenset[str] = frozenset()
    """The full names of the built-in decisions whose settings its base has."""
    replaced: Decider | None = None
    _compiled: Any = field(default=None, init=False)
    _base_address: int = field(default=0, init=False)

    @property
    def base(self) -> Decider | None:
        """The one that it replaced, if it leaves any move to that."""
        return self.replaced if self.replaced and asks_its_base(self.function) else None

    @property
    def searches(self) -> bool:
        return bool(self.base and self.base.searches)

    @property
    def own(self) -> bool:
        return not is_cardlabs(self.function.__module__)

    @property
    def is_plain(self) -> bool:
        return bool(self.base and self.base.is_plain)

    def compiled(self) -> Any:
        if self._compiled is None or self._find_base() != self._base_address:
            self._refuse_borrowed()
            with warnings.catch_warnings(action="ignore", category=numba.NumbaWarning):
                adapter, self._base_address = self._adapter(), self._find_base()
                if self._base_address:
                    adapter = _with_base(adapter, self._base_address)
                self.game.engine.compile_decision(adapter)
            self._compiled = adapter
        return self._compiled

    def _find_base(self) -> int:
        return address(self.base.compiled()) if self.base else 0

    def _refuse_borrowed(self) -> None:
        """A built-in's kernel reads its settings from the view, which has the base's."""
        for name in borrowed_kernels(self.function) if self.own else ():
            if name not in self.may_borrow:
                raise StrategyError(
                    f"{self.function.__name__} uses {name}, which would read the settings of "
                    "another strategy; take that one as the base, and replace the other decisions"
                )

    @abstractmethod
    def _adapter(self) -> Any: ...

    @property
    def _yes_or_no(self) -> bool:
        return self.decision in self.game.yes_or_no

    def _wrong_answer(self, given: str) -> StrategyError:
        wanted = "True or False" if self._yes_or_no else "a whole number that names its cards"
        return StrategyError(
            f"{self.function.__name__} must return {wanted} for {self.decision}, but {given}"
        )


class CompiledDecider(UserDecider):
    _code: FrozenCode

    def compiled(self) -> Any:
        if self._compiled is not None and self._code.is_stale():
            self._compiled = None
        return super().compiled()

    def _adapter(self) -> Any:
        check_compiled_indexes(layout(self.game.engine.view))
        teach_print(self.game)
        view = self.game.engine.decision_signature.args[0]
        arguments = (view, *(_NUMBA_TYPES[slot.kind] for slot in self.slots))
        try:
            self._code = FrozenCode(self.function)
            own = self._code.compiled
            own.compile(arguments)
        except Exception as error:
            reason = describe_compile_error(error, self.function.__code__, view.fields)
            raise StrategyError(f"{self.function.__name__} does not compile: {reason}") from None
        self._check_answer(own.nopython_signatures[0].return_type)
        # numba cannot spread a list of arguments, so the call is written out.
        values = "".join(f", {kind.__name__}(view.settings[{at}])" for at, kind in self.slots)
        return numba.njit(eval(f"lambda view: own(view{values})", {"own": own}))

    def _check_answer(self, kind: Any) -> None:
        if isinstance(kind, types.Optional | types.NoneType):
            raise self._wrong_answer("it can end without returning anything")
        allowed = (types.Integer, types.Boolean) if self._yes_or_no else (types.Integer,)
        if not isinstance(kind, allowed):
            raise self._wrong_answer(f"it returns {types.unliteral(kind)}")


class PythonDecider(UserDecider):
    @property
    def is_plain(self) -> bool:
        return self.own

    @property
    def base(self) -> Decider | None:
        """Plain Python can reach `base_move` in ways that its code does not show."""
        return self.replaced

    def _ask(self, view: Any) -> tuple[int, ...]:
        """The move, and what the function changed in its copy of the view."""
        view = printable(self.game, view)
        try:
            move = self.function(view, *(kind(view.settings[at]) for at, kind in self.slots))
        except (Exception, SystemExit) as error:
            raise StrategyError(
                describe_failure(error, self.function.__code__.co_filename)
            ) from None
        is_truth = isinstance(move, bool | np.bool_)
        is_number = isinstance(move, int | np.integer) and abs(int(move)) <= np.iinfo(np.int64).max
        if not (self._yes_or_no if is_truth else is_number):
            raise self._wrong_answer(f"it returned {quoted(move)}")
        return int(move), view.rng, *view.memory

    def _adapter(self) -> Any:
        def ask(view: Any) -> tuple[int, ...]:
            return self._ask(view)

        def decide(view: Any) -> int:
            with numba.objmode(reply=_PYTHON_REPLY):
                reply = ask(view)
            view.rng = reply[1]
            for word in range(MEMORY_WORDS):
                view.memory[word] = reply[2 + word]
            return reply[0]

        return numba.njit(decide)
