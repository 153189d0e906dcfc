"""The tree of commands."""

from collections.abc import Sequence

from analysis.cli import advice, authoring, experiments, kept_runs, practice, scoring, studies
from analysis.cli.commands import Commands, GameCommands
from analysis.errors import InputError
from analysis.model.games import GAMES

_ORDER = (
    *("simulate", "hand", "sheet", "compare", "strategies", "rules", "replay"),
    *("sweep", "tournament", "evening", "compare-rules", "tune", "train", "advise", "decide"),
    *("decisions", "review", "luck", "imitate", "leaks", "play", "check", "columns"),
)
"""A game's commands as `--help` lists them, unless its `help.toml` names fewer `verbs`."""


def _game(name: str) -> GameCommands:
    commands = GameCommands(name)
    for part in (scoring, experiments, authoring, advice, practice):
        part.add_commands(commands)
    named = dict(zip(commands.names, commands.registered_commands, strict=True))
    commands.registered_commands = [named[verb] for verb in commands.words.get("verbs", _ORDER)]
    return commands


app = Commands("Monte Carlo strategy toolkit. Try: cardlab gin compare heuristic simple")
_GAMES = {name: _game(name) for name in GAMES}
for _name, _commands in _GAMES.items():
    app.add_typer(_commands, name=_name)
kept_runs.add_commands(app)
studies.add_commands(app)


def refuse_misplaced(arguments: Sequence[str]) -> None:
    """Some verbs follow a game and some stand alone, which the parser would not explain."""
    word, verb, *_ = *arguments, "", ""
    if word in _GAMES and verb in app.names and verb not in _GAMES[word].names:
        raise InputError(f"{verb} takes no game: write `cardlab {verb}`")
    fitting = [f"`cardlab {name} {word}`" for name, each in _GAMES.items() if word in each.names]
    if fitting and word not in app.names:
        raise InputError(f"{word} follows a game: write {' or '.join(fitting)}")
