"""The commands that judge moves: `advise`, `decide` and `review`."""

from functools import partial
from typing import Any

from analysis.cli.calling import call
from analysis.cli.commands import GameCommands
from analysis.cli.options import (
    ENCODING,
    JSON,
    OVERWRITE,
    REPORT,
    ROLLING_OUT,
    RULES,
    SEED,
    STRATEGY,
    WORKERS,
    WORLDS,
    argument,
    option,
    switch,
)
from analysis.cli.stream import answer_stream

_JUDGING = RULES, ENCODING, SEED, WORKERS, REPORT, OVERWRITE, JSON


def _decide(
    game: str,
    strategy: str,
    cards: str | None = None,
    *,
    stream: bool,
    as_json: bool,
    **options: Any,
) -> None:
    if stream:
        answer_stream(game, strategy, options | {"cards": cards})
    else:
        call(game, "decide", strategy, cards, as_json=as_json, **options)


def add_commands(commands: GameCommands) -> None:
    words = commands.words
    metric = option("metric", "NAME", words["move_metrics"])
    position = (
        argument("cards", 'Your cards, such as "7H 8H 9H KS ...".', many=True, needed=False),
        *(option(name, "TEXT", about) for name, about in words["position_options"].items()),
        option("record", "FILE", "A record, in place of the cards."),
        option("move", "N:N", "The record's deal and move. Default: where it breaks off."),
    )
    commands.verb(
        "advise",
        "The best move, what it gains, and why.\n\n"
        "The hand alone is enough. Add whatever else you know.",
        *position,
        *ROLLING_OUT,
        metric,
        option("precision", "X", "Know the gap of the best two to within X."),
        WORLDS,
        switch("detail", "Show every move, all its figures, and where the hidden cards are."),
        option("likely_hands", "N", "Show so many hands that the opponents may hold."),
        *_JUDGING,
    )
    commands.add(
        "decide",
        "The move that a strategy makes in a position.",
        STRATEGY,
        *position,
        RULES,
        ENCODING,
        SEED,
        switch("stream", "Answer positions on stdin, one line of JSON each."),
        JSON,
        run=partial(_decide, commands.game),
    )
    commands.verb(
        "review",
        "Each player's grade and loss per decision, and the mistakes.",
        argument("record", "A record, as JSON or text, or a folder of them."),
        argument("more", "Further records, to add up by player.", many=True, needed=False),
        option("player", "NAME", "A name or a seat. Default: all."),
        *ROLLING_OUT,
        metric,
        WORLDS,
        switch("detail", "Show every mistake, and the whole game."),
        *_JUDGING,
    )
