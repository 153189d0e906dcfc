"""The commands that score a hand, a match or an evening."""

from analysis.cli.commands import GameCommands
from analysis.cli.options import (
    ENCODING,
    JSON,
    OVERWRITE,
    RULES,
    SEED,
    WORKERS,
    argument,
    option,
    switch,
)


def add_commands(commands: GameCommands) -> None:
    commands.verb(
        "hand",
        commands.words["hand"],
        argument("cards", 'Cards, such as "7H 8H 9H KS".', many=True),
        *(option(name, *words) for name, words in commands.words["hand_options"].items()),
        RULES,
        option("suit_order", "SHDC", "The order of suits in a dotted hand."),
        JSON,
    )
    commands.verb(
        "sheet",
        commands.words["sheet"],
        argument(
            "entries", "A CSV or xlsx file, - for stdin, or the entries themselves.", many=True
        ),
        option("players", "A,B", "All the players, in the order of play."),
        RULES,
        ENCODING,
        option("worksheet", "NAME", "Which worksheet of an xlsx file has the scores."),
        option("layout", "KIND", "What the numbers are, if that is unclear: points or running."),
        switch("expect", "Estimate the result of an unfinished match."),
        option(
            "strategy",
            "NAME",
            "Who plays it out. Give one, or one each. Default: heuristic.",
            many=True,
        ),
        option("dealer", "NAME", "Who deals next."),
        option("matches", "N", "How often to play it out. Default: 10k."),
        SEED,
        WORKERS,
        JSON,
    )
    commands.verb(
        "replay",
        "Show one match of a run, or a record, move by move.",
        argument("strategies", "A strategy for each seat.", many=True, needed=False),
        option("match", "N", "The match's number, from 0. Default: 0."),
        RULES,
        SEED,
        option("record", "FILE", "A record to check and show, in place of strategies."),
        ENCODING,
        option("out", "FILE", "Save the record as a .txt or .json file."),
        OVERWRITE,
        JSON,
    )
