"""The commands that show rules and strategies, and hold a strategy to the contract."""

from functools import partial
from typing import Any

import typer

from analysis.cli.calling import call
from analysis.cli.commands import GameCommands
from analysis.cli.options import JSON, RULES, SEED, STRATEGY, argument, option


def _rules(game: str, name: str | None = None, *, rules: str | None, as_json: bool) -> None:
    if name is not None and rules is not None:
        raise typer.BadParameter("give the rules once, with or without --rules")
    call(game, "rules", name or rules, as_json=as_json)


def _check(game: str, strategy: str, **options: Any) -> None:
    if not call(game, "check", strategy, **options).passed:
        raise typer.Exit(1)


def add_commands(commands: GameCommands) -> None:
    commands.verb(
        "strategies",
        "List strategies with their parameters.",
        argument("names", "Which strategies. Default: all built-in ones.", many=True, needed=False),
        JSON,
    )
    commands.add(
        "rules",
        "Show the fields of the rules, and the presets.",
        argument("name", "The same as --rules.", needed=False),
        RULES,
        JSON,
        run=partial(_rules, commands.game),
    )
    commands.add(
        "check",
        "Test that a strategy is legal, repeatable and cannot peek.\n\n"
        "Also tries both ends of each parameter's range, and several rules unless --rules is "
        "given. Exits with 1 if the strategy fails.",
        STRATEGY,
        RULES,
        option("matches", "N", "Matches under each set of rules. Default: 300."),
        SEED,
        JSON,
        run=partial(_check, commands.game),
    )
