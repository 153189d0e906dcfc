"""The commands that play many matches, to measure a strategy or to improve it."""

from analysis.cli.commands import GameCommands
from analysis.cli.options import (
    A_STRATEGY,
    PLAYING,
    SEED,
    SHOWING,
    STRATEGY,
    WORKERS,
    WRITING_ROWS,
    argument,
    option,
)
from analysis.cli.starts import add_starting_verb

_MATCHES = option("matches", "N", "Matches to play, such as 100k or 1M.")
_AGAINST = option(
    "against", "STRATEGY", "An opponent. Repeat it for several. Default: the strategy.", many=True
)
_AXES = "One or two of NAME=A..B, NAME=A..B:STEP, NAME=A,B,C, rules.NAME=..."


def add_commands(commands: GameCommands) -> None:
    metric = option("metric", "NAME", f"What decides: {commands.words['match_metrics']}")
    deals = f"{commands.words['deal']}s"
    add_starting_verb(
        commands,
        "simulate",
        f"Rows of facts about many {deals}, matches or moves.",
        argument("strategies", f"One for each seat. {A_STRATEGY}", many=True),
        option(deals, "N", f"Rows of {deals}. Default: 10k."),
        option("matches", "N", "Rows of matches."),
        option("moves", "N", "Rows of decisions."),
        option("columns", "NAMES", "The only columns wanted, as a,b,c. Default: all.", many=True),
        *PLAYING,
        *WRITING_ROWS,
    )
    add_starting_verb(
        commands,
        "compare",
        "Which of two strategies is better, and how surely.\n\n"
        "Plays 100k matches by default. With --until or --precision, --matches is the upper "
        "limit, 10M by default.",
        argument("first", A_STRATEGY),
        argument("second", A_STRATEGY),
        option(
            "against",
            "STRATEGY",
            "Let each play this opponent, on the same cards. Repeat it for several.",
            many=True,
        ),
        _MATCHES,
        *PLAYING,
        metric,
        option("until", "decided", "Stop once one is clearly better."),
        option(
            "precision", "X", "Stop once the gap is known to within X. For the win rate, write 1%."
        ),
        *SHOWING,
    )
    add_starting_verb(
        commands,
        "sweep",
        "Try every value of one or two parameters or rules.\n\n"
        "At most 400 settings. --matches is the total: by default 20k a setting, up to 1M.",
        STRATEGY,
        argument("axes", _AXES, many=True),
        _AGAINST,
        metric,
        _MATCHES,
        *PLAYING,
        *SHOWING,
    )
    commands.verb(
        "tournament",
        "Rank strategies, all against all.\n\n"
        "--matches is the total: by default 20k a table, up to 1M.",
        argument(
            "strategies", "The entrants. Default: the built-in strategies.", many=True, needed=False
        ),
        metric,
        _MATCHES,
        *PLAYING,
        *SHOWING,
    )
    known = commands.words["position_options"]
    commands.verb(
        "evening",
        "What to expect of an evening, and a fair handicap.",
        argument("strategies", f"The players, in the order of play. {A_STRATEGY}", many=True),
        option("length", "N", "Matches in an evening. Default: 4."),
        option("per_point", "X", "What a point or a cent of the stake is worth in money."),
        option("season", "N", "Evenings in a season. Default: 40."),
        *(option(name, "TEXT", known[name]) for name in known if name == "head_start"),
        option("matches", "N", "Matches to simulate. Default: 50k."),
        *PLAYING,
        *SHOWING,
    )
    commands.verb(
        "compare-rules",
        "A match's length, swing and skill under several rules.",
        argument("rules", "Two or more: PRESET, field=value,... or FILE.toml.", many=True),
        option("player", "STRATEGY", "The better player. Default: master."),
        option("against", "STRATEGY", "The weaker one. Default: heuristic."),
        option("tune", "STRATEGY", "Tune this one under each, to see if the best play differs."),
        option("matches", "N", "Matches in all. Default: 30k for each set of rules."),
        *(each for each in PLAYING if each.name != "rules"),
        *SHOWING,
    )
    commands.verb(
        "tune",
        "Find better parameters, and check them on fresh cards.\n\n"
        "Plays 1M matches in all by default.",
        STRATEGY,
        _AGAINST,
        metric,
        option(
            "parameters", "NAMES", "Those to tune, as a,b or a=0..5,b. Default: all.", many=True
        ),
        _MATCHES,
        option("minutes", "X", "CPU time to spend, in place of --matches."),
        option("start", "given|random", "Where to start. Default: given."),
        *PLAYING,
        option("out", "FILE.toml", "Save the tuned strategy."),
        *SHOWING,
    )
    commands.verb(
        "train",
        "Learn a strategy against named opponents.\n\n"
        "Takes one minute of CPU time by default, and then checks it on fresh cards. Ctrl-C keeps "
        "the best so far.",
        option(
            "against",
            "STRATEGY",
            "An opponent, self or population. Repeat it for several. Default: self.",
            many=True,
        ),
        option("field", "FILE.toml", "A list of opponents and rules, each with a weight."),
        option("minutes", "X", "CPU time to spend."),
        option("matches", "N", "Matches to learn from, in place of --minutes."),
        option("start", "STRATEGY", "What it plays like at first, or blank. Default: master."),
        option(
            "rules",
            "RULES",
            "A preset, PRESET:field=value,... or FILE.toml. Repeat it to learn several.",
            many=True,
        ),
        SEED,
        WORKERS,
        option("out", "FILE.toml", "Save the strategy."),
        *SHOWING,
    )
