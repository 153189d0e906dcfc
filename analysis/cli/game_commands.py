"""One game's commands, each declared by a function that lists its arguments and options."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from typer import Option

from analysis.cli.calling import call

Command: TypeAlias = Callable[..., None]


def _spread(name: str, given: Any) -> list[Any]:
    """An argument as a verb takes it."""
    if not isinstance(given, list):
        return [] if given is None else [given]
    return [" ".join(given)] if name == "cards" and given else given


def with_options(options: Mapping[str, Sequence[str]]) -> Callable[[Command], Command]:
    """Spells a command's `**known` out as these options, each with what it takes and its help."""

    def spell_out(command: Command) -> Command:
        *own, _ = signature(command).parameters.values()
        known = [
            Parameter(
                name,
                Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[str | None, Option(metavar=takes, help=about)],
            )
            for name, (takes, about) in options.items()
        ]
        parameters = sorted([*known, *own], key=lambda each: each.kind)
        command.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        return command

    return spell_out


class GameCommands:
    def __init__(self, game: str) -> None:
        self.game = game
        self.words = tomllib.loads(
            (Path(__file__).parents[1] / game / "help.toml").read_text("utf-8")
        )
        self.commands: dict[str, Command] = {}

    def add(self, command: Command) -> Command:
        """Its help is its docstring, unless the game has words of its own for it."""
        command.__doc__ = self.words.get(command.__name__, command.__doc__)
        self.commands[command.__name__] = command
        return command

    def verb(self, declared: Command) -> Command:
        """Add a command that only calls the verb of its name, with what stands before `*` first."""
        listed = signature(declared).parameters.values()
        placed = [each.name for each in listed if each.kind < Parameter.KEYWORD_ONLY]

        @wraps(declared)
        def command(**given: Any) -> None:
            arguments = [each for name in placed for each in _spread(name, given.pop(name))]
            call(self.game, declared.__name__, *arguments, **given)

        return self.add(command)
