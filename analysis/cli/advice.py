"""The commands that judge moves: `advise`, `decide`, `decisions` and `review`."""

import json
import sys
from typing import Annotated, Any

from typer import Argument, Option

from analysis.cli.calling import call, call_quietly
from analysis.cli.game_commands import GameCommands, with_options
from analysis.cli.options import (
    Encoding,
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
)
from analysis.errors import CardlabError, InputError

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


def add_commands(commands: GameCommands) -> None:
    position = {name: ("TEXT", about) for name, about in commands.words["position_options"].items()}
    metric_option = Option(metavar="NAME", help=commands.words["move_metrics"])

    @commands.verb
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
        encoding: Encoding = None,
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

    @commands.add
    @with_options(position)
    def decide(
        strategy: Strategy,
        cards: Hand = None,
        *,
        record: Record = None,
        move: Move = None,
        rules: Rules = None,
        encoding: Encoding = None,
        seed: Seed = None,
        stream: Annotated[
            bool, Option("--stream", help="Answer positions on stdin, one line of JSON each.")
        ] = False,
        as_json: Json = False,
        **known: str | None,
    ) -> None:
        """The move that a strategy makes in a position."""
        options: dict[str, Any] = {
            "cards": cards and " ".join(cards),
            "record": record,
            "move": move,
        }
        options |= {"rules": rules, "encoding": encoding, "seed": seed, **known}
        if stream:
            _stream(commands.game, strategy, options)
        else:
            call(commands.game, "decide", strategy, as_json=as_json, **options)

    @commands.verb
    def decisions(
        kind: Annotated[str, Argument(help=commands.words["decision_kinds"])],
        *,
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

    @commands.verb
    def review(
        record: Annotated[str, Argument(help="A record: JSON, or the text form.")],
        *,
        player: Annotated[
            str | None, Option(metavar="NAME", help="A name or a seat. Default: all.")
        ] = None,
        rollouts: Rollouts = None,
        against: Against = None,
        metric: Annotated[str | None, metric_option] = None,
        worlds: Worlds = None,
        rules: Rules = None,
        encoding: Encoding = None,
        seed: Seed = None,
        workers: Workers = None,
        report: Report = None,
        overwrite: Overwrite = False,
        as_json: Json = False,
    ) -> None:
        """Each player's loss per decision, and the worst moves."""
