"""The commands that try many strategies or settings at once."""

from typing import Annotated

import typer
from typer import Option

from analysis.cli.common import (
    Json,
    Matches,
    Metric,
    Overwrite,
    Rules,
    Seed,
    Strategy,
    Workers,
    call,
)

Against = Annotated[
    list[str] | None,
    Option(metavar="STRATEGY", help="An opponent; repeat for several. Default: the strategy."),
]


def add_commands(commands: typer.Typer, game: str) -> None:
    @commands.command()
    def tune(
        strategy: Strategy,
        against: Against = None,
        metric: Metric = None,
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
        out: Annotated[
            str | None, Option(metavar="FILE.toml", help="Save the tuned strategy.")
        ] = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Search for better parameters, and check them on fresh cards.

        Plays 1M matches in all by default.
        """
        run = {"matches": matches, "rules": rules, "seed": seed, "workers": workers}
        search = {"metric": metric, "parameters": parameters, "minutes": minutes, "start": start}
        save = {"out": out, "overwrite": overwrite}
        call(game, "tune", as_json, strategy, against=against, **run, **search, **save)
