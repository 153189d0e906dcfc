"""How arguments and options are declared, and those that several commands take."""

from inspect import Parameter
from typing import Annotated, Any

from typer import Argument, Option


def argument(name: str, about: str, many: bool = False, needed: bool = True) -> Parameter:
    kind: Any = list[str] if many else str
    return Parameter(
        name,
        Parameter.POSITIONAL_OR_KEYWORD,
        default=Parameter.empty if needed else None,
        annotation=Annotated[kind if needed else kind | None, Argument(help=about)],
    )


def option(name: str, takes: str, about: str, many: bool = False) -> Parameter:
    """Its value reaches the verb as text, so Python and the command line read it alike."""
    kind: Any = list[str] if many else str
    hint = Annotated[kind | None, Option(metavar=takes, help=about)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=hint)


def switch(name: str, about: str) -> Parameter:
    hint = Annotated[bool, Option(f"--{name.removeprefix('as_').replace('_', '-')}", help=about)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=False, annotation=hint)


A_STRATEGY = "A strategy: NAME, NAME:field=value,..., FILE.toml or FILE.py:NAME."
STRATEGY = argument("strategy", A_STRATEGY)
RULES = option("rules", "RULES", "A preset, PRESET:field=value,... or FILE.toml.")
ENCODING = option("encoding", "NAME", "The encoding of a file that is misread, such as cp1257.")
SEED = option("seed", "N", "Fixes every shuffle. Default: one is drawn and shown.")
WORKERS = option("workers", "N", "How many threads play. Default: one for each core.")
RUN = option("run", "FOLDER", "Keep the work there, for `cardlab resume`.")
SCHEDULER = option("scheduler", "ADDRESS", "Play on a Dask cluster, as tcp://HOST:8786.")
PLOT = option("plot", "FILE", "Save a picture: .png, .svg or .pdf.")
REPORT = option("report", "FILE.html", "Save the result as a self-contained page.")
OVERWRITE = switch("overwrite", "Replace the file if it exists.")
JSON = switch("as_json", "Print the result as JSON.")

PLAYING = RULES, SEED, WORKERS, RUN, SCHEDULER
SHOWING = PLOT, REPORT, OVERWRITE, JSON
WRITING_ROWS = (
    option("out", "FILE", "A .parquet or .csv file. Default: CSV on stdout."),
    OVERWRITE,
    JSON,
)

WORLDS = option("worlds", "N", "Try each move on so many guesses at the hidden cards.")


def rolling_out(opponent: str) -> tuple[Parameter, ...]:
    return (
        option("rollouts", "STRATEGY", "Who plays on for you after the move. Default: master."),
        option(
            "against",
            "STRATEGY",
            f"The opponent. Repeat it for two that differ. Default: {opponent}.",
            many=True,
        ),
    )
