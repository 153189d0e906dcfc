"""`advise`: choose the best move on some worlds, and measure every move on others."""

import math
from dataclasses import dataclass, replace
from typing import Any

from analysis.advice.advise_result import Advice, Option, SecondOpinion
from analysis.advice.asked_position import asked_position
from analysis.advice.assumptions import (
    DEFAULT_ROLLOUTS,
    MOST_WORLDS,
    Assumptions,
    read_assumptions,
    read_worlds,
)
from analysis.advice.hidden_cards import WORLDS, hidden_cards
from analysis.advice.race import CHOOSING, MEASURING, SECOND_OPINION, challenge, race
from analysis.advice.rollouts import Rollouts
from analysis.errors import InputError
from analysis.model.game import Game
from analysis.model.metric import Metric
from analysis.model.position import Move, Position
from analysis.model.settings import check_value
from analysis.reading.read_position import Cards
from analysis.reading.records.read_record import RecordLike
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_workers
from analysis.reading.strategies import FieldLike, StrategyLike
from analysis.running.compiling import compiling
from analysis.running.runner import Runner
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

    def typical_worlds(self, metric: Metric) -> int:
        needed = math.ceil((_ERRORS_EACH_SIDE * metric.spread / self.precision) ** 2)
        return min(max(needed, self.worlds), MOST_WORLDS)


def read_effort(metric: Metric, precision: float | str | None, worlds: Size | None) -> Effort:
    if worlds is not None:
        if precision is not None:
            raise InputError("give precision or worlds, not both")
        return Effort(read_worlds(worlds))
    if precision is None:
        return Effort(_FIRST_WORLDS, metric.precision)
    return Effort(_FIRST_WORLDS, float(check_value("precision", _PRECISIONS, precision)))


def _ranked(rollouts: Rollouts, best: Move) -> list[Move]:
    others = [move for move in rollouts.position.moves if move != best]
    return sorted(others, key=lambda move: -rollouts.gap(move, best).mean)


def _worlds_wanted(rollouts: Rollouts, best: Move, effort: Effort) -> dict[Move, int]:
    """The moves whose gaps are still too vague. One that is far behind may stay rough."""
    wanted = {}
    for place, move in enumerate(_ranked(rollouts, best)):
        gap, worlds = rollouts.gap(move, best).estimate(), rollouts.count(move)
        rough = max(_LOOSER_FOR_OTHERS * effort.precision, -gap.mean * _SHARE_OF_A_GAP)
        reach = rough if place else effort.precision
        if gap.half_width > reach and worlds < MOST_WORLDS:
            needed = worlds * _SPARE * (gap.half_width / reach) ** 2
            # At most doubling keeps one unlucky early estimate from running up the bill.
            wanted[move] = math.ceil(min(needed, 2 * worlds, MOST_WORLDS))
    return wanted


def _measure(rollouts: Rollouts, best: Move, effort: Effort) -> None:
    rollouts.extend(rollouts.position.moves, effort.worlds)
    typical, others = effort.typical_worlds(rollouts.worlds.metrics[0]), _ranked(rollouts, best)
    if not others:
        rollouts.extend([best], typical)
        return
    if typical > effort.worlds:
        # Where the stakes are small, as on a sheet of one column, so are the gaps to be told apart.
        reach = rollouts.gap_beside(others[0], best).half_width * math.sqrt(effort.worlds / typical)
        effort = replace(effort, precision=min(effort.precision, reach))
    while wanted := _worlds_wanted(rollouts, best, effort):
        for worlds in sorted(set(wanted.values())):
            rollouts.extend([best, *(move for move in wanted if wanted[move] >= worlds)], worlds)


def _option(rollouts: Rollouts, move: Move, best: Move) -> Option:
    position = rollouts.position
    gap = rollouts.gap_beside(move, best)
    names = [metric.name for metric in rollouts.worlds.metrics]
    return Option(
        position.label(move),
        rollouts.value_beside(move, best),
        gap,
        move != best and gap.high >= 0,
        dict(zip(names[1:], rollouts.measured(move)[1:], strict=True)),
        rollouts.count(move),
        position.facts(move),
    )


def _second_opinion(rollouts: Rollouts, against: str, best: Move, worlds: int) -> SecondOpinion:
    rival = challenge(rollouts.afresh(SECOND_OPINION), best, _CHOOSING_MOVES * worlds, worlds)
    if rival is None or (gap := rival.gap.estimate()).low <= 0:
        return SecondOpinion(against, None, None)
    return SecondOpinion(against, rollouts.position.label(rival.move), gap)


def advice_on(position: Position, assumptions: Assumptions, effort: Effort, workers: int) -> Advice:
    worlds, other = assumptions.worlds(position), assumptions.with_another_style()
    for each in (assumptions, other):
        compiling(each.roll_out(worlds).compile)
    typical = effort.typical_worlds(assumptions.metric)
    with Runner(workers, "Rollouts", _STAGES * _CHOOSING_MOVES * typical) as runner:
        rollouts = assumptions.roll_out(worlds, runner)
        best = race(rollouts.afresh(CHOOSING), _CHOOSING_MOVES * typical)
        measuring = rollouts.afresh(MEASURING)
        _measure(measuring, best, effort)
        checking = math.ceil(typical * _SECOND_OPINION_SHARE)
        opinion = _second_opinion(other.roll_out(worlds, runner), other.opponents, best, checking)
    options = [_option(measuring, move, best) for move in (best, *_ranked(measuring, best))]
    hidden = compiling(lambda: hidden_cards(measuring, WORLDS))
    return Advice(options, opinion, position, worlds.metrics, assumptions, hidden)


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
    encoding: str | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
    **known: Any,
) -> Advice:
    """Every legal move with its value, its gap to the best, and the reasons.

    Give a hand, with whatever else is `known`, or a `record` and a `move` in it, such as "0:7".
    Moves are played on by `rollouts`, against itself unless `against` names others.
    """
    position = asked_position(game, cards, record, move, rules, encoding, known)
    assumed = read_assumptions(position.rules, rollouts, against, metric, position.scored, seed)
    effort = read_effort(assumed.metric, precision, worlds)
    return advice_on(position, assumed, effort, read_workers(workers))
