"""The `replay` command: a match of a run, or a record, shown and saved."""

from typing import Annotated

import typer
from typer import Argument, Option

from analysis.cli.common import Json, Overwrite, Rules, Seed, call


def add_commands(commands: typer.Typer, game: str) -> None:
    @commands.command()
    def replay(
        strategies: Annotated[list[str] | None, Argument(help="One for each seat.")] = None,
        match: Annotated[
            str | None, Option(metavar="N", help="The match's number, from 0. Default: 0.")
        ] = None,
        rules: Rules = None,
        seed: Seed = None,
        record: Annotated[
            str | None, Option(metavar="FILE", help="In place of strategies, a record to check.")
        ] = None,
        out: Annotated[
            str | None, Option(metavar="FILE", help="Save the record as a .txt or .json file.")
        ] = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Show one match of a run, or a record, move by move."""
        run = {"match": match, "rules": rules, "seed": seed}
        files = {"record": record, "out": out, "overwrite": overwrite}
        call(game, "replay", as_json, *strategies or [], **run, **files)
