"""Makes `print(view)` in a user's strategy read as a position."""

from functools import cache, partial
from typing import Any

import numpy as np
from numba.extending import lower_builtin

from analysis.model.game import Game
from analysis.model.games import game_named
from analysis.model.position import POSITION
from analysis.output.text import as_text
from analysis.reading.rules import read_rules
from analysis.running.view_indexes import CheckedRecord
from simcore.records import layout


def _text(name: str, view: Any) -> str:
    game = game_named(name)
    return as_text(game[POSITION](read_rules(game, None), view).blocks())


@cache
def _printable_layout(game: Game) -> np.dtype[Any]:
    class View(CheckedRecord):  # type: ignore[misc]
        def __repr__(self) -> str:
            return _text(game.name, self)

        __str__ = __repr__

    return np.dtype((View, layout(game.engine.view)))


def printable(game: Game, view: Any) -> Any:
    """For plain Python, a copy that prints well and checks its indexes."""
    return np.frombuffer(bytearray(view.tobytes()), _printable_layout(game))[0]


@cache
def teach_print(game: Game) -> None:
    """For compiled code, whose `print` would show the bare fields."""
    kind = game.engine.decision_signature.args[0]

    @lower_builtin("print_item", kind)
    def print_view(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        python = context.get_python_api(builder)
        view = python.from_native_value(kind, arguments[0], context.get_env_manager(builder))
        show = python.unserialize(python.serialize_object(partial(_show, game.name)))
        for reference in (python.call_function_objargs(show, [view]), show, view):
            python.decref(reference)
        return context.get_dummy_value()


def _show(name: str, view: Any) -> None:
    print(_text(name, view), end="")
