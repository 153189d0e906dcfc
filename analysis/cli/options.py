"""The arguments and options that several commands take."""

from typing import Annotated

from typer import Argument, Option

_STRATEGY = "A strategy: NAME, NAME:field=value,..., FILE.toml or FILE.py:NAME."

Strategy = Annotated[str, Argument(help=_STRATEGY)]
Seats = Annotated[list[str], Argument(help=f"One for each seat. {_STRATEGY}")]
Cards = Annotated[list[str], Argument(help='Cards, such as "7H 8H 9H KS".')]
Rules = Annotated[
    str | None, Option(metavar="RULES", help="PRESET, PRESET:field=value,... or FILE.toml.")
]
Seed = Annotated[str | None, Option(metavar="N", help="Without one, a seed is drawn and shown.")]
Workers = Annotated[str | None, Option(metavar="N", help="Threads. Default: one a core.")]
Run = Annotated[
    str | None, Option(metavar="FOLDER", help="Keep the work there, for `cardlab resume`.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on a Dask cluster, as tcp://HOST:8786.")
]
Matches = Annotated[str | None, Option(metavar="N", help="Matches to play, such as 100k or 1M.")]
Out = Annotated[
    str | None, Option(metavar="FILE", help="A .parquet or .csv file. Default: CSV on stdout.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the file if it exists.")]
Report = Annotated[
    str | None, Option(metavar="FILE.html", help="Save the result as a self-contained page.")
]
SuitOrder = Annotated[
    str | None, Option(metavar="SHDC", help="The order of suits in a dotted hand.")
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Plot = Annotated[str | None, Option(metavar="FILE", help="Save a picture: .png, .svg or .pdf.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="Of a sheet or record, if misread: cp1257, cp1250...")
]
