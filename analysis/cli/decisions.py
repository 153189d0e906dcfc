"""The commands that judge many simulated positions."""

from analysis.cli.commands import GameCommands
from analysis.cli.options import PLAYING, ROLLING_OUT, WORLDS, WRITING_ROWS, argument, option


def add_commands(commands: GameCommands) -> None:
    words = commands.words
    metric = option("metric", "NAME", words["move_metrics"])
    commands.verb(
        "decisions",
        "Rows of simulated positions, with each legal move valued.",
        argument("kind", words["decision_kinds"]),
        option("positions", "N", "Default: 1,000."),
        WORLDS,
        *ROLLING_OUT,
        metric,
        *PLAYING,
        *WRITING_ROWS,
    )
