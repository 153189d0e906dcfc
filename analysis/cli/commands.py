"""A group of commands, each declared by its help and its list of arguments and options."""

import tomllib
from collections.abc import Callable, Sequence
from functools import partial
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from analysis.cli.calling import call
from analysis.cli.strict import StrictCommand
from analysis.model.games import HELP_FILES
from analysis.model.versions import installed_version

_UNSAID: dict[str, Any] = {"hand": "", "hand_options": {}, "sheet": "", "decision_kinds": ""}
"""The words of verbs that a game may lack."""


def _spread(name: str, given: Any) -> list[Any]:
    """An argument as a verb takes it."""
    if not isinstance(given, list):
        return [] if given is None else [given]
    return [" ".join(given)] if name == "cards" and given else given


def _show_version(asked: bool) -> None:
    if asked:
        print("cardlab", installed_version("cardlab") or "(not installed)")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help="Show the version and exit.")


def _before_any(version: Annotated[bool, _VERSION] = False) -> None:
    pass


class Commands(typer.Typer):
    card_options: Sequence[str] = ()

    def __init__(self, about: str) -> None:
        super().__init__(
            help=about,
            callback=_before_any,
            add_completion=False,
            rich_markup_mode=None,
            pretty_exceptions_enable=False,
            context_settings={"help_option_names": ["-h", "--help"]},
        )

    @property
    def names(self) -> list[str]:
        return [str(each.name) for each in self.registered_commands]

    def add(self, name: str, about: str, *takes: Parameter, run: Callable[..., object]) -> None:
        """`run` gets the arguments by place, and the options by name."""
        placed = [each.name for each in takes if each.kind != Parameter.KEYWORD_ONLY]

        def command(**given: Any) -> None:
            from analysis.cli.early_checks import check_early

            check_early(given, self.card_options)
            run(*[word for each in placed for word in _spread(each, given.pop(each))], **given)

        command.__signature__ = Signature(takes)  # type: ignore[attr-defined]
        self.command(name, cls=StrictCommand, help=about)(command)


class GameCommands(Commands):
    def __init__(self, game: str) -> None:
        self.game, self.words = game, _UNSAID | tomllib.loads(HELP_FILES[game].read_text("utf-8"))
        super().__init__(self.words["about"])
        self.card_options = self.words.get("card_options", ())

    def verb(self, name: str, about: str, *takes: Parameter) -> None:
        """A command that only calls the game's verb of that name."""
        self.add(name, about, *takes, run=partial(call, self.game, name))
