"""`sweep`: every setting of one or two parameters or rules, on the same cards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Self

from analysis.errors import InputError
from analysis.experiments.experiment_job import ExperimentJob
from analysis.experiments.opponents import Contender, field_plan, other_seed
from analysis.experiments.sweep_axes import Axis, AxisLike, contender_at, read_axes
from analysis.experiments.sweep_result import Confirmation, Sweep, ranked
from analysis.model.game import Game
from analysis.model.setup import Setup
from analysis.model.start import STARTS, Start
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
from simcore.parameters import Value

MATCHES_PER_SETTING = 20_000
MOST_DEFAULT_MATCHES = 1_000_000
_GRID_SHARE = 0.8
_FINALISTS = 2
_GRID = "grid"


def _alike(one: Contender, other: Contender) -> bool:
    return one[0].values == other[0].values and one[1].plays_like(other[1])


@dataclass
class SweepJob(ExperimentJob):
    """Its strategies are the one that is varied, and then the field."""

    verb = "sweep"

    axes: Sequence[Axis]

    def options(self) -> dict[str, Any]:
        axes = [{"name": axis.name, "values": list(axis.values)} for axis in self.axes]
        return super().options() | {"axes": axes}

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        axes = [Axis.named(each["name"], each["values"]) for each in kept.options["axes"]]
        setup = setup.resumed(kept.options)
        return cls(setup, kept.sizes, setup.game.metric(kept.options["metric"]), axes)

    @cached_property
    def _grid(self) -> list[tuple[Value, ...]]:
        return list(product(*(axis.values for axis in self.axes)))

    def _contender(self, number: int | None) -> Contender:
        given = self.setup.rules, self.setup.strategies[0]
        return given if number is None else contender_at(given, self.axes, self._grid[number])

    def _plan(self, numbers: Sequence[int | None]) -> Plan:
        setup, contenders = self.setup, map(self._contender, numbers)
        return field_plan(setup.game, contenders, setup.strategies[1:], map(self._start, numbers))

    def _start(self, number: int | None) -> Start | None:
        if not (places := [at for at, axis in enumerate(self.axes) if axis.is_head_start]):
            return self.setup.start
        points = 0 if number is None else int(self._grid[number][places[0]])
        return self.setup.game[STARTS].ahead(self._contender(number)[0], points)

    def _is_given(self, number: int | None) -> bool:
        setting = () if number is None else zip(self.axes, self._grid[number], strict=True)
        is_level = not any(axis.is_head_start and value for axis, value in setting)
        return is_level and _alike(self._contender(None), self._contender(number))

    def plan(self, stage: Stage) -> Plan:
        is_grid = stage.series == [_GRID]
        return self._plan(range(len(self._grid)) if is_grid else stage.notes["finalists"])

    def prepare(self) -> None:
        self._plan(range(len(self._grid)))  # which refuses a head start past the target
        self._plan([None]).compile()

    def play(self, runner: Runner, keeper: Keeper | None) -> None:
        total, plan = self.sizes[-1], self._plan(range(len(self._grid)))
        grid = Stage([_GRID], self.setup.seed, 0, plan.groups_for(math.ceil(total * _GRID_SHARE)))
        tally = self._begin(keeper, grid, plan).play(runner, keeper)
        finalists: list[int | None] = [*ranked(tally, self.metric)[:_FINALISTS]]
        if not any(map(self._is_given, finalists)):
            finalists.append(None)
        plan = self._plan(finalists)
        # Each has a series of its own, which stays good if an extension changes the others.
        series = [f"fresh_{'given' if each is None else each}" for each in finalists]
        groups = max(plan.groups_for(total - tally.counts["matches"]), 1)
        fresh = Stage(series, other_seed(self.setup.seed), 0, groups, "", {"finalists": finalists})
        self._begin(keeper, fresh, plan).play(runner, keeper)

    def result(self, status: Status) -> Sweep | None:
        if not self._stages or not self._stages[0].groups:
            return None
        grid, *fresh = self._begun
        confirmation = None
        # With a part of the grid lost, the finalists may not be the leaders of what is left.
        if fresh and grid.groups == grid.stage.stop:
            stage = fresh[0].stage
            confirmation = Confirmation(stage.notes["finalists"], fresh[0].tally, stage.seed)
        swept = self.axes, self._grid, confirmation
        return Sweep(self.setup, self.metric, status, grid.tally, *swept)


def sweep(
    game: Game,
    strategy: StrategyLike,
    /,
    *axes: AxisLike,
    against: FieldLike = None,
    metric: str | None = None,
    matches: Size | None = None,
    start: StartLike = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Sweep:
    """How a strategy fares over the values of one or two parameters or rules.

    An axis is "knock_at=0..9", "risk=0..1:0.25", "rules.target=50,100", or a mapping of names
    to values. In Gin, "head_start=0..40:10" is the opponent's, or below 0 the strategy's own.
    `against` is one opponent or a list; by default, the strategy as given. `matches`
    is the total, of which a fifth confirms the best setting on fresh cards.
    With a `start`, which is a `position`, the strategy has its seat in every match.
    `run` is a folder that keeps the work, and `scheduler` a Dask cluster that plays it.
    """
    player = read_strategy(game, strategy)
    varied, field = read_axes(player, axes), read_field(game, against, player)
    if against is None and all(axis.is_rule and not axis.is_head_start for axis in varied):
        raise InputError("a strategy is even with itself under any rules; add --against OPPONENT")
    running = RunOptions.of(workers, scheduler, run)
    checked, begun = read_start(game, start, rules)
    if begun and any(axis.is_rule for axis in varied):
        raise InputError(
            "a start holds under one set of rules, so sweep no rule or head start with it"
        )
    setup = Setup(checked, [player, *field], running.seed(seed), begun)
    if matches is None:
        settings = math.prod(len(axis.values) for axis in varied)
        matches = min(settings * MATCHES_PER_SETTING, MOST_DEFAULT_MATCHES)
    sizes, deciding = [read_size("matches", matches)], game.metric(running.metric(game, metric))
    return running.carry_out(SweepJob(setup, sizes, deciding, varied))
