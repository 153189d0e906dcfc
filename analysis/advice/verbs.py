"""`advise`, `decide` and `review` as users call them: reading the position and the options."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from analysis.advice import advise as advising
from analysis.advice import decide as deciding
from analysis.advice import review as reviewing
from analysis.advice.advice import Advice
from analysis.advice.assumptions import DEFAULT_ROLLOUTS, read_assumptions, read_worlds
from analysis.advice.judgement import Review
from analysis.errors import InputError, quoted, unknown
from analysis.experiments.field import FieldLike
from analysis.game import Game
from analysis.playing.compiling import compiling
from analysis.positions.asking import Cards
from analysis.positions.knowledge import Knowledge
from analysis.records.replaying import RecordLike
from analysis.rules import RulesLike, read_rules
from analysis.sizes import Size, read_workers
from analysis.strategies.lookup import StrategyLike

_RECORD_ENDINGS = (".json", ".txt")


def _recorded(
    game: Game, record: RecordLike, move: int | str | None, rules: RulesLike
) -> Knowledge:
    parts = [] if move is None else [part.strip() for part in str(move).split(":")]
    decision = parts.pop() if parts and parts[-1].isalpha() else None
    if len(parts) > 2:
        raise InputError(f"write move as {game.deal.upper()}:MOVE, such as 0:7, not {quoted(move)}")
    deal, number = [None, None, *parts][-2:]
    return game.record_reader()(record, rules)._knowledge(deal, number, decision)


def _read_knowledge(
    game: Game,
    cards: Cards | None,
    record: RecordLike | None,
    move: int | str | None,
    rules: RulesLike,
    known: Mapping[str, Any],
) -> Knowledge:
    for option in known:
        if option not in game.position_options:
            raise unknown("option", option, game.position_options)
    if record is None and isinstance(cards, str | os.PathLike):  # noqa: SIM102
        if os.fspath(cards).lower().endswith(_RECORD_ENDINGS):
            cards, record = None, cards
    if record is not None:
        given = ["cards"] * (cards is not None) + [key for key in known if known[key] is not None]
        if given:
            raise InputError(f"the record tells the whole position; leave out {given[0]}")
        return _recorded(game, record, move, rules)
    if cards is None:
        raise InputError("give the cards of a hand, or a record")
    if move is not None:
        raise InputError("move names a move in a record; give the record too")
    checked = read_rules(game, rules)
    return compiling(lambda: game.position_reader()(checked, cards, **known))


def advise(
    game: Game,
    /,
    cards: Cards | None = None,
    *,
    record: RecordLike | None = None,
    move: int | str | None = None,
    rollouts: StrategyLike = DEFAULT_ROLLOUTS,
    against: FieldLike = None,
    metric: str | None = None,
    precision: float | str | None = None,
    worlds: Size | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    **known: Any,
) -> Advice:
    """Every legal move with its value, its gap to the best, and the reasons.

    Give a hand, with whatever else is `known`, or a `record` and a `move` in it, such as "0:7".
    Moves are played on by `rollouts`, against itself unless `against` names others.
    """
    knowledge = _read_knowledge(game, cards, record, move, rules, known)
    assumed = read_assumptions(knowledge.rules, rollouts, against, metric, knowledge.scored, seed)
    effort = advising.read_effort(assumed.measure, precision, worlds)
    return advising.advise(knowledge, assumed, effort, read_workers(workers))


def decide(
    game: Game,
    /,
    strategy: StrategyLike,
    cards: Cards | None = None,
    *,
    record: RecordLike | None = None,
    move: int | str | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    **known: Any,
) -> deciding.Decision:
    """The move that a strategy makes. The position is given as for `advise`."""
    return deciding.decide(_read_knowledge(game, cards, record, move, rules, known), strategy, seed)


def review(
    game: Game,
    /,
    record: RecordLike,
    *,
    player: int | str | None = None,
    rollouts: StrategyLike = DEFAULT_ROLLOUTS,
    against: FieldLike = None,
    metric: str | None = None,
    worlds: Size = reviewing.DEFAULT_WORLDS,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Review:
    """Each player's loss per decision and worst moves, judged on what that player could know.

    `player` is a name or a seat; by default all whose cards the record shows are reviewed.
    """
    size, threads = read_worlds(worlds), read_workers(workers)
    match = game.record_reader()(record, rules)
    seats = range(game.seats) if player is None else [match._seat(player)]
    moments = [each for each in match._moments() if each.knowledge.view["seat"] in seats]
    if not moments:
        whose = "a player" if player is None else quoted(player)
        raise InputError(f"the record has no decision of {whose} whose cards it shows")
    scored = moments[0].knowledge.scored
    assumed = read_assumptions(match._rules, rollouts, against, metric, scored, seed)
    return reviewing.review(moments, match._players, assumed, size, threads)
