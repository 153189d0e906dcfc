"""`review`: what each recorded decision cost, judged on what its player could know."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.advice.assumptions import Assumptions
from analysis.advice.judgement import Judgement, Review
from analysis.advice.race import MEASURING, SECOND_OPINION, challenge
from analysis.advice.trial import Trial
from analysis.playing.compiling import compiling
from analysis.playing.runner import Runner
from analysis.positions.knowledge import Moment
from analysis.statistics import together

DEFAULT_WORLDS = 300
SUSPECTS = 5
"""How many of each player's costliest moves are measured again."""
_CLOSER_LOOK = 4


def _trial(assumptions: Assumptions, moment: Moment) -> Trial:
    """Its seed comes from the move's place, so a move's figures do not depend on the others."""
    trial = assumptions.trial(assumptions.position(moment.knowledge))
    return trial.afresh(moment.deal).afresh(moment.number).afresh(moment.knowledge.decision)


def _judge(assumptions: Assumptions, moment: Moment, worlds: int) -> Judgement | None:
    trial = _trial(assumptions, moment)
    position = trial.position
    if len(position.moves) == 1:
        return None
    moment = moment._replace(move=position.listed(moment.move))
    rival = challenge(trial, moment.move, worlds * len(position.moves), worlds)
    better = position.label(rival.move) if rival else None
    return Judgement(moment, position.label(moment.move), better, rival)


def _confirmed(assumptions: Assumptions, suspect: Judgement, worlds: int) -> Judgement:
    """The costliest of many noisy losses looks costlier than it is, so it gets fresh worlds."""
    assert suspect.rival
    trial = _trial(assumptions, suspect.moment).afresh(SECOND_OPINION).afresh(MEASURING)
    moves = (suspect.rival.move, suspect.moment.move)
    trial.extend(moves, worlds * _CLOSER_LOOK)
    return replace(suspect, rival=suspect.rival._replace(gap=trial.gap(*moves)))


def _suspects(judged: Sequence[Judgement]) -> list[Judgement]:
    costly = sorted((each for each in judged if each.loss > 0), key=lambda each: -each.loss)
    seats = {each.seat for each in costly}
    by_seat = ([each for each in costly if each.seat == seat] for seat in sorted(seats))
    return [each for own in by_seat for each in own[:SUSPECTS]]


def review(
    moments: Sequence[Moment],
    players: Sequence[str],
    assumptions: Assumptions,
    worlds: int,
    workers: int,
) -> Review:
    def judge(first: int, count: int) -> list[Judgement | None]:
        return [_judge(assumptions, each, worlds) for each in moments[first : first + count]]

    def confirm(first: int, count: int) -> list[Judgement]:
        return [_confirmed(assumptions, each, worlds) for each in suspects[first : first + count]]

    compiling(_trial(assumptions, moments[0]).compile)
    judged: list[Judgement] = []
    with Runner(workers, "Decisions", len(moments)) as runner:
        for part in runner.chunks(judge, 0, len(moments)):
            runner.progress.advance(len(part))
            judged += filter(None, part)
        suspects = _suspects(judged)
        checked = [each for part in runner.chunks(confirm, 0, len(suspects)) for each in part]
    critical = together(len(suspects))
    worst = [each for each in checked if each.rival and each.rival.gap.estimate(critical).low > 0]
    worst.sort(key=lambda each: -each.loss)
    return Review(tuple(players), judged, worst, assumptions, worlds)
