"""The tree of commands."""

from collections.abc import Sequence

import typer

from analysis.cli import advice, basics, check, experiments, own_verbs, replay, reports, runs, sheet
from analysis.cli.strict import StrictCommand
from analysis.errors import InputError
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
_GAMES = {name: _game(name) for name in GAMES}
for _name, _commands in _GAMES.items():
    app.add_typer(_commands, name=_name)
runs.add_commands(app)
reports.add_commands(app)
_strict(app)


def _verbs(commands: typer.Typer) -> set[str]:
    return {
        each.name or getattr(each.callback, "__name__", "") for each in commands.registered_commands
    }


def refuse_misplaced(arguments: Sequence[str]) -> None:
    """Some verbs follow a game and some stand alone, which the parser would not explain."""
    word, verb, *_ = *arguments, "", ""
    if word in _GAMES and verb in _verbs(app) - _verbs(_GAMES[word]):
        raise InputError(f"{verb} takes no game: write `cardlab {verb}`")
    fitting = [f"`cardlab {name} {word}`" for name, each in _GAMES.items() if word in _verbs(each)]
    if fitting and word not in _verbs(app):
        raise InputError(f"{word} follows a game: write {' or '.join(fitting)}")
