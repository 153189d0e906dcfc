"""`tune`: search a strategy's parameters, then measure the gain on fresh cards."""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

import numpy as np

from analysis.errors import unknown
from analysis.experiments.budget import Budget, Schedule, read_budget
from analysis.experiments.evolution import FAR_STEP, NEAR_STEP, Evolution, population
from analysis.experiments.field import (
    FieldLike,
    field_plan,
    other_seed,
    read_field,
    score_each_opponent,
)
from analysis.experiments.metrics import Metric, read_metric
from analysis.experiments.plan import Plan
from analysis.experiments.setup import Setup
from analysis.experiments.space import Dimension, SpaceLike, placed, read_space
from analysis.experiments.strategy_file import base_for, strategy_text
from analysis.experiments.tuning import START, TUNED, Check, Generation, Tuning
from analysis.files import PathLike, drafting
from analysis.game import Game
from analysis.rules import RulesLike, read_rules
from analysis.running.runner import Runner
from analysis.sizes import Size, read_seed, read_workers
from analysis.strategies.lookup import StrategyLike, read_strategy
from analysis.strategies.strategy import Strategy

_STARTS = ("given", "random")


@dataclass(frozen=True)
class _Search:
    setup: Setup
    """Its strategies are the one to tune, and then the field."""
    space: Sequence[Dimension]
    metric: Metric
    budget: Budget

    def plan(self, players: Sequence[Strategy]) -> Plan:
        contenders = [(self.setup.rules, player) for player in players]
        return field_plan(self.setup.game, contenders, self.setup.strategies[1:])

    def begin(self, at_random: bool) -> tuple[Strategy, Evolution]:
        given, rng = self.setup.strategies[0], np.random.default_rng(self.setup.seed)
        cells = [each.cell for each in self.space]
        if at_random:
            point = rng.random(len(self.space)).tolist()
            return placed(given, self.space, point), Evolution(point, FAR_STEP, cells, rng)
        point = [each.position(given[each.name]) for each in self.space]
        return given, Evolution(point, NEAR_STEP, cells, rng)

    def check(self, runner: Runner, tuned: Strategy, start: Strategy, groups: int) -> Check:
        plan = self.plan([tuned, start])
        after, before = score_each_opponent(plan, TUNED), score_each_opponent(plan, START)
        tally = plan.run(runner, self.setup.seed, 0, groups)
        return Check(tally, list(zip(after, before, strict=True)))

    def run(self, at_random: bool, workers: int) -> Tuning:
        given, budget = self.setup.strategies[0], self.budget
        pilot, candidates = self.plan([given]), population(len(self.space))
        size = len(pilot.seatings)
        check_size = size * len((TUNED, START))
        schedule = Schedule(budget, len(self.space), candidates, candidates * size, check_size)
        pilot.compile()
        start, evolution = self.begin(at_random)
        # The search has a seed of its own, so the cards of the user's seed stay unseen.
        seed = other_seed(self.setup.seed)
        budget.begin(pilot, seed)
        generations, check_groups = schedule.generations(), schedule.check_groups()
        history, counts, first = [], Counter[str](), 0
        with Runner(workers, "Tuning", budget.left) as runner:
            for generation in range(generations):
                plan = self.plan([placed(given, self.space, point) for point in evolution.ask()])
                groups = schedule.groups(generation, generations, check_groups)
                tally = plan.run(runner, seed, first, first + groups)
                scores = [tally.mean(self.metric, each) for each in range(candidates)]
                evolution.tell(scores)
                first += groups
                budget.spend(tally.counts["matches"])
                counts.update(tally.counts)
                history.append(Generation(counts["matches"], sum(scores) / candidates))
            tuned = placed(given, self.space, evolution.answer)
            check = self.check(runner, tuned, start, check_groups)
        counts.update(check.tally.counts)
        return Tuning(tuned, self.setup, start, self.space, self.metric, history, counts, check)


def tune(
    game: Game,
    strategy: StrategyLike,
    /,
    *,
    against: FieldLike = None,
    metric: str | None = None,
    parameters: SpaceLike = None,
    matches: Size | None = None,
    minutes: float | str | None = None,
    start: str = "given",
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Tuning:
    """Search for better parameters with CMA-ES, and measure the gain on fresh cards.

    `against` is one opponent or a list; by default, the strategy as given. `parameters` names
    those to tune, as "a,b=0..5"; by default, all. The whole budget is `matches`, or `minutes`
    of CPU time. `start` is "given" or "random". `out` is a .toml file for the tuned strategy.
    """
    given = read_strategy(game, strategy)
    players = [given, *read_field(game, against, given)]
    setup = Setup(read_rules(game, rules), players, read_seed(seed))
    space, budget = read_space(given, parameters), read_budget(matches, minutes)
    search, threads = (
        _Search(setup, space, read_metric(game, metric), budget),
        read_workers(workers),
    )
    if start not in _STARTS:
        raise unknown("start", start, _STARTS)
    base = "" if out is None else base_for(given, out)
    with nullcontext() if out is None else drafting(out, overwrite) as draft:
        tuning = search.run(start == "random", threads)
        if draft is None:
            return tuning
        draft.write_text(strategy_text(tuning.strategy, base, tuning._origin()), encoding="utf-8")
    return replace(tuning, strategy=tuning.strategy._renamed(str(out)), _out=str(out))
