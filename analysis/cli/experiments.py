"""The commands that play many matches."""

from typing import Annotated

from typer import Argument, Option

from analysis.cli.game_commands import GameCommands, with_options
from analysis.cli.options import (
    Json,
    Matches,
    Out,
    Overwrite,
    Plot,
    Report,
    Rules,
    Run,
    Scheduler,
    Seats,
    Seed,
    Strategy,
    Workers,
)

Against = Annotated[
    list[str] | None,
    Option(metavar="STRATEGY", help="An opponent; repeat for several. Default: the strategy."),
]


def add_commands(commands: GameCommands) -> None:
    metric_option = Option(metavar="NAME", help=commands.words["match_metrics"])
    unit = f"{commands.words['deal']}s"

    @commands.verb
    @with_options({unit: ("N", f"Rows of {unit}. Default: 10k.")})
    def simulate(
        strategies: Seats,
        *,
        matches: Annotated[str | None, Option(metavar="N", help="Rows of matches.")] = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        out: Out = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
        **known: str | None,
    ) -> None: ...

    simulate.__doc__ = f"Rows of facts about many {unit} or matches."

    @commands.verb
    def compare(
        first: Strategy,
        second: Strategy,
        *,
        matches: Matches = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        metric: Annotated[str | None, metric_option] = None,
        until: Annotated[
            str | None, Option(metavar="decided", help="Stop once one is clearly better.")
        ] = None,
        precision: Annotated[
            str | None, Option(metavar="X", help="Stop once the metric is known to within X.")
        ] = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Which of two strategies is better, and how surely.

        Plays 100k matches by default. With --until or --precision, --matches is the upper
        limit, 10M by default.
        """

    @commands.verb
    def sweep(
        strategy: Strategy,
        axes: Annotated[
            list[str],
            Argument(help="One or two of NAME=A..B, NAME=A..B:STEP, NAME=A,B,C, rules.NAME=..."),
        ],
        *,
        against: Against = None,
        metric: Annotated[str | None, metric_option] = None,
        matches: Matches = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Try every value of one or two parameters or rules.

        At most 400 settings. --matches is the total: by default 20k a setting, up to 1M.
        """

    @commands.verb
    def tournament(
        strategies: Annotated[
            list[str] | None, Argument(help="The entrants. Default: the built-in strategies.")
        ] = None,
        *,
        metric: Annotated[str | None, metric_option] = None,
        matches: Matches = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Rank strategies, all against all.

        --matches is the total: by default 20k a table, up to 1M.
        """

    @commands.verb
    def tune(
        strategy: Strategy,
        *,
        against: Against = None,
        metric: Annotated[str | None, metric_option] = None,
        parameters: Annotated[
            list[str] | None,
            Option(metavar="NAMES", help="Those to tune, as a,b or a=0..5,b. Default: all."),
        ] = None,
        matches: Matches = None,
        minutes: Annotated[
            str | None, Option(metavar="X", help="CPU time to spend, in place of --matches.")
        ] = None,
        start: Annotated[
            str | None, Option(metavar="given|random", help="Where to start. Default: given.")
        ] = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        out: Annotated[
            str | None, Option(metavar="FILE.toml", help="Save the tuned strategy.")
        ] = None,
        plot: Plot = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Search for better parameters, and check them on fresh cards.

        Plays 1M matches in all by default.
        """
