"""The commands that score a hand, a match or an evening."""

from typing import Annotated

from typer import Argument, Option

from analysis.cli.game_commands import GameCommands, with_options
from analysis.cli.options import Cards, Encoding, Json, Overwrite, Rules, Seed, SuitOrder, Workers


def add_commands(commands: GameCommands) -> None:
    @commands.verb
    @with_options(commands.words["hand_options"])
    def hand(
        cards: Cards,
        *,
        rules: Rules = None,
        suit_order: SuitOrder = None,
        as_json: Json = False,
        **known: str | None,
    ) -> None: ...

    @commands.verb
    def sheet(
        entries: Annotated[
            list[str], Argument(help="A CSV or xlsx file, - for stdin, or the entries themselves.")
        ],
        *,
        players: Annotated[
            str | None, Option(metavar="A,B", help="All the players, in the order of play.")
        ] = None,
        rules: Rules = None,
        encoding: Encoding = None,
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
    ) -> None: ...

    @commands.verb
    def replay(
        strategies: Annotated[list[str] | None, Argument(help="One for each seat.")] = None,
        *,
        match: Annotated[
            str | None, Option(metavar="N", help="The match's number, from 0. Default: 0.")
        ] = None,
        rules: Rules = None,
        seed: Seed = None,
        record: Annotated[
            str | None, Option(metavar="FILE", help="In place of strategies, a record to check.")
        ] = None,
        encoding: Encoding = None,
        out: Annotated[
            str | None, Option(metavar="FILE", help="Save the record as a .txt or .json file.")
        ] = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Show one match of a run, or a record, move by move."""
