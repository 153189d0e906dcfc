"""The commands that try many strategies or settings at once."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Annotated, Any

import typer
from typer import Argument, Option

from analysis.cli.common import (
    Json,
    Matches,
    Overwrite,
    Report,
    Rules,
    Run,
    Scheduler,
    Seed,
    Strategy,
    Workers,
    call_quietly,
    match_metric,
    show,
    showing_partial,
)

Against = Annotated[
    list[str] | None,
    Option(metavar="STRATEGY", help="An opponent; repeat for several. Default: the strategy."),
]
Plot = Annotated[str | None, Option(metavar="FILE", help="Save a picture: .png, .svg or .pdf.")]


def plot_and_show(
    make_result: Callable[[], Any], plot: str | None, replace: bool, as_json: bool
) -> None:
    from analysis.plots import saving

    with showing_partial(as_json), nullcontext() if plot is None else saving(plot, replace) as save:
        result = make_result()
        if save:
            save(result)
    show(result, as_json)


def call_and_plot(
    plot: str | None,
    replace: bool,
    game: str,
    verb: str,
    as_json: bool,
    /,
    *arguments: Any,
    **options: Any,
) -> None:
    call = partial(call_quietly, game, verb, *arguments, overwrite=replace, **options)
    plot_and_show(call, plot, replace, as_json)


def add_commands(commands: typer.Typer, game: str) -> None:
    @commands.command()
    def sweep(
        strategy: Strategy,
        axes: Annotated[
            list[str],
            Argument(help="One or two of NAME=A..B, NAME=A..B:STEP, NAME=A,B,C, rules.NAME=..."),
        ],
        against: Against = None,
        metric: Annotated[str | None, match_metric(game)] = None,
        matches: Matches = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Try every value of one or two parameters or rules.

        At most 400 settings. --matches is the total: by default 20k a setting, up to 1M.
        """
        play = {"matches": matches, "rules": rules, "seed": seed}
        play |= {"workers": workers, "run": run, "scheduler": scheduler}
        aim = {"against": against, "metric": metric, "report": report}
        call_and_plot(plot, overwrite, game, "sweep", as_json, strategy, *axes, **play, **aim)

    @commands.command()
    def tournament(
        strategies: Annotated[
            list[str] | None, Argument(help="The entrants. Default: the built-in strategies.")
        ] = None,
        metric: Annotated[str | None, match_metric(game)] = None,
        matches: Matches = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Rank strategies, all against all.

        --matches is the total: by default 20k a table, up to 1M.
        """
        play = {"matches": matches, "rules": rules, "seed": seed}
        play |= {"workers": workers, "run": run, "scheduler": scheduler}
        entrants, rest = strategies or [], {"metric": metric, "report": report}
        call_and_plot(plot, overwrite, game, "tournament", as_json, *entrants, **play, **rest)

    @commands.command()
    def tune(
        strategy: Strategy,
        against: Against = None,
        metric: Annotated[str | None, match_metric(game)] = None,
        parameters: Annotated[
            list[str] | None,
            Option(metavar="NAMES", help="Those to tune, as a,b or a=0..5,b. Default: all."),
        ] = None,
        matches: Matches = None,
        minutes: Annotated[
            str | None, Option(metavar="X", help="CPU time to spend, in place of --matches.")
        ] = None,
        start: Annotated[
            str | None, Option(metavar="given|random", help="Where to start. Default: given.")
        ] = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        out: Annotated[
            str | None, Option(metavar="FILE.toml", help="Save the tuned strategy.")
        ] = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Search for better parameters, and check them on fresh cards.

        Plays 1M matches in all by default.
        """
        play = {"matches": matches, "rules": rules, "seed": seed}
        play |= {"workers": workers, "run": run, "scheduler": scheduler}
        search = {"metric": metric, "parameters": parameters, "minutes": minutes, "start": start}
        rest = {"against": against, "out": out, "report": report}
        call_and_plot(plot, overwrite, game, "tune", as_json, strategy, **play, **search, **rest)
