"""The work of `train`: rounds of lessons, trials of what they taught, and a last check."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from analysis.experiments.fresh_check import FreshCheck, score_pairings
from analysis.experiments.opponents import field_plan, other_seed
from analysis.experiments.tune_budget import SECONDS_PER_MINUTE, Budget
from analysis.model.estimate import FEW_GROUPS
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.output.progress import Progress, notice
from analysis.running.compiling import compiling
from analysis.running.plan import Plan
from analysis.running.runner import Runner, Workers
from analysis.running.status import Status
from analysis.running.tally import Tally
from analysis.training.field import Field
from analysis.training.self_play import SelfPlay
from analysis.training.train_result import Training, Trial

_TRIALS, _KEEPING_SECONDS = 5, 5
# Matches for each that was learned from. A lesson's match costs some ten plain ones.
_TRIAL_SHARE, _CHECK_SHARE = 0.25, 0.6
_FEWEST_MATCHES, _MOST_TRIAL_MATCHES, _MOST_CHECK_MATCHES = 2_000, 60_000, 200_000


@dataclass
class TrainJob:
    pupil: Strategy
    start: Strategy | None
    """The pupil, or one that it is to copy first. None is a blank one."""
    field: Field
    budget: Budget
    seed: int

    def __post_init__(self) -> None:
        # Lessons and trials have seeds of their own, so the cards of the user's stay unseen.
        self._self_play = SelfPlay(self.pupil, self.start, self.field, other_seed(self.seed))
        self._best = self._self_play.strategy
        self._start = self.start or self._best.renamed("blank")
        self._rules, self._opponents = self.field.rules[0][0], self.field.examiners(self._start)
        self._trials: list[Trial] = []
        self._began = 0.0

    def carry_out(self, threads: Workers, keep: Callable[[Training], None]) -> Training:
        """After Ctrl-C, the result is partial. `keep` gets the best so far, now and then."""
        self._plan(self._best, self._start).compile()
        compiling(self._self_play.compile)
        self._began, stopped = time.process_time(), False
        try:
            self._learn(threads, keep)
        except KeyboardInterrupt:
            stopped = True
            notice("Stopped. Checking the best so far; Ctrl-C again skips that.")
        check = None
        try:
            if self._self_play.network != self._best.network:
                self._hold_trial(threads)
            check = self._check(threads)
        except KeyboardInterrupt:
            stopped = True
        return self._result(check, stopped)

    @property
    def _done(self) -> float:
        if self.budget.matches:
            return self._self_play.matches / self.budget.matches
        assert self.budget.minutes
        return (time.process_time() - self._began) / (self.budget.minutes * SECONDS_PER_MINUTE)

    def _learn(self, threads: Workers, keep: Callable[[Training], None]) -> None:
        from threadpoolctl import threadpool_limits

        total = self.budget.matches or max(
            round((self.budget.minutes or 0) * SECONDS_PER_MINUTE), 1
        )
        title = "Train (matches)" if self.budget.matches else "Train (CPU seconds)"
        # The matrices are so small that more threads would only spin.
        with (
            threadpool_limits(1),
            ThreadPoolExecutor(threads if isinstance(threads, int) else 1) as pool,
            Progress(title, total) as bar,
        ):
            done, kept = 0.0, -math.inf
            while done < 1:
                if int(done * _TRIALS) > len(self._trials):
                    self._hold_trial(threads)
                    stake = self.pupil.game.metric(self.pupil.game.stake)
                    bar.set_description_str(f"{title}, now {stake.phrase(self._trials[-1].stake)}")
                self._self_play.hold_round(done, pool.map if isinstance(threads, int) else map)
                if self._self_play.is_copying(done):
                    self._best = self._self_play.strategy
                if time.monotonic() > kept + _KEEPING_SECONDS:
                    is_rising = all(trial.kept for trial in self._trials[-1:])
                    best = self._self_play.strategy if is_rising else self._best
                    keep(replace(self._result(None, True), strategy=best))
                    kept = time.monotonic()
                done = self._done
                bar.advance(int(done * total - bar.n))

    def _plan(self, one: Strategy, other: Strategy) -> Plan:
        rules = self._rules
        return field_plan(rules.game, [(rules, one), (rules, other)], self._opponents)

    def _play(self, plan: Plan, threads: Workers, title: str, seed: int, matches: float) -> Tally:
        groups = max(plan.groups_for(max(int(matches), _FEWEST_MATCHES)), FEW_GROUPS)
        with Runner(threads, title, groups * len(plan.seatings)) as runner:
            return plan.run(runner, seed, 0, groups)

    def _hold_trial(self, threads: Workers) -> None:
        """The latest network has learned most, so it is the best unless it is clearly worse."""
        latest, learned = self._self_play.strategy, self._self_play.matches
        since = learned - (self._trials[-1].matches if self._trials else 0)
        matches, seed = (
            min(since * _TRIAL_SHARE, _MOST_TRIAL_MATCHES),
            other_seed(self.seed + learned + 1),
        )
        tally = self._play(self._plan(latest, self._best), threads, "Trial", seed, matches)
        stake = latest.game.metric(latest.game.stake)
        kept = tally.gap(stake, 0, 1).side_of(0) >= 0
        self._trials.append(Trial(learned, tally.estimate(stake, 0), kept))
        self._best = latest if kept else self._best

    def _check(self, threads: Workers) -> FreshCheck:
        plan = self._plan(self._best, self._start)
        scored = score_pairings(plan, [each.name for each in self._opponents])
        matches = min(self._self_play.matches * _CHECK_SHARE, _MOST_CHECK_MATCHES)
        tally = self._play(plan, threads, "Check", self.seed, matches)
        return FreshCheck(plan.game, tally, scored)

    def _result(self, check: FreshCheck | None, stopped: bool) -> Training:
        asked = (
            f"{self.budget.matches:,} matches"
            if self.budget.matches
            else f"{self.budget.minutes:g} minutes"
        )
        distinct = {each.name: each for each in self.field.strategies}
        setup = Setup(self._rules, [self._start, *distinct.values()], self.seed)
        return Training(
            self._best.renamed("trained"),
            setup,
            Status(stopped, False, None, asked),
            self.field.names,
            [each.name for each, _ in self.field.rules],
            self._self_play.matches,
            self._trials,
            check,
        )
