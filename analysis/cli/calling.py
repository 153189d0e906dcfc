"""How a command calls its verb, and prints what it gives."""

import gc
import json
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from analysis.model.games import verbs_of

STDOUT = "-"
_ROW_VERBS = ("simulate", "decisions")


def show(result: Any, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False))
        return
    from rich.console import Console

    console = Console()
    if console.is_terminal:
        console.print(result, crop=False)
    else:
        print(result)


def plot_and_show(
    make_result: Callable[[], Any], as_json: bool, plot: str | None = None, overwrite: bool = False
) -> Any:
    """At Ctrl-C, it prints the result so far."""
    from analysis.output.plots import saving
    from analysis.running.status import Interrupted

    try:
        with nullcontext() if plot is None else saving(plot, overwrite) as save:
            result = make_result()
            if save:
                save(result)
    except Interrupted as stop:
        show(stop.result, as_json)
        raise
    show(result, as_json)
    return result


def call_quietly(game: str, verb: str, /, *arguments: Any, **options: Any) -> Any:
    """Call a verb with the options that were given."""
    given = {name: value for name, value in options.items() if value is not None}
    gc.disable()  # what is loaded stays, so collecting meanwhile only takes time
    try:
        function = getattr(verbs_of(game), verb.replace("-", "_"))
    finally:
        gc.enable()
    return function(*arguments, **given)


def call(
    game: str, verb: str, /, *arguments: Any, as_json: bool, plot: str | None = None, **options: Any
) -> Any:
    """Print a verb's result. Rows that go to no file or run go to stdout, in place of a summary."""
    make = partial(call_quietly, game, verb, *arguments, **options)
    out, run = options.get("out"), options.get("run")
    if verb not in _ROW_VERBS or (out != STDOUT and (out, run) != (None, None)):
        return plot_and_show(make, as_json, plot, options.get("overwrite", False))
    if not as_json:
        return make(out=STDOUT)
    rows = make(out=None)
    print((rows if run is None else rows.frame).to_json(orient="records"))
    return rows
