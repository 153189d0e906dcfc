"""The commands that judge moves: `advise`, `decide`, `decisions` and `review`."""

import json
import sys
from typing import Annotated, Any

import typer
from typer import Argument, Option

from analysis.cli.common import (
    Json,
    Out,
    Overwrite,
    Report,
    Rules,
    Run,
    Scheduler,
    Seed,
    Strategy,
    Workers,
    call,
    call_for_rows,
    call_quietly,
    with_options,
)
from analysis.errors import CardlabError, InputError
from analysis.games import GAMES

Hand = Annotated[list[str] | None, Argument(help='Your cards, such as "7H 8H 9H KS ...".')]
Record = Annotated[str | None, Option(metavar="FILE", help="A record, in place of the cards.")]
Move = Annotated[
    str | None,
    Option(metavar="N:N", help="The record's deal and move. Default: where it breaks off."),
]
Rollouts = Annotated[
    str | None, Option(metavar="STRATEGY", help="Who plays on after the move. Default: expert.")
]
Against = Annotated[
    list[str] | None,
    Option(
        metavar="STRATEGY",
        help="The opponent; repeat it for two that differ. Default: as --rollouts.",
    ),
]
Worlds = Annotated[str | None, Option(metavar="N", help="Worlds in which to measure each move.")]


def _answer(game: str, strategy: str, line: bytes, options: dict[str, Any]) -> dict[str, Any]:
    try:
        try:
            asked = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the line is not JSON: {error}") from None
        if not isinstance(asked, dict) or "strategy" in asked:
            raise InputError('each line must be a position, such as {"cards": "7H 8H ..."}')
        return call_quietly(game, "decide", strategy, **options | asked).to_dict()
    except CardlabError as error:
        return {"error": str(error)}


def _stream(game: str, strategy: str, options: dict[str, Any]) -> None:
    call_quietly(game, "strategy", strategy)  # a wrong name is refused before any line is read
    for line in sys.stdin.buffer:
        print(json.dumps(_answer(game, strategy, line, options)), flush=True)


def add_commands(commands: typer.Typer, game: str) -> None:
    usage = GAMES[game]
    position = {name: ("TEXT", about) for name, about in usage.position_options.items()}
    metric_option = Option(metavar="NAME", help=usage.move_metrics)

    @commands.command()
    @with_options(position)
    def advise(
        cards: Hand = None,
        *,
        record: Record = None,
        move: Move = None,
        rollouts: Rollouts = None,
        against: Against = None,
        metric: Annotated[str | None, metric_option] = None,
        precision: Annotated[
            str | None, Option(metavar="X", help="Know the gap of the best two to within X.")
        ] = None,
        worlds: Worlds = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
        **known: str | None,
    ) -> None:
        """Every legal move with its value and the reasons.

        The hand alone is enough. Add whatever else you know.
        """
        options = {"record": record, "move": move, "rollouts": rollouts, "against": against}
        options |= {"metric": metric, "precision": precision, "worlds": worlds}
        options |= {"rules": rules, "seed": seed, "workers": workers, "report": report}
        typed = [" ".join(cards)] if cards else []
        call(game, "advise", as_json, *typed, **known, **options, overwrite=overwrite)

    @commands.command()
    @with_options(position)
    def decide(
        strategy: Strategy,
        cards: Hand = None,
        *,
        record: Record = None,
        move: Move = None,
        rules: Rules = None,
        seed: Seed = None,
        stream: Annotated[
            bool, Option("--stream", help="Answer positions on stdin, one line of JSON each.")
        ] = False,
        as_json: Json = False,
        **known: str | None,
    ) -> None:
        """The move that a strategy makes in a position."""
        options = {"cards": cards and " ".join(cards), "record": record, "move": move}
        options |= {"rules": rules, "seed": seed, **known}
        if stream:
            _stream(game, strategy, options)
        else:
            call(game, "decide", as_json, strategy, **options)

    @commands.command()
    def decisions(
        kind: Annotated[str, Argument(help=usage.decision_kinds)],
        positions: Annotated[str | None, Option(metavar="N", help="Default: 1,000.")] = None,
        worlds: Worlds = None,
        rollouts: Rollouts = None,
        against: Against = None,
        metric: Annotated[str | None, metric_option] = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        run: Run = None,
        scheduler: Scheduler = None,
        out: Out = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Rows of simulated positions, with each legal move valued."""
        options: dict[str, Any] = {"positions": positions, "worlds": worlds, "metric": metric}
        options |= {"rollouts": rollouts, "against": against, "rules": rules, "seed": seed}
        options |= {"workers": workers, "run": run, "scheduler": scheduler}
        call_for_rows(game, "decisions", as_json, kind, out=out, overwrite=overwrite, **options)

    @commands.command()
    def review(
        record: Annotated[str, Argument(help="A record: JSON, or the text form.")],
        player: Annotated[
            str | None, Option(metavar="NAME", help="A name or a seat. Default: all.")
        ] = None,
        rollouts: Rollouts = None,
        against: Against = None,
        metric: Annotated[str | None, metric_option] = None,
        worlds: Worlds = None,
        rules: Rules = None,
        seed: Seed = None,
        workers: Workers = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Each player's loss per decision, and the worst moves."""
        options = {"player": player, "rollouts": rollouts, "against": against, "metric": metric}
        options |= {"worlds": worlds, "rules": rules, "seed": seed, "workers": workers}
        call(game, "review", as_json, record, **options, report=report, overwrite=overwrite)
