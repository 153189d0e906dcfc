"""The commands that show rules and strategies, and hold a strategy to the contract."""

from typing import Annotated

import typer
from typer import Argument, Option

from analysis.cli.calling import call
from analysis.cli.game_commands import GameCommands
from analysis.cli.options import Json, Rules, Seed, Strategy


def add_commands(commands: GameCommands) -> None:
    @commands.verb
    def strategies(
        names: Annotated[list[str] | None, Argument(help="Default: all built-in ones.")] = None,
        *,
        as_json: Json = False,
    ) -> None:
        """List strategies with their parameters."""

    @commands.add
    def rules(
        name: Annotated[str | None, Argument(help="The same as --rules.")] = None,
        rules: Rules = None,
        as_json: Json = False,
    ) -> None:
        """Show the fields of the rules, and the presets."""
        if name is not None and rules is not None:
            raise typer.BadParameter("give the rules once, with or without --rules")
        call(commands.game, "rules", name or rules, as_json=as_json)

    @commands.add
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
        options = {"rules": rules, "matches": matches, "seed": seed}
        if not call(commands.game, "check", strategy, as_json=as_json, **options).passed:
            raise typer.Exit(1)
