"""The commands that judge many simulated positions, and the one that explains their columns."""

from analysis.cli.commands import GameCommands
from analysis.cli.options import (
    JSON,
    PLAYING,
    ROLLING_OUT,
    RULES,
    SEED,
    STRATEGY,
    WORKERS,
    WORLDS,
    WRITING_ROWS,
    argument,
    option,
)
from analysis.cli.starts import add_starting_verb


def add_commands(commands: GameCommands) -> None:
    words = commands.words
    metric = option("metric", "NAME", words["move_metrics"])
    add_starting_verb(
        commands,
        "decisions",
        "Rows of simulated positions, with each legal move valued.",
        argument("kind", words["decision_kinds"]),
        option("positions", "N", "Default: 1,000."),
        option("where", "QUERY", "A pandas query that each position passes."),
        option("player", "STRATEGY", "Who meets them. Default: as --rollouts."),
        WORLDS,
        *ROLLING_OUT,
        metric,
        *PLAYING,
        *WRITING_ROWS,
    )
    commands.verb(
        "leaks",
        "The kinds of position in which a strategy loses most.",
        STRATEGY,
        option("positions", "N", "Of each kind of decision, and then of each leak. Default: 400."),
        WORLDS,
        *ROLLING_OUT,
        RULES,
        SEED,
        WORKERS,
        JSON,
    )
    tables = f"{words['deal']}s, matches, moves (the default) or decisions."
    about = "What each column of simulate and decisions means."
    commands.verb("columns", about, argument("rows", tables, needed=False), JSON)
