"""The command `play`."""

from typing import Any

from analysis.cli.calling import call_quietly
from analysis.cli.commands import GameCommands
from analysis.cli.options import A_STRATEGY, RULES, argument, option, switch
from analysis.cli.starts import add_starting_verb


def _play(game: str, verb: str, /, *opponents: str, no_browser: bool, **options: Any) -> None:
    start = options.pop("start") or {}
    encoding = start.get("encoding")  # which serves the evenings too, and is no start by itself
    given = {"start": start if start.keys() - {"encoding"} else None, "encoding": encoding}
    call_quietly(game, verb, *opponents, browser=not no_browser, **given, **options)


def add_commands(commands: GameCommands) -> None:
    add_starting_verb(
        commands,
        "play",
        "Play in the browser, with a tutor, a review and drills.\n\n"
        "Every move is saved. The same command takes up the match that you left.",
        argument("opponents", A_STRATEGY, many=True, needed=False),
        option("against", "STRATEGY", "Another way to name an opponent.", many=True),
        option(
            "club", "PATH", "More opponents: a file from imitate, or a folder of them.", many=True
        ),
        RULES,
        option("seed", "N", "Fixes the cards. Default: one is drawn, and shown at the end."),
        option("name", "NAME", "Your name, at the table and in the evenings' records."),
        option("tutor", "X", "Hold a move that clearly loses more than X. Also on or off."),
        option("pace", "SECONDS", "How long an opponent's move takes. Default: 0.9."),
        option("evenings", "PATH", "A record, or a folder of them, for the drills.", many=True),
        option("folder", "FOLDER", "Where matches are saved. Default: your data folder."),
        option("port", "N", "The port to listen on. If it is in use, another is taken."),
        switch("no_browser", "Only print the address."),
        calling=_play,
    )
