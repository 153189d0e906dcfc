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
)

_DEAL_OPTIONS = {"gin": "hands", "rinjonas": "deals"}


def _add_simulate(commands: typer.Typer, game: str) -> None:
    unit = _DEAL_OPTIONS[game]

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


def _gin_hand(
    cards: Cards,
    against: Annotated[
        str | None, Option(metavar="CARDS", help="The defender's ten cards, to score a knock.")
    ] = None,
    taken: Annotated[
        str | None, Option(metavar="CARD", help="Of eleven cards, one just taken from the pile.")
    ] = None,
    pile: Annotated[
        str | None, Option(metavar="CARDS", help="The discards, which can decide the spread.")
    ] = None,
    upcard: Annotated[
        str | None, Option(metavar="CARD", help="The first upcard, where the rules use it.")
    ] = None,
    rules: Rules = None,
    suit_order: SuitOrder = None,
    as_json: Json = False,
) -> None:
    """Melds, deadwood, best discard, and what a knock scores."""
    known = {"against": against, "taken": taken, "pile": pile, "upcard": upcard}
    call("gin", "hand", as_json, " ".join(cards), rules=rules, suit_order=suit_order, **known)


def _rinjonas_hand(
    cards: Cards,
    turned: Annotated[
        str | None, Option(metavar="CARD", help="The turned card, whose suit is trumps.")
    ] = None,
    trumps: Annotated[
        str | None, Option(metavar="SUIT", help="The trump suit, in place of --turned.")
    ] = None,
    led: Annotated[
        str | None, Option(metavar="CARD", help="A card led, to see which may be played to it.")
    ] = None,
    rules: Rules = None,
    suit_order: SuitOrder = None,
    as_json: Json = False,
) -> None:
    """A hand's trumps and points, and the dealer's legal discards."""
    known = {"turned": turned, "trumps": trumps, "led": led}
    call("rinjonas", "hand", as_json, " ".join(cards), rules=rules, suit_order=suit_order, **known)


def add_commands(commands: typer.Typer, game: str) -> None:
    _add_simulate(commands, game)
    commands.command("hand")(_gin_hand if game == "gin" else _rinjonas_hand)
