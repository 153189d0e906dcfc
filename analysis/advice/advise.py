"""`advise`: choose the best move on some worlds, and measure every move on others."""

import math
from dataclasses import dataclass, replace

from analysis import settings
from analysis.advice.advice import Advice, Option, SecondOpinion
from analysis.advice.assumptions import MOST_WORLDS, Assumptions, read_worlds
from analysis.advice.position import Measure
from analysis.advice.race import CHOOSING, MEASURING, SECOND_OPINION, challenge, race
from analysis.advice.trial import Trial
from analysis.advice.whereabouts import WORLDS, whereabouts
from analysis.errors import InputError
from analysis.playing.compiling import compiling
from analysis.playing.runner import Runner
from analysis.positions.knowledge import Knowledge, Move
from analysis.sizes import Size
from simcore.parameters import Parameter

_PRECISIONS = Parameter(1.0, 1e-6, 1e6)
_FIRST_WORLDS = 200
_SPARE = 1.05
_ERRORS_EACH_SIDE = 2
_LOOSER_FOR_OTHERS = 2
_SHARE_OF_A_GAP = 1 / 3
_CHOOSING_MOVES = 3
_SECOND_OPINION_SHARE = 1 / 3
_STAGES = 3  # choosing, measuring and the second opinion cost roughly alike


@dataclass(frozen=True)
class Effort:
    """Every move is measured in so many worlds, and in more until the gaps are this precise."""

    worlds: int
    precision: float = math.inf

    def typical_worlds(self, measure: Measure) -> int:
        needed = math.ceil((_ERRORS_EACH_SIDE * measure.spread / self.precision) ** 2)
        return min(max(needed, self.worlds), MOST_WORLDS)


def read_effort(metric: Measure, precision: float | str | None, worlds: Size | None) -> Effort:
    if worlds is not None:
        if precision is not None:
            raise InputError("give precision or worlds, not both")
        return Effort(read_worlds(worlds))
    if precision is None:
        return Effort(_FIRST_WORLDS, metric.precision)
    return Effort(_FIRST_WORLDS, float(settings.check_value("precision", _PRECISIONS, precision)))


def _ranked(trial: Trial, best: Move) -> list[Move]:
    others = [move for move in trial.position.moves if move != best]
    return sorted(others, key=lambda move: -trial.gap(move, best).mean)


def _worlds_wanted(trial: Trial, best: Move, effort: Effort) -> dict[Move, int]:
    """The moves whose gaps are still too vague. One that is far behind may stay rough."""
    wanted = {}
    for place, move in enumerate(_ranked(trial, best)):
        gap, worlds = trial.gap(move, best).estimate(), trial.worlds(move)
        rough = max(_LOOSER_FOR_OTHERS * effort.precision, -gap.mean * _SHARE_OF_A_GAP)
        reach = rough if place else effort.precision
        if gap._half_width > reach and worlds < MOST_WORLDS:
            needed = worlds * _SPARE * (gap._half_width / reach) ** 2
            # At most doubling keeps one unlucky early estimate from running up the bill.
            wanted[move] = math.ceil(min(needed, 2 * worlds, MOST_WORLDS))
    return wanted


def _measure(trial: Trial, best: Move, effort: Effort) -> None:
    trial.extend(trial.position.moves, effort.worlds)
    typical, others = effort.typical_worlds(trial.position.measures[0]), _ranked(trial, best)
    if not others:
        trial.extend([best], typical)
        return
    if typical > effort.worlds:
        # Where the stakes are small, as on a sheet of one column, so are the gaps to be told apart.
        reach = trial.gap_beside(others[0], best)._half_width * math.sqrt(effort.worlds / typical)
        effort = replace(effort, precision=min(effort.precision, reach))
    while wanted := _worlds_wanted(trial, best, effort):
        for worlds in sorted(set(wanted.values())):
            trial.extend([best, *(move for move in wanted if wanted[move] >= worlds)], worlds)


def _option(trial: Trial, move: Move, best: Move) -> Option:
    position = trial.position
    gap = trial.gap_beside(move, best)
    names = [measure.name for measure in position.measures]
    return Option(
        position.label(move),
        trial.value_beside(move, best),
        gap,
        move != best and gap.high >= 0,
        dict(zip(names[1:], trial.measured(move)[1:], strict=True)),
        trial.worlds(move),
        position.facts(move),
    )


def _second_opinion(trial: Trial, against: str, best: Move, worlds: int) -> SecondOpinion:
    rival = challenge(trial.afresh(SECOND_OPINION), best, _CHOOSING_MOVES * worlds, worlds)
    if rival is None or (gap := rival.gap.estimate()).low <= 0:
        return SecondOpinion(against, None, None)
    return SecondOpinion(against, trial.position.label(rival.move), gap)


def advise(knowledge: Knowledge, assumptions: Assumptions, effort: Effort, workers: int) -> Advice:
    position, other = assumptions.position(knowledge), assumptions.with_another_style()
    for each in (assumptions, other):
        compiling(each.trial(position).compile)
    typical = effort.typical_worlds(assumptions.measure)
    with Runner(workers, "Rollouts", _STAGES * _CHOOSING_MOVES * typical) as runner:
        trial = assumptions.trial(position, runner)
        best = race(trial.afresh(CHOOSING), _CHOOSING_MOVES * typical)
        measuring = trial.afresh(MEASURING)
        _measure(measuring, best, effort)
        checking = math.ceil(typical * _SECOND_OPINION_SHARE)
        opinion = _second_opinion(other.trial(position, runner), other.opponents, best, checking)
    options = [_option(measuring, move, best) for move in (best, *_ranked(measuring, best))]
    hidden = compiling(lambda: whereabouts(measuring, WORLDS))
    return Advice(options, opinion, position, assumptions, hidden)
