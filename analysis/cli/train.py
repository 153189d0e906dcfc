"""The command that learns a strategy."""

from analysis.cli.commands import GameCommands
from analysis.cli.options import SEED, SHOWING, WORKERS, option


def add_commands(commands: GameCommands) -> None:
    commands.verb(
        "train",
        "Learn a strategy against named opponents.\n\n"
        "Takes one minute of CPU time by default, and then checks it on fresh cards. Ctrl-C keeps "
        "the best so far.",
        option(
            "against",
            "STRATEGY",
            "An opponent, or self; repeat for several, or to meet one more often. Default: self.",
            many=True,
        ),
        option("minutes", "X", "CPU time to spend."),
        option("matches", "N", "Matches to learn from, in place of --minutes."),
        option("start", "master|blank|FILE.toml", "What it knows at first. Default: master."),
        option(
            "rules",
            "RULES",
            "PRESET, PRESET:field=value,... or FILE.toml. Repeat to learn several.",
            many=True,
        ),
        SEED,
        WORKERS,
        option("out", "FILE.toml", "Save the strategy."),
        *SHOWING,
    )
