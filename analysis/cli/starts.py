"""Commands whose matches may begin at a position, which is typed as for `advise`."""

from collections.abc import Callable
from inspect import Parameter
from typing import Any

from analysis.cli.calling import call
from analysis.cli.commands import GameCommands
from analysis.cli.options import ENCODING, option

_ABOUT = "Matches begin at a position if you give --start, or any of the options after it."
_CARDS = option("start", "CARDS", "Your whole hand, or some cards that you are dealt.")
_RECORD = (
    option("record", "FILE", "A record, in place of the cards."),
    option("move", "N:N", "The record's deal and move. Default: where it breaks off."),
    ENCODING,
)


def add_starting_verb(
    commands: GameCommands,
    verb: str,
    about: str,
    *takes: Parameter,
    calling: Callable[..., object] = call,
) -> None:
    typed = commands.words["position_options"].items()
    known = [*(option(name, "TEXT", words) for name, words in typed), *_RECORD]

    def run(*arguments: str, start: str | None, **options: Any) -> None:
        asked = {"cards": start} | {each.name: options.pop(each.name) for each in known}
        given = {name: value for name, value in asked.items() if value is not None}
        calling(commands.game, verb, *arguments, start=given or None, **options)

    commands.add(verb, f"{about}\n\n{_ABOUT}", *takes, _CARDS, *known, run=run)
