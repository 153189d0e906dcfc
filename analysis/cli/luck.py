"""The command `luck`."""

from analysis.cli.commands import GameCommands
from analysis.cli.options import (
    ENCODING,
    JSON,
    OVERWRITE,
    REPORT,
    RULES,
    SEED,
    WORKERS,
    argument,
    option,
)


def add_commands(commands: GameCommands) -> None:
    commands.verb(
        "luck",
        "How much of a result came from the cards.",
        argument("records", "Records, or folders of them. Several are added up.", many=True),
        option("rollouts", "STRATEGY", "Who plays on. Default: one like each player."),
        option("worlds", "N", "How many times to play on from each deal and draw."),
        *(RULES, ENCODING, SEED, WORKERS, REPORT, OVERWRITE, JSON),
    )
