"""`advise`: the best move in a position, with every legal move's value."""

from typing import Any

from analysis.advice.advise_result import Advice, Option
from analysis.advice.appraisal import FEWEST_WORLDS, MOST_WORLDS, Appraisal, Effort, read_worlds
from analysis.advice.asked_position import asked_in_match, read_legal_move
from analysis.advice.compiling_ahead import compile_ahead
from analysis.advice.explanation import explain, natural_other
from analysis.advice.hidden_cards import WORLDS, hidden_cards
from analysis.advice.judge import Judge, read_judge
from analysis.advice.second_opinion import second_opinion
from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.metric import WIN_RATE
from analysis.model.position import Move, Position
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
_MOST_LIKELY_HANDS = 20
_ROLLOUTS_A_WORLD = 8  # in all, for each that the best move typically needs


def _read_effort(
    judge: Judge, position: Position, is_named: bool, precision: object, size: Size | None
) -> Effort:
    """`is_named` tells whether the user named the metric."""
    if size is not None:
        if precision is not None:
            raise InputError("give precision or worlds, not both")
        return Effort(read_worlds(size))
    if precision is None:
        return Effort(_FIRST_WORLDS, judge.metric.precision)
    text, name = str(precision).strip(), judge.metric.name
    if is_percent := text.endswith("%"):
        if is_named and name != WIN_RATE:
            raise InputError(f"precision {quoted(text)} is of a win rate, but the metric is {name}")
        name, precision = WIN_RATE, text.removesuffix("%")
    number = float(check_value("precision", _PRECISIONS, precision)) / (100 if is_percent else 1)
    metrics = judge.worlds(position).metrics
    effort = Effort(_FIRST_WORLDS, number, [each.name for each in metrics].index(name))
    if not metrics[effort.metric].is_rate and effort.typical_worlds(metrics) == MOST_WORLDS:
        raise InputError(
            f"precision {quoted(text)} is too fine for {judge.metric.unit}; "
            "for the chance of winning, write it in per cent, as in 0.5%"
        )
    return effort


def _options(appraisal: Appraisal, choice: Move) -> list[Option]:
    """One for each of the moves that equal the choice."""
    position, gap = appraisal.position, appraisal.gap(choice)
    noise = cost.noise if (cost := appraisal.cost(choice)) else 0.0
    shared = (
        appraisal.value(choice),
        gap,
        noise,
        appraisal.is_too_close(choice),
        appraisal.measured.reasons(choice),
        appraisal.measured.count(choice),
    )
    return [
        Option(position.label(move), *shared, position.label_choice(choice), position.facts(move))
        for move in position.choices[choice]
    ]


def _next_move(first: Appraisal, later: Position, rollouts: int, runner: Runner) -> Move:
    """What to do straight after the best move, such as the discard after taking the upcard."""
    effort = Effort(FEWEST_WORLDS, race=rollouts, checks=False)
    return first.position.sequel(first.best) or Appraisal(later, first.judge, effort, runner).best


def advice_on(
    position: Position,
    judge: Judge,
    effort: Effort,
    workers: Workers,
    hands: int = 0,
    detail: bool = False,
    instead_of: Move | None = None,
) -> Advice:
    typical = effort.typical_worlds(compiling(lambda: judge.worlds(position)).metrics)
    with Runner(workers, "Rollouts", _ROLLOUTS_A_WORLD * typical) as runner:
        appraisal = compiling(lambda: Appraisal(position, judge, effort, runner).compiled())
        best, ranked = appraisal.finish().best, appraisal.ranked()
        opinion = second_opinion(appraisal, typical)
        later = compiling(lambda: position.after(best))
        then = _next_move(appraisal, later, typical + effort.worlds, runner) if later else None
        worlds = appraisal.rollouts.worlds
        compiling(lambda: appraisal.rollouts.mix.gather(worlds.all_holdings, 0, 0, 1))
        holdings = appraisal.rollouts.holdings(WORLDS)
    other = instead_of and position.choice_of(instead_of)
    if other not in ranked:
        other = natural_other(appraisal, ranked) if ranked else None
    return Advice(
        [option for choice in (best, *ranked) for option in _options(appraisal, choice)],
        opinion,
        position.label_advice(best),
        later.label_advice(later.choice_of(then)) if later and then else None,
        position.label_choice(other) if other else None,
        compiling(lambda: explain(appraisal, ranked, other, then)) if other else [],
        position,
        worlds.metrics,
        judge,
        appraisal.rollouts.opponents,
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
    instead_of: str | None = None,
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
    The reasons set the best move against the one that was played, or that is named as `instead_of`.
    Moves are played on by `rollouts`, which is `master`, against the kinds of player that explain
    the opponents' play, unless `against` names them. `detail` shows all moves and the hidden
    cards, and `likely_hands` so many hands that the opponents may hold.
    """
    compile_ahead(game, read_workers(workers))
    position, match, deal, played = asked_in_match(
        game, cards, record, move, rules, encoding, known
    )
    judge = read_judge(position.rules, rollouts, against, metric, seed)
    effort = _read_effort(judge, position, metric is not None, precision, worlds)
    hands = whole_number("likely_hands", likely_hands, 0, _MOST_LIKELY_HANDS)
    if instead_of is not None:
        played = compiling(lambda: read_legal_move(position, instead_of))
    if match is not None:
        judge = compiling(lambda: judge.by_deal(match, played_moves(match), position.seat))[deal]
    threads = workers_for(workers, judge.players)
    return advice_on(position, judge, effort, threads, hands, detail, played)
