"""`review`: what each recorded decision cost, in one record or many."""

from collections.abc import Iterator, Sequence

from analysis.advice.appraisal import read_worlds
from analysis.advice.compiling_ahead import compile_ahead
from analysis.advice.judge import Judge, read_judge
from analysis.advice.judged_moves import SUSPECTS, Judgement, judge_moves, judge_slip
from analysis.advice.losses import Losses, Reviewed
from analysis.advice.review_result import Review
from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.position import PlayedMove
from analysis.model.record import Record
from analysis.reading.record_files import RecordsLike, read_records
from analysis.reading.records.recorded_positions import played_moves, seats_of, slips
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_workers
from analysis.reading.strategies import FieldLike, StrategyLike
from analysis.running.compiling import compiling
from analysis.running.runner import Runner, workers_for

DEFAULT_WORLDS = 200


def _moves(record: Record, seats: Sequence[int]) -> Iterator[PlayedMove]:
    for deal, number, position, move in played_moves(record):
        if position.seat in seats:
            made = position.as_recorded(move, record.deals[deal], number)
            yield PlayedMove(deal, number, position, made)


def _judged(
    record: Record, seats: Sequence[int], judge: Judge, size: int, suspects: int, runner: Runner
) -> list[Judgement]:
    moves = compiling(lambda: list(_moves(record, seats)))
    judges = compiling(lambda: {seat: judge.by_deal(record, moves, seat) for seat in seats})
    chosen = [(m, judges[m.position.seat][m.deal]) for m in moves if len(m.position.choices) > 1]
    runner.progress.advance(len(moves) - len(chosen))
    judged = judge_moves(chosen, size, suspects, runner)
    judged += compiling(
        lambda: [judge_slip(each, judge, size) for each in slips(record) if each.seat in seats]
    )
    return sorted(judged, key=lambda each: (each.deal, each.number))


def review(
    game: Game,
    /,
    record: RecordsLike,
    *more: RecordsLike,
    player: int | str | None = None,
    rollouts: StrategyLike | None = None,
    against: FieldLike = None,
    metric: str | None = None,
    worlds: Size | None = None,
    detail: bool = False,
    rules: RulesLike = None,
    encoding: str | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Review:
    """Each player's loss per decision and mistakes, judged on what that player could know.

    Several records, or a folder of them, are added up by player and by kind of decision. `player`
    is a name or a seat; by default all whose cards a record shows are reviewed. `detail` shows
    every move.
    """
    size, suspects = (DEFAULT_WORLDS, SUSPECTS) if worlds is None else (read_worlds(worlds), 0)
    compile_ahead(game, read_workers(workers))
    records = compiling(lambda: read_records(game, [record, *more], rules, encoding))
    (first, opening), *_ = records
    for label, each in records:
        if each.rules.values != opening.rules.values:
            raise InputError(
                f"{quoted(first)} and {quoted(label)} have different rules, so their losses cannot "
                "be added up; review them apart"
            )
    judge = read_judge(opening.rules, rollouts, against, metric, seed)
    seats = [seats_of(each, player, len(records) > 1) for _, each in records]
    total = sum(
        sum(1 for _ in _moves(each, own)) for (_, each), own in zip(records, seats, strict=True)
    )
    with Runner(workers_for(workers, judge.players), "Decisions", total) as runner:
        reviewed = [
            Reviewed(label, each, _judged(each, own, judge, size, suspects, runner))
            for (label, each), own in zip(records, seats, strict=True)
        ]
    if not total and not any(each.judged for each in reviewed):
        whose = "a player" if player is None else quoted(player)
        subject = "the record has no" if len(records) == 1 else "no record has a"
        raise InputError(f"{subject} decision of {whose} whose cards it shows")
    return Review(Losses(reviewed, judge.metric), judge, size, detail)
