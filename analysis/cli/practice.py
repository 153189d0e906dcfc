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
        "Every move is saved, and an unfinished match with the same options is taken up again.",
        argument("opponents", A_STRATEGY, many=True, needed=False),
        option("against", "STRATEGY", "Another way to name an opponent.", many=True),
        option("club", "PATH", "A file from imitate, or a folder of them, to offer.", many=True),
        RULES,
        option("seed", "N", "For the cards. Without one, a seed is drawn and shown at the end."),
        option("name", "NAME", "Your name, at the table and in the evenings' records."),
        option("tutor", "X", "Hold a move that clearly loses more than X; or on, or off."),
        option("pace", "SECONDS", "For an opponent's move; 0 for none."),
        option("evenings", "PATH", "A record, or a folder of them, for the drills.", many=True),
        option("folder", "FOLDER", "Where matches are saved. Default: your data folder."),
        option("port", "N", "If it is in use, another is taken."),
        switch("no_browser", "Only print the address."),
        calling=_play,
    )
