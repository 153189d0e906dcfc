"""`compare`: two strategies on the same cards, in every seating."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from analysis.errors import InputError, quoted, unknown
from analysis.experiments.compare_against import ComparisonAgainst
from analysis.experiments.compare_result import Comparison, Stopping
from analysis.experiments.experiment_job import ExperimentJob
from analysis.experiments.opponents import field_plan
from analysis.model.game import Game
from analysis.model.metric import WIN_RATE, Metric
from analysis.model.settings import check_value
from analysis.model.setup import Setup
from analysis.output.files import PathLike
from analysis.reading.read_start import StartLike, read_start
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_size
from analysis.reading.strategies import FieldLike, StrategyLike, read_field, read_strategy
from analysis.running.kept.manifest import Manifest, Stage
from analysis.running.kept.store import Keeper
from analysis.running.plan import Plan
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from analysis.running.status import Status
from analysis.running.tally import Tally
from simcore.parameters import Parameter

DEFAULT_MATCHES = 100_000
DEFAULT_MOST_MATCHES = 10_000_000
_FIRST_LOOK = 100
_LOOK_GROWTH = 1.2
_AS_IF_DONE = Status(partial=False, extended=False, run=None, asked="")


def _read_precision(game: Game, given: float | str, named: str | None) -> tuple[Metric, float]:
    """With the metric that it is of."""
    text = str(given).strip()
    percent = text.endswith("%")
    metric = game.metric(WIN_RATE if percent and named is None else named)
    if percent and not metric.is_rate:
        raise InputError(f"precision {quoted(text)} is of a win rate, but the metric is {named}")
    number = check_value("precision", Parameter(0.0), text.removesuffix("%"))
    precision = float(number) / (100 if percent else 1)
    if precision <= 0:
        raise InputError(f"precision must be above 0, not {quoted(given)}")
    if metric.is_rate and precision >= 1 / 2:
        raise InputError(f"precision of a win rate is written 0.005 or 0.5%, not {quoted(given)}")
    if named is None and not percent and precision < game.finest_stake:
        raise InputError(
            f"precision {quoted(given)} is too fine for {metric.title}; for the win rate, write "
            f"it in per cent, as {precision * 100:g}%, or else add --metric {metric.name}"
        )
    return metric, precision


def _looks(stopping: Stopping, most: int) -> Iterator[int]:
    """Fixed sizes, so that where a run stops does not depend on its workers."""
    groups = _FIRST_LOOK
    while stopping.early and groups < most:
        yield groups
        groups = math.ceil(groups * _LOOK_GROWTH)
    yield most


@dataclass
class CompareJob(ExperimentJob):
    verb = "compare"

    stopping: Stopping

    def options(self) -> dict[str, Any]:
        until = "decided" if self.stopping.when_decided else None
        return super().options() | {"until": until, "precision": self.stopping.precision}

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        stopping = Stopping(kept.options["until"] is not None, kept.options["precision"])
        setup = setup.resumed(kept.options)
        return cls(setup, kept.sizes, setup.game.metric(kept.options["metric"]), stopping)

    def extend(self, kept: Manifest, size: int) -> None:
        """To ask for more matches of a run that stopped itself is to set its rule aside."""
        plan = self.plan()
        played = kept.stages[0].stop
        if not kept.finished or played == plan.groups_for(kept.sizes[-1]):
            self.resize(kept, size)
        elif plan.groups_for(size) > played:
            self.sizes, self.stopping = [*kept.sizes, size], Stopping()
        else:
            raise InputError(f"the run has played {played * len(plan.seatings):,} matches already")

    def plan(self, stage: Stage | None = None) -> Plan:
        game, start = self.setup.game, self.setup.start
        first, second, *field = self.setup.strategies
        if field:
            return field_plan(
                game, [(self.setup.rules, e) for e in (first, second)], field, [start] * 2
            )
        plan = Plan(game, start=start, past=(second,) * game.seats if start else None)
        for copies in range(1, plan.game.seats):
            players = [first] * copies + [second] * (plan.game.seats - copies)
            plan.score(plan.seat(self.setup.rules, players)[0])
        tables = [each.players for each in plan.seatings]
        if start and start.is_handicap:  # it stays with its player
            plan.scores[0] = [(tables.index((first, second)), 0)]
        for mine, other in ((first, second), (second, first)) if start else ():
            plan.score([(tables.index((mine, *[other] * (game.seats - 1))), 0)])
        return plan

    def prepare(self) -> None:
        self.plan().compile()

    def play(self, runner: Runner, keeper: Keeper | None) -> None:
        stage = Stage(["matches"], self.setup.seed, 0, self.plan().groups_for(self.sizes[-1]))
        played = self._begin(keeper, stage)
        for groups in _looks(self.stopping, stage.stop):
            tally = played.play(runner, keeper, groups)
            if self._comparison(_AS_IF_DONE, tally)._stopped != "matches":
                break
        stage.stop = played.groups

    def _comparison(self, status: Status, tally: Tally) -> Comparison:
        kind = ComparisonAgainst if self.setup.strategies[2:] else Comparison
        stopping = self.stopping
        return kind(self.setup, self.metric, status, tally, stopping, _any_look=stopping.early)

    def result(self, status: Status) -> Comparison | None:
        return self._comparison(status, self._begun[0].tally) if self._begun else None


def compare(
    game: Game,
    first: StrategyLike,
    second: StrategyLike,
    /,
    *,
    against: FieldLike = None,
    matches: Size | None = None,
    start: StartLike = None,
    head_start: str | int | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    metric: str | None = None,
    until: str | None = None,
    precision: float | str | None = None,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Comparison:
    """Which of two strategies is better, by how much, and how sure that is.

    `metric` is what the verdict rests on; by default, what the match is played for. With
    `until="decided"`, or a `precision` (the interval's half-width; "0.5%" asks for the win rate),
    play stops as soon as either is reached, and `matches` is the limit.
    With `against`, each plays those opponents on the same cards, and the figures are differences.
    With a `start`, which is a `position`, each strategy takes its seat in turn. But a `head_start`
    in Gin, such as "them:20", stays with its player: the first is "me".
    `run` is a folder that keeps the work, and `scheduler` a Dask cluster that plays it.
    """
    players = [read_strategy(game, each) for each in (first, second)]
    players += [] if against is None else read_field(game, against, players[0])
    running = RunOptions.of(workers, scheduler, run)
    checked, begun = read_start(game, start, rules, head_start)
    setup = Setup(checked, players, running.seed(seed), begun)
    if until not in (None, "decided"):
        raise unknown("value of until", until, ["decided"])
    named = running.metric(game, metric)
    deciding, wanted = (
        (game.metric(named), None) if precision is None else _read_precision(game, precision, named)
    )
    stopping = Stopping(until is not None, wanted)
    if matches is None:
        matches = DEFAULT_MOST_MATCHES if stopping.early else DEFAULT_MATCHES
    return running.carry_out(CompareJob(setup, [read_size("matches", matches)], deciding, stopping))
