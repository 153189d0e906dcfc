"""The command that scores a real evening."""

from typing import Annotated

import typer
from typer import Argument, Option

from analysis.cli.common import Json, Rules, Seed, Workers, call
from analysis.games import GAMES


def add_commands(commands: typer.Typer, game: str) -> None:
    @commands.command(help=GAMES[game].sheet_help)
    def sheet(
        entries: Annotated[
            list[str], Argument(help="A CSV or xlsx file, - for stdin, or the entries themselves.")
        ],
        players: Annotated[
            str | None, Option(metavar="A,B", help="All the players, in the order of play.")
        ] = None,
        rules: Rules = None,
        encoding: Annotated[
            str | None, Option(metavar="NAME", help="Of a CSV file, if unclear: cp1257, cp1250...")
        ] = None,
        worksheet: Annotated[
            str | None, Option(metavar="NAME", help="Of an xlsx file with scores in several.")
        ] = None,
        expect: Annotated[
            bool, Option("--expect", help="Estimate the result of an unfinished match.")
        ] = False,
        strategy: Annotated[
            list[str] | None,
            Option(metavar="NAME", help="Once for all, or once a player. Default: heuristic."),
        ] = None,
        dealer: Annotated[str | None, Option(metavar="NAME", help="Who deals next.")] = None,
        matches: Annotated[
            str | None, Option(metavar="N", help="How often to play it out. Default: 10k.")
        ] = None,
        seed: Seed = None,
        workers: Workers = None,
        as_json: Json = False,
    ) -> None:
        reading = {"players": players, "rules": rules, "encoding": encoding, "worksheet": worksheet}
        playing = {"expect": expect, "strategy": strategy or None, "dealer": dealer}
        run = {"matches": matches, "seed": seed, "workers": workers}
        call(game, "sheet", as_json, *entries, **reading, **playing, **run)
