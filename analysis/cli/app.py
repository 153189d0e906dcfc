"""The tree of commands."""

import typer

from analysis.cli import advice, basics, check, experiments, own_verbs, replay, reports, runs, sheet
from analysis.cli.strict import StrictCommand
from analysis.games import GAMES


def _typer(about: str) -> typer.Typer:
    return typer.Typer(
        help=about,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _strict(commands: typer.Typer) -> typer.Typer:
    for command in commands.registered_commands:
        command.cls = StrictCommand
    return commands


def _game(name: str) -> typer.Typer:
    commands = _typer(GAMES[name].about)
    own_verbs.add_commands(commands, name)
    sheet.add_commands(commands, name)
    basics.add_commands(commands, name)
    replay.add_commands(commands, name)
    experiments.add_commands(commands, name)
    advice.add_commands(commands, name)
    check.add_commands(commands, name)
    return _strict(commands)


app = _typer("Monte Carlo strategy toolkit. Try: cardlab gin compare heuristic simple")
for _name in GAMES:
    app.add_typer(_game(_name), name=_name)
runs.add_commands(app)
reports.add_commands(app)
_strict(app)
