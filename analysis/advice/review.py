"""`review`: what each recorded decision cost, judged on what its player could know."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.advice.assumptions import DEFAULT_ROLLOUTS, Assumptions, read_assumptions, read_worlds
from analysis.advice.race import MEASURING, SECOND_OPINION, challenge
from analysis.advice.review_result import Judgement, Review
from analysis.advice.rollouts import Rollouts
from analysis.errors import InputError, quoted
from analysis.model.estimate import together
from analysis.model.game import Game
from analysis.model.position import PlayedMove
from analysis.reading.records.read_record import RecordLike, read_record
from analysis.reading.records.recorded_positions import played_moves, seat_of
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_workers
from analysis.reading.strategies import FieldLike, StrategyLike
from analysis.running.compiling import compiling
from analysis.running.runner import Runner

DEFAULT_WORLDS = 300
SUSPECTS = 5
"""How many of each player's costliest moves are measured again."""
_CLOSER_LOOK = 4


def _rollouts(assumptions: Assumptions, made: PlayedMove) -> Rollouts:
    """Its seed comes from the move's place, so a move's figures do not depend on the others."""
    rollouts = assumptions.roll_out(assumptions.worlds(made.position))
    return rollouts.afresh(made.deal).afresh(made.number).afresh(made.position.decision)


def _judge(assumptions: Assumptions, made: PlayedMove, worlds: int) -> Judgement | None:
    rollouts = _rollouts(assumptions, made)
    position = rollouts.position
    if len(position.moves) == 1:
        return None
    made = made._replace(move=position.listed(made.move))
    rival = challenge(rollouts, made.move, worlds * len(position.moves), worlds)
    better = position.label(rival.move) if rival else None
    return Judgement(made, position.label(made.move), better, rival)


def _confirmed(assumptions: Assumptions, suspect: Judgement, worlds: int) -> Judgement:
    """The costliest of many noisy losses looks costlier than it is, so it gets fresh worlds."""
    assert suspect.rival
    rollouts = _rollouts(assumptions, suspect.made).afresh(SECOND_OPINION).afresh(MEASURING)
    moves = (suspect.rival.move, suspect.made.move)
    rollouts.extend(moves, worlds * _CLOSER_LOOK)
    return replace(suspect, rival=suspect.rival._replace(gap=rollouts.gap(*moves)))


def _suspects(judged: Sequence[Judgement]) -> list[Judgement]:
    costly = sorted((each for each in judged if each.loss > 0), key=lambda each: -each.loss)
    seats = {each.seat for each in costly}
    by_seat = ([each for each in costly if each.seat == seat] for seat in sorted(seats))
    return [each for own in by_seat for each in own[:SUSPECTS]]


def review_of(
    moves: Sequence[PlayedMove],
    players: Sequence[str],
    assumptions: Assumptions,
    worlds: int,
    workers: int,
) -> Review:
    def judge(first: int, count: int) -> list[Judgement | None]:
        return [_judge(assumptions, each, worlds) for each in moves[first : first + count]]

    def confirm(first: int, count: int) -> list[Judgement]:
        return [_confirmed(assumptions, each, worlds) for each in suspects[first : first + count]]

    compiling(_rollouts(assumptions, moves[0]).compile)
    judged: list[Judgement] = []
    with Runner(workers, "Decisions", len(moves)) as runner:
        for _, _, part, _ in runner.chunks(judge, 0, len(moves)):
            runner.progress.advance(len(part))
            judged += filter(None, part)
        suspects = _suspects(judged)
        checked = [
            each for _, _, part, _ in runner.chunks(confirm, 0, len(suspects)) for each in part
        ]
    critical = together(len(suspects))
    worst = [each for each in checked if each.rival and each.rival.gap.estimate(critical).low > 0]
    worst.sort(key=lambda each: -each.loss)
    return Review(tuple(players), judged, worst, assumptions, worlds)


def review(
    game: Game,
    /,
    record: RecordLike,
    *,
    player: int | str | None = None,
    rollouts: StrategyLike = DEFAULT_ROLLOUTS,
    against: FieldLike = None,
    metric: str | None = None,
    worlds: Size = DEFAULT_WORLDS,
    rules: RulesLike = None,
    encoding: str | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Review:
    """Each player's loss per decision and worst moves, judged on what that player could know.

    `player` is a name or a seat; by default all whose cards the record shows are reviewed.
    """
    size, threads = read_worlds(worlds), read_workers(workers)
    match = compiling(lambda: read_record(game, record, rules, encoding))
    seats = range(game.seats) if player is None else [seat_of(match, player)]
    moves = [each for each in played_moves(match) if each.position.seat in seats]
    if not moves:
        whose = "a player" if player is None else quoted(player)
        raise InputError(f"the record has no decision of {whose} whose cards it shows")
    assumed = read_assumptions(match.rules, rollouts, against, metric, match.scored, seed)
    return review_of(moves, match.players, assumed, size, threads)
