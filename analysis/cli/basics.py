"""The commands that compare two strategies and list what there is."""

from typing import Annotated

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
    call,
    match_metric,
)
from analysis.cli.experiments import Plot, call_and_plot


def add_commands(commands: typer.Typer, game: str) -> None:
    @commands.command()
    def compare(
        first: Strategy,
        second: Strategy,
        matches: Matches = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        metric: Annotated[str | None, match_metric(game)] = None,
        until: Annotated[
            str | None, Option(metavar="decided", help="Stop once one is clearly better.")
        ] = None,
        precision: Annotated[
            str | None, Option(metavar="X", help="Stop once the metric is known to within X.")
        ] = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Which of two strategies is better, and how surely.

        Plays 100k matches by default. With --until or --precision, --matches is the upper
        limit, 10M by default.
        """
        play = {"matches": matches, "rules": rules, "seed": seed}
        play |= {"workers": workers, "run": run, "scheduler": scheduler}
        stop = {"metric": metric, "until": until, "precision": precision, "report": report}
        call_and_plot(plot, overwrite, game, "compare", as_json, first, second, **play, **stop)

    @commands.command()
    def strategies(
        names: Annotated[list[str] | None, Argument(help="Default: all built-in ones.")] = None,
        as_json: Json = False,
    ) -> None:
        """List strategies with their parameters."""
        call(game, "strategies", as_json, *names or [])

    @commands.command()
    def rules(
        name: Annotated[str | None, Argument(help="The same as --rules.")] = None,
        rules: Rules = None,
        as_json: Json = False,
    ) -> None:
        """Show the fields of the rules, and the presets."""
        if name is not None and rules is not None:
            raise typer.BadParameter("give the rules once, with or without --rules")
        call(game, "rules", as_json, name or rules)
