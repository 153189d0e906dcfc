"""`advise`: choose the best move on some worlds, and measure every move on others."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from analysis.advice.advise_result import Advice, Option, SecondOpinion
from analysis.advice.asked_position import asked_in_match
from analysis.advice.assumptions import MOST_WORLDS, Assumptions, read_judge, read_worlds
from analysis.advice.compiling_ahead import compile_ahead
from analysis.advice.hidden_cards import WORLDS, hidden_cards
from analysis.advice.opponents import first_guess
from analysis.advice.race import CHOOSING, MEASURING, SECOND_OPINION, challenge, race
from analysis.advice.rollouts import Rollouts
from analysis.advice.worlds import Worlds
from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.metric import WIN_RATE, Metric
from analysis.model.position import Move
from analysis.model.settings import check_value
from analysis.reading.read_position import Cards
from analysis.reading.records.read_record import RecordLike
from analysis.reading.records.recorded_positions import played_moves
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_workers, whole_number
from analysis.reading.strategies import FieldLike, StrategyLike
from analysis.running.compiling import compiling
from analysis.running.runner import Runner, Workers, workers_for
from simcore.parameters import Parameter

_PRECISIONS = Parameter(1.0, 1e-6, 1e6)
_FIRST_WORLDS = 200
_SPARE = 1.05
_ERRORS_EACH_SIDE = 2
_LOOSER_FOR_OTHERS = 2
_SHARE_OF_A_GAP = 1 / 3
_CHOOSING_MOVES = 3
_SECOND_OPINION_SHARE = 1 / 3
_NEXT_MOVE, _MEASURING_AGAIN = SECOND_OPINION + 1, SECOND_OPINION + 2
_MOST_LIKELY_HANDS = 20
_STAGES = 3  # choosing, measuring and the second opinion cost roughly alike


@dataclass(frozen=True)
class Effort:
    """Every move is measured in so many worlds, and in more until the gaps are this precise."""

    worlds: int
    precision: float = math.inf
    metric: int = 0
    """The place, among the worlds' metrics, of the one that the precision is in."""

    def typical_worlds(self, metrics: Sequence[Metric]) -> int:
        needed = math.ceil((_ERRORS_EACH_SIDE * metrics[self.metric].spread / self.precision) ** 2)
        return min(max(needed, self.worlds), MOST_WORLDS)


def _read_effort(
    worlds: Worlds, is_named: bool, precision: float | str | None, size: Size | None
) -> Effort:
    """`is_named` tells whether the user named the metric."""
    if size is not None:
        if precision is not None:
            raise InputError("give precision or worlds, not both")
        return Effort(read_worlds(size))
    if precision is None:
        return Effort(_FIRST_WORLDS, worlds.metrics[0].precision)
    text, name = str(precision).strip(), worlds.metric
    if is_percent := text.endswith("%"):
        if is_named and name != WIN_RATE:
            raise InputError(f"precision {quoted(text)} is of a win rate, but the metric is {name}")
        name = WIN_RATE
    number = check_value(
        "precision", _PRECISIONS, text.removesuffix("%") if is_percent else precision
    )
    place = [each.name for each in worlds.metrics].index(name)
    return Effort(_FIRST_WORLDS, float(number) / (100 if is_percent else 1), place)


def _doubt(rollouts: Rollouts, move: Move) -> tuple[bool, float]:
    """Lower for the surer of two equal moves."""
    worlds = rollouts.worlds
    second = rollouts.measured(move)[1].half_width * math.sqrt(rollouts.count(move))
    return worlds.metric not in worlds.certain(move), second


def _ranked(rollouts: Rollouts, best: Move) -> list[Move]:
    others = [move for move in rollouts.position.choices if move != best]
    return sorted(others, key=lambda move: (-rollouts.gap(move, best).mean, _doubt(rollouts, move)))


def _overtaker(rollouts: Rollouts, best: Move) -> Move | None:
    """A move that measured clearly better. These worlds then chose it, so cannot measure it."""
    gaps = {move: rollouts.gap_beside(move, best).low for move in rollouts.worlds.contenders}
    return max(gaps, key=gaps.__getitem__) if max(gaps.values()) > 0 else None


def _surest(rollouts: Rollouts, best: Move) -> Move:
    """The best, unless another did exactly as well with less doubt, or is certain and no worse."""
    worlds, equals = rollouts.worlds, [best]
    for move in worlds.contenders:
        gap = rollouts.gap(move, best)
        if gap.mean >= 0 and (worlds.metric in worlds.certain(move) or not gap.squared_deviations):
            equals.append(move)
    return min(equals, key=lambda move: _doubt(rollouts, move))


def _worlds_wanted(rollouts: Rollouts, best: Move, effort: Effort) -> dict[Move, int]:
    """The moves whose gaps are still too vague. One that is far behind may stay rough."""
    wanted = {}
    for place, move in enumerate(_ranked(rollouts, best)):
        gap, worlds = rollouts.gap(move, best, effort.metric).estimate(), rollouts.count(move)
        rough = max(_LOOSER_FOR_OTHERS * effort.precision, -gap.mean * _SHARE_OF_A_GAP)
        reach = rough if place else effort.precision
        if gap.half_width > reach and worlds < MOST_WORLDS:
            needed = worlds * _SPARE * (gap.half_width / reach) ** 2
            # At most doubling keeps one unlucky early estimate from running up the bill.
            wanted[move] = math.ceil(min(needed, 2 * worlds, MOST_WORLDS))
    return wanted


def _measure(rollouts: Rollouts, best: Move, effort: Effort) -> None:
    rollouts.extend(rollouts.position.choices, effort.worlds)
    typical, others = effort.typical_worlds(rollouts.worlds.metrics), _ranked(rollouts, best)
    if not others:
        rollouts.extend([best], typical)
        return
    if typical > effort.worlds:
        # Where the stakes are small, as on a sheet of one column, so are the gaps to be told apart.
        reach = rollouts.gap(others[0], best, effort.metric).estimate().half_width
        reach *= math.sqrt(effort.worlds / typical)
        effort = replace(effort, precision=min(effort.precision, reach))
    while wanted := _worlds_wanted(rollouts, best, effort):
        for worlds in sorted(set(wanted.values())):
            rollouts.extend([best, *(move for move in wanted if wanted[move] >= worlds)], worlds)


def _options(rollouts: Rollouts, choice: Move, best: Move) -> list[Option]:
    """One for each of the moves that equal the choice."""
    position, metric, reasons = rollouts.position, rollouts.worlds.metric, rollouts.figures(choice)
    own = reasons.pop(metric)
    value = rollouts.value_beside(choice, best) if own.half_width else own
    gap = rollouts.certain_gap(choice, best) or rollouts.gap_beside(choice, best)
    is_rival = choice != best and choice in rollouts.worlds.contenders
    too_close = is_rival and gap.high >= 0 and gap.half_width > 0
    shared = value, gap, too_close, reasons, rollouts.count(choice), position.label_choice(choice)
    return [
        Option(position.label(move), *shared, position.facts(move))
        for move in position.choices[choice]
    ]


def _second_opinion(
    rollouts: Rollouts, assumptions: Assumptions, best: Move, size: int
) -> SecondOpinion:
    worlds, other = rollouts.worlds, assumptions.with_another_style()
    against = other.roll_out(worlds, rollouts.runner)
    if assumptions.guessing:
        (style,) = (
            each
            for each in assumptions.styles(worlds.position.seat)
            if each.name == other.opponents
        )
        against = replace(against, seating=style)
    compiling(against.compile)
    rival = challenge(
        against.afresh(SECOND_OPINION), best, _CHOOSING_MOVES * size, size, worlds.contenders
    )
    if rival is None or (gap := rival.gap.estimate()).low <= 0:
        return SecondOpinion(other.opponents, None, None)
    return SecondOpinion(other.opponents, worlds.position.label_choice(rival.move), gap)


def _next_move(rollouts: Rollouts, assumptions: Assumptions, best: Move, budget: int) -> str | None:
    """What to do straight after the best move, such as the discard after taking the upcard."""
    if (position := rollouts.position.after(best)) is None:
        return None
    later = replace(rollouts, worlds=assumptions.worlds(position))
    return position.label_choice(race(later.afresh(_NEXT_MOVE), budget, later.worlds.contenders))


def advice_on(
    rollouts: Rollouts,
    assumptions: Assumptions,
    effort: Effort,
    workers: Workers,
    hands: int = 0,
    detail: bool = False,
) -> Advice:
    worlds, assumptions = rollouts.worlds, assumptions.with_likeliest(rollouts.shares)
    compiling(rollouts.compile)
    compiling(lambda: list(map(worlds.certain, worlds.position.choices)))
    typical = effort.typical_worlds(worlds.metrics)
    with Runner(workers, "Rollouts", _STAGES * _CHOOSING_MOVES * typical) as runner:
        rollouts = replace(rollouts, runner=runner)
        best = race(rollouts.afresh(CHOOSING), _CHOOSING_MOVES * typical, worlds.contenders)
        measuring = rollouts.afresh(MEASURING)
        _measure(measuring, best, effort)
        if (overtaker := _overtaker(measuring, best)) is not None:
            best, measuring = overtaker, rollouts.afresh(_MEASURING_AGAIN)
            _measure(measuring, best, effort)
        if (surest := _surest(measuring, best)) != best:
            best = surest
            _measure(measuring, best, effort)
        checking = math.ceil(typical * _SECOND_OPINION_SHARE)
        opinion = _second_opinion(rollouts, assumptions, best, checking)
        then = _next_move(rollouts, assumptions, best, typical + effort.worlds)
    ranked, holdings = (
        [best, *_ranked(measuring, best)],
        compiling(lambda: measuring.holdings(WORLDS)),
    )
    return Advice(
        [option for choice in ranked for option in _options(measuring, choice, best)],
        opinion,
        then,
        compiling(lambda: measuring.why(best, ranked[1], holdings)) if ranked[1:] else [],
        worlds.position,
        worlds.metrics,
        assumptions,
        rollouts.shares,
        hidden_cards(worlds, holdings, hands),
        detail,
    )


def advise(
    game: Game,
    /,
    cards: Cards | None = None,
    *,
    record: RecordLike | None = None,
    move: int | str | None = None,
    rollouts: StrategyLike | None = None,
    against: FieldLike = None,
    metric: str | None = None,
    precision: float | str | None = None,
    worlds: Size | None = None,
    detail: bool = False,
    likely_hands: Size = 0,
    rules: RulesLike = None,
    encoding: str | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
    **known: Any,
) -> Advice:
    """The best move, what it gains and why; and every legal move with its value.

    Give a hand, with whatever else is `known`, or a `record` and a `move` in it, such as "0:7".
    Moves are played on by `rollouts`, against itself unless `against` names others. With neither,
    `master` plays on against the styles that best explain the opponents' play. `detail` shows all
    moves and the hidden cards, and `likely_hands` so many hands that the opponents may hold.
    """
    compile_ahead(game, read_workers(workers))
    position, match, deal = asked_in_match(game, cards, record, move, rules, encoding, known)
    assumed = read_judge(position.rules, rollouts, against, metric, seed)
    sampled, threads = assumed.worlds(position), workers_for(workers, assumed.players)
    effort = _read_effort(sampled, metric is not None, precision, worlds)
    hands = whole_number("likely_hands", likely_hands, 0, _MOST_LIKELY_HANDS)

    def guess() -> Rollouts:
        before = first_guess(game)
        if match is not None and assumed.guessing:
            before = assumed.guesses(match, played_moves(match), position.seat)[deal]
        return assumed.guessed(sampled, before)

    return advice_on(compiling(guess), assumed, effort, threads, hands, detail)
