"""The commands whose options differ between the games: `simulate` and `hand`."""

from typing import Annotated, Any

import typer
from typer import Option

from analysis.cli.common import (
    Cards,
    Json,
    Out,
    Overwrite,
    Rules,
    Run,
    Scheduler,
    Seats,
    Seed,
    SuitOrder,
    Workers,
    call,
    call_for_rows,
    with_options,
)
from analysis.games import GAMES


def add_commands(commands: typer.Typer, game: str) -> None:
    usage = GAMES[game]
    unit = f"{usage.deal}s"

    @commands.command(help=f"Rows of facts about many {unit} or matches.")
    def simulate(
        strategies: Seats,
        deals: Annotated[
            str | None, Option(f"--{unit}", metavar="N", help=f"Rows of {unit}. Default: 10k.")
        ] = None,
        matches: Annotated[str | None, Option(metavar="N", help="Rows of matches.")] = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        out: Out = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        options: dict[str, Any] = {unit: deals, "matches": matches, "rules": rules}
        options |= {"seed": seed, "workers": workers, "run": run, "scheduler": scheduler}
        call_for_rows(
            game, "simulate", as_json, *strategies, out=out, overwrite=overwrite, **options
        )

    @commands.command(help=usage.hand_help)
    @with_options(usage.hand_options)
    def hand(
        cards: Cards,
        *,
        rules: Rules = None,
        suit_order: SuitOrder = None,
        as_json: Json = False,
        **known: str | None,
    ) -> None:
        call(game, "hand", as_json, " ".join(cards), rules=rules, suit_order=suit_order, **known)
