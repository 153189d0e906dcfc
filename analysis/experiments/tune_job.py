"""The job of `tune`: generations of candidates, and then a check on fresh cards."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy as np

from analysis.errors import InputError
from analysis.experiments.evolution import FAR_STEP, NEAR_STEP, Evolution, population
from analysis.experiments.experiment_job import ExperimentJob, Tallied
from analysis.experiments.fresh_check import FreshCheck, Pairing, score_pairings
from analysis.experiments.opponents import field_plan, other_seed
from analysis.experiments.strategy_file import base_for, strategy_text
from analysis.experiments.tune_budget import Budget, Schedule
from analysis.experiments.tune_result import Generation, Tuning
from analysis.experiments.tune_space import Dimension, placed
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.model.versions import installed_version
from analysis.output.files import drafting
from analysis.running.kept.manifest import Manifest, Stage, digest
from analysis.running.kept.store import Keeper
from analysis.running.plan import Plan
from analysis.running.runner import Runner
from analysis.running.status import Status
from analysis.running.tally import total_counts

STARTS = ("given", "random")
_CHECKED = ("tuned", "start")
_STEERING = ("cma", "numpy")
_KINDS = {kind.__name__: kind for kind in (bool, int, float)}


def _is_check(stage: Stage) -> bool:
    return "candidates" not in stage.notes


@dataclass
class TuneJob(ExperimentJob):
    """Its strategies are the one to tune, and then the field.

    Each larger size goes on from where the search stood, and ends in a check of its own.
    """

    verb = "tune"

    space: Sequence[Dimension]
    start: str
    minutes: float | None
    on_the_clock: bool
    """If not, minutes are turned into matches at once, and the search can be repeated exactly."""
    _budgets: list[Budget] = field(default_factory=list, init=False)

    def options(self) -> dict[str, Any]:
        space = [{**vars(each), "kind": each.kind.__name__} for each in self.space]
        return super().options() | {
            "parameters": space,
            "start": self.start,
            "minutes": self.minutes,
        }

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        given = kept.options
        space = [Dimension(**each | {"kind": _KINDS[each["kind"]]}) for each in given["parameters"]]
        metric = setup.game.metric(given["metric"])
        return cls(setup, kept.sizes, metric, space, given["start"], given["minutes"], False)

    @property
    def total(self) -> int:
        return sum(budget.left for budget in self._budgets)

    def prepare(self) -> None:
        fewest = self._schedule(Budget(0, None)).fewest_matches
        for before, size in pairwise([0, *self.sizes]):
            if size - before < fewest:
                raise InputError(f"matches must be at least {before + fewest:,} for this search")
        pilot = self._against_field([self._given])
        pilot.compile()
        if not self.sizes:
            clock = Budget(None, self.minutes)
            clock.begin(pilot, other_seed(self.setup.seed))
            if self.on_the_clock:
                self._budgets = [clock]
                return
            self.sizes = [max(clock.left, fewest)]
        self._budgets = [Budget(size - before, None) for before, size in pairwise([0, *self.sizes])]

    def plan(self, stage: Stage) -> Plan:
        if _is_check(stage):
            return self._check_plan(stage)[0]
        # For its sums, a generation's plan need only have the right shape.
        return self._generation_plan([self._given] * stage.notes["candidates"])

    def play(self, runner: Runner, keeper: Keeper | None) -> None:
        if keeper and not keeper.manifest.stages:
            keeper.manifest.libraries = {name: installed_version(name) for name in _STEERING}
        start, evolution = self._set_out()
        values = {"start": start, "tuned": start}
        # The search has a seed of its own, so the cards of the user's seed stay unseen.
        seed, searched, checked, number = other_seed(self.setup.seed), 0, 0, 0
        for leg, budget in enumerate(self._budgets):
            schedule = self._schedule(budget)
            generations, check_groups = schedule.generations(), schedule.check_groups()
            for generation in range(generations):
                players = [placed(self._given, self.space, point) for point in evolution.ask()]
                stop = searched + schedule.groups(generation, generations, check_groups)
                line_up = digest([each.name for each in players])
                notes = values | {"candidates": len(players)}
                stage = Stage([f"generation_{number:03}"], seed, searched, stop, line_up, notes)
                tally = self._begin(keeper, stage, self._generation_plan(players)).play(
                    runner, keeper
                )
                evolution.tell([tally.mean(self.metric, each) for each in range(len(players))])
                budget.spend(tally.counts["matches"])
                values = values | {"tuned": self._values(evolution.answer)}
                searched, number = stop, number + 1
            span = checked, checked + check_groups
            check = Stage([f"check_{leg}"], self.setup.seed, *span, digest(values), values)
            self._begin(keeper, check).play(runner, keeper)
            checked = check.stop

    def result(self, status: Status) -> Tuning | None:
        generations = [each for each in self._begun if not _is_check(each.stage)]
        if not generations:
            return None
        played = accumulate(each.tally.counts["matches"] for each in generations)
        history = list(map(Generation, played, map(self._mean, generations)))
        last, check = self._begun[-1], None
        if _is_check(last.stage):
            check = FreshCheck(self.setup.game, last.tally, self._check_plan(last.stage)[1])
        tuned, start = self._tuned_and_start(last.stage)
        counts = total_counts(each.tally for each in self._begun)
        search = self.start == "random", self.space, history, counts, check
        return Tuning(self.setup, self.metric, status, generations[-1].tally, tuned, start, *search)

    def delivered(self, make_result: Callable[[], Tuning]) -> Tuning:
        if self.out is None:
            return make_result()
        base, name = base_for(self._given, self.out), str(self.out)
        with drafting(self.out, self.overwrite) as draft:
            tuning = make_result()
            text = strategy_text(tuning.strategy, base, tuning._origin())
            draft.write_text(text, encoding="utf-8")
        return replace(tuning, strategy=tuning.strategy.renamed(name), _out=name)

    @property
    def _asked(self) -> str:
        return super()._asked if self.sizes else f"{self.minutes:g} minutes"

    @property
    def _given(self) -> Strategy:
        return self.setup.strategies[0]

    def _values(self, point: Iterable[float]) -> dict[str, Any]:
        player = placed(self._given, self.space, point)
        return {each.name: player[each.name] for each in self.space}

    def _tuned_and_start(self, stage: Stage) -> list[Strategy]:
        return [self._given.with_values(stage.notes[key]) for key in _CHECKED]

    def _set_out(self) -> tuple[dict[str, Any], Evolution]:
        """The start, as changes to the strategy, and the search from there."""
        rng, cells = np.random.default_rng(self.setup.seed), [each.cell for each in self.space]
        if self.start == "random":
            point = rng.random(len(self.space)).tolist()
            return self._values(point), Evolution(point, FAR_STEP, cells, rng)
        point = [each.position(self._given[each.name]) for each in self.space]
        return {}, Evolution(point, NEAR_STEP, cells, rng)

    def _against_field(self, players: Sequence[Strategy]) -> Plan:
        contenders = [(self.setup.rules, player) for player in players]
        return field_plan(self.setup.game, contenders, self.setup.strategies[1:])

    def _generation_plan(self, players: Sequence[Strategy]) -> Plan:
        plan = self._against_field(players)
        plan.score(place for score in plan.scores for place in score)
        return plan

    def _check_plan(self, stage: Stage) -> tuple[Plan, list[Pairing]]:
        plan = self._against_field(self._tuned_and_start(stage))
        return plan, score_pairings(plan, [each.name for each in self.setup.strategies[1:]])

    def _schedule(self, budget: Budget) -> Schedule:
        size, dimensions = len(self._against_field([self._given]).seatings), len(self.space)
        candidates, check_size = population(dimensions), size * len(_CHECKED)
        return Schedule(budget, dimensions, candidates, candidates * size, check_size)

    def _mean(self, generation: Tallied) -> float:
        return generation.tally.mean(self.metric, generation.stage.notes["candidates"])
