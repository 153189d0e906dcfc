"""The commands for a kept run: `show` and `resume`."""

from functools import partial
from typing import Annotated, Any

import typer
from typer import Argument, Option

from analysis.cli.calling import STDOUT, plot_and_show
from analysis.cli.options import Json, Overwrite, Plot, Report, Scheduler, Workers

Folder = Annotated[str, Argument(help="A folder that --run made.")]
Out = Annotated[
    str | None,
    Option(metavar="FILE", help="Save the rows as .parquet or .csv, or a tuned strategy as .toml."),
]


def _size(unit: str) -> Any:
    return Option(metavar="N", help=f"Extend the run to so many {unit} in all.")


def _call(verb: str, folder: str, plot: str | None, as_json: bool, **options: Any) -> None:
    from analysis.running import resume

    make_result = partial(getattr(resume, verb), folder, **options)
    if plot is not None:
        resume.refuse_plot_of_rows(folder)
    if options["out"] == STDOUT and plot is None:
        make_result()
    else:
        plot_and_show(make_result, as_json, plot, options["overwrite"])


def add_commands(commands: typer.Typer) -> None:
    @commands.command()
    def resume(
        folder: Folder,
        matches: Annotated[str | None, _size("matches")] = None,
        hands: Annotated[str | None, _size("hands")] = None,
        deals: Annotated[str | None, _size("deals")] = None,
        positions: Annotated[str | None, _size("positions")] = None,
        strategy: Annotated[
            list[str] | None,
            Option(metavar="FILE.py:NAME", help="Where a strategy's code is now; may be repeated."),
        ] = None,
        workers: Workers = None,
        scheduler: Scheduler = None,
        out: Out = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Finish, repair or extend a kept run."""
        sizes = {"matches": matches, "hands": hands, "deals": deals, "positions": positions}
        means = {"strategies": strategy or [], "workers": workers, "scheduler": scheduler}
        files = {"out": out, "report": report, "overwrite": overwrite}
        _call("resume", folder, plot, as_json, **sizes, **means, **files)

    @commands.command()
    def show(
        folder: Folder,
        out: Out = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Print a kept run's result, without playing."""
        _call("load", folder, plot, as_json, out=out, report=report, overwrite=overwrite)
