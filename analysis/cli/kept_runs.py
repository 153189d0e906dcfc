"""The commands for a kept run: `show` and `resume`."""

from functools import partial
from typing import Any

from analysis.cli.calling import STDOUT, plot_and_show
from analysis.cli.commands import Commands
from analysis.cli.options import SCHEDULER, SHOWING, WORKERS, argument, option

_FOLDER = argument("folder", "A folder that --run made.")
_OUT = option("out", "FILE", "Save the rows as .parquet or .csv, or a tuned strategy as .toml.")
_UNITS = "matches", "hands", "deals", "moves", "positions"


def _call(verb: str, folder: str, *, plot: str | None, as_json: bool, **options: Any) -> None:
    from analysis import kept_runs

    make_result = partial(getattr(kept_runs, verb), folder, **options)
    if plot is not None:
        kept_runs.refuse_plot_of_rows(folder)
    if options["out"] == STDOUT and plot is None:
        make_result()
    else:
        plot_and_show(make_result, as_json, plot, options["overwrite"])


def _resume(folder: str, strategy: list[str] | None, **options: Any) -> None:
    _call("resume", folder, strategies=strategy or [], **options)


def add_commands(commands: Commands) -> None:
    commands.add(
        "resume",
        "Finish, repair or extend a kept run.",
        _FOLDER,
        *(option(unit, "N", f"Extend the run to so many {unit} in all.") for unit in _UNITS),
        option(
            "strategy",
            "FILE.py:NAME",
            "Where a strategy's code is now. Repeat it for several.",
            many=True,
        ),
        WORKERS,
        SCHEDULER,
        _OUT,
        *SHOWING,
        run=_resume,
    )
    about = "Print a kept run's result, without playing."
    commands.add("show", about, _FOLDER, _OUT, *SHOWING, run=partial(_call, "load"))
