"""The command that holds a strategy to the contract."""

from typing import Annotated

import typer
from typer import Option

from analysis.cli.common import Json, Rules, Seed, Strategy, call


def add_commands(commands: typer.Typer, game: str) -> None:
    @commands.command()
    def check(
        strategy: Strategy,
        rules: Rules = None,
        matches: Annotated[
            str | None, Option(metavar="N", help="Matches under each set of rules. Default: 300.")
        ] = None,
        seed: Seed = None,
        as_json: Json = False,
    ) -> None:
        """Test that a strategy is legal, repeatable and cannot peek.

        Also tries both ends of each parameter's range, and several rules unless --rules is
        given. Exits with 1 if the strategy fails.
        """
        result = call(game, "check", as_json, strategy, rules=rules, matches=matches, seed=seed)
        if not result.passed:
            raise typer.Exit(1)
