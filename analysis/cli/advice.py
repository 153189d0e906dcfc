"""The commands that judge moves and luck, and the one that explains their columns."""

from functools import partial
from typing import Any

from analysis.cli.calling import call
from analysis.cli.commands import GameCommands
from analysis.cli.options import (
    ENCODING,
    JSON,
    OVERWRITE,
    PLAYING,
    REPORT,
    RULES,
    SEED,
    STRATEGY,
    WORKERS,
    WORLDS,
    WRITING_ROWS,
    argument,
    option,
    rolling_out,
    switch,
)
from analysis.cli.starts import add_starting_verb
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
    metric = option("metric", "NAME", f"What moves are ranked by: {words['move_metrics']}")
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
        option("instead_of", "MOVE", 'Explain the best move against this one: "discard 6C".'),
        *rolling_out("players of all kinds"),
        metric,
        option("precision", "X", "Measure the gap between the two best moves to within X."),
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
        "Each player's grade, loss per decision and mistakes.",
        argument("record", "A record, as JSON or text, or a folder of them."),
        argument("more", "Further records, to add up by player.", many=True, needed=False),
        option("player", "NAME", "Whom to judge, by name or seat. Default: all."),
        *rolling_out("players of all kinds"),
        metric,
        WORLDS,
        switch("detail", "Show every mistake, and the whole game."),
        *_JUDGING,
    )
    commands.verb(
        "luck",
        "How much of a result came from the cards.",
        argument("records", "Records, or folders of them. Several are added up.", many=True),
        option("rollouts", "STRATEGY", "Who plays on. Default: one like each player."),
        option("worlds", "N", "How many times to play on from each deal and draw."),
        *_JUDGING,
    )
    commands.verb(
        "imitate",
        "A strategy that plays like one player of these records.",
        argument("records", "Records, or folders of them.", many=True),
        option("player", "NAME", "Whom to imitate, by name or seat."),
        option("out", "FILE.toml", "Save the strategy, for any verb that takes one."),
        *_JUDGING,
    )
    add_starting_verb(
        commands,
        "decisions",
        "Rows of simulated positions, with each legal move valued.",
        argument("kind", f"The kind of decision: {words['decision_kinds']}"),
        option("positions", "N", "How many to draw. Default: 1,000."),
        option("where", "QUERY", "A pandas query that each position passes."),
        option("player", "STRATEGY", "Who plays into the positions. Default: as --rollouts."),
        WORLDS,
        *rolling_out("master"),
        metric,
        *PLAYING,
        *WRITING_ROWS,
    )
    commands.verb(
        "leaks",
        "Where a strategy loses, and the habits that are better.",
        STRATEGY,
        option(
            "positions", "N", "How many of each kind to try. More find smaller leaks. Default: 400."
        ),
        WORLDS,
        *rolling_out("master"),
        RULES,
        SEED,
        WORKERS,
        option("out", "FILE.py", "Save the habits as a strategy, named FILE.py:better."),
        OVERWRITE,
        JSON,
    )
    tables = f"Which rows: {words['deal']}s, matches, moves (the default) or decisions."
    about = "What each column of simulate and decisions means."
    commands.verb("columns", about, argument("rows", tables, needed=False), JSON)
