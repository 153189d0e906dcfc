"""The tree of commands."""

from collections.abc import Sequence

import typer

from analysis.cli import advice, authoring, experiments, kept_runs, scoring, studies
from analysis.cli.game_commands import GameCommands
from analysis.cli.strict import StrictCommand
from analysis.errors import InputError
from analysis.model.games import GAMES

_ORDER = (
    *("simulate", "hand", "sheet", "compare", "strategies", "rules", "replay"),
    *("sweep", "tournament", "tune", "advise", "decide", "decisions", "review", "check"),
)
"""In which `--help` lists a game's commands."""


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
    declared = GameCommands(name)
    for part in (scoring, experiments, authoring, advice):
        part.add_commands(declared)
    commands = _typer(declared.words["about"])
    for verb in sorted(declared.commands, key=_ORDER.index):
        commands.command()(declared.commands[verb])
    return _strict(commands)


app = _typer("Monte Carlo strategy toolkit. Try: cardlab gin compare heuristic simple")
_GAMES = {name: _game(name) for name in GAMES}
for _name, _commands in _GAMES.items():
    app.add_typer(_commands, name=_name)
kept_runs.add_commands(app)
studies.add_commands(app)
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
