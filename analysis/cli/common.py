"""The options that many commands take, and how a command calls its verb."""

import importlib
import inspect
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, TypeAlias

from typer import Argument, Option

from analysis.games import GAMES
from analysis.runs.stopping import Interrupted

Command: TypeAlias = Callable[..., None]

STDOUT = "-"
_STRATEGY = "A strategy: NAME, NAME:field=value,..., FILE.toml or FILE.py:NAME."

Strategy = Annotated[str, Argument(help=_STRATEGY)]
Seats = Annotated[list[str], Argument(help=f"One for each seat. {_STRATEGY}")]
Cards = Annotated[list[str], Argument(help='Cards, such as "7H 8H 9H KS".')]
Rules = Annotated[
    str | None, Option(metavar="RULES", help="PRESET, PRESET:field=value,... or FILE.toml.")
]
Seed = Annotated[str | None, Option(metavar="N", help="Without one, a seed is drawn and shown.")]
Workers = Annotated[str | None, Option(metavar="N", help="Threads. Default: one a core.")]
Run = Annotated[
    str | None, Option(metavar="FOLDER", help="Keep the work there, for `cardlab resume`.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on a Dask cluster, as tcp://HOST:8786.")
]
Matches = Annotated[str | None, Option(metavar="N", help="Matches to play, such as 100k or 1M.")]
Out = Annotated[
    str | None, Option(metavar="FILE", help="A .parquet or .csv file. Default: CSV on stdout.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the file if it exists.")]
Report = Annotated[
    str | None, Option(metavar="FILE.html", help="Save the result as a self-contained page.")
]
SuitOrder = Annotated[
    str | None, Option(metavar="SHDC", help="The order of suits in a dotted hand.")
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def match_metric(game: str) -> Any:
    return Option(metavar="NAME", help=GAMES[game].match_metrics)


def with_options(options: Mapping[str, tuple[str, str]]) -> Callable[[Command], Command]:
    """Spells a command's `**known` out as these options, each with what it takes and its help."""

    def spell_out(command: Command) -> Command:
        signature = inspect.signature(command)
        *own, _ = signature.parameters.values()
        known = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[str | None, Option(metavar=takes, help=about)],
            )
            for name, (takes, about) in options.items()
        ]
        parameters = sorted([*known, *own], key=lambda each: each.kind)
        command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        return command

    return spell_out


def show(result: Any, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False))
        return
    from rich.console import Console

    from analysis.display import for_terminal

    console = Console()
    if not console.is_terminal:
        print(result)
        return
    for part in for_terminal(result._blocks()):
        console.print(part)


@contextmanager
def showing_partial(as_json: bool) -> Iterator[None]:
    """At Ctrl-C, print the result so far."""
    try:
        yield
    except Interrupted as stop:
        show(stop.result, as_json)
        raise


def call_quietly(game: str, verb: str, *arguments: Any, **options: Any) -> Any:
    """Call a verb with the options that were given."""
    given = {name: value for name, value in options.items() if value is not None}
    return getattr(importlib.import_module(f"analysis.{game}"), verb)(*arguments, **given)


def call(game: str, verb: str, as_json: bool, *arguments: Any, **options: Any) -> Any:
    """Call a verb and print its result."""
    result = call_quietly(game, verb, *arguments, **options)
    show(result, as_json)
    return result


def call_for_rows(game: str, verb: str, as_json: bool, *arguments: Any, **options: Any) -> None:
    """Rows that go to no file or run go to stdout, in place of a summary."""
    if options["out"] != STDOUT and (options["out"], options["run"]) != (None, None):
        with showing_partial(as_json):
            call(game, verb, as_json, *arguments, **options)
    elif as_json:
        rows = call_quietly(game, verb, *arguments, **options | {"out": None})
        print((rows if options["run"] is None else rows.frame).to_json(orient="records"))
    else:
        call_quietly(game, verb, *arguments, **options | {"out": STDOUT})
