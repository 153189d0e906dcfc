"""`leaks`: where a strategy loses, what to do instead, and what that gains."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from analysis.advice.appraisal import Appraisal, Effort, appraise, read_worlds
from analysis.advice.habit_file import base_in, with_habits
from analysis.advice.habit_trials import STEPS, HabitTrials
from analysis.advice.judge import Judge, read_judge
from analysis.advice.leaks_result import Example, Leak, Leaks, Loss
from analysis.advice.position_sampler import Place, PositionSampler, TooRare
from analysis.errors import InputError
from analysis.model.estimate import Estimate, Sample, one_look
from analysis.model.game import Game
from analysis.model.position import Move
from analysis.model.strategy import MASTER, Strategy
from analysis.output.files import PathLike, drafting, require_writable
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import Size, whole_number
from analysis.reading.strategies import FieldLike, StrategyLike, read_strategy
from analysis.rows.moves import moves_of
from analysis.running.compiling import compiling
from analysis.running.report_option import Command
from analysis.running.runner import Runner, workers_for
from analysis.running.seating import Seating
from simcore.records import Array
from simcore.rng import derive

DEFAULT_POSITIONS, DEFAULT_WORLDS = 400, 60
_FEWEST_POSITIONS, _MOST_POSITIONS = 20, 1_000_000
_FEWER_FOR_A_LEAK = 4
_EXAMPLES, _COSTLIEST, _CLOSER_LOOK = 12, 5, 4


class Judged(NamedTuple):
    place: Place
    kind: int
    loss: float


class Survey(NamedTuple):
    """A sample of the decisions that one sampler gives."""

    sampler: PositionSampler
    judged: list[Judged]
    times: Array
    """How many there were in each match."""


def _loss(appraisal: Appraisal, played: Move) -> Sample | None:
    """A Gin discard is judged with the better of knocking and playing on, a decision apart."""
    best, race = appraisal.finish(()).best, appraisal.race
    alike = [move for move in race.worlds.contenders if move[0] == played[0]]
    if len(alike) > 1:
        played = best if best in alike else max(alike, key=lambda move: race.gap(move, best).mean)
    return appraisal.finish([played]).cost(played)


@dataclass(frozen=True)
class LeakSearch:
    player: Strategy
    judge: Judge
    positions: int
    worlds: int

    def _seating(self, player: Strategy) -> Seating:
        return Seating(self.judge.rules, (player, *self.judge.opponents.named))

    def sampler(self, number: int, kinds: Sequence[str], where: str | None) -> PositionSampler:
        """Each number has matches of its own."""
        seed = derive(self.judge.seed, number)
        return PositionSampler(self._seating(self.player), seed, kinds[0], where, kinds[1:])

    def _judged(self, sampler: PositionSampler, place: Place) -> Judged:
        made, rows = sampler.met(place)
        appraisal = Appraisal(made.position, self.judge, Effort(self.worlds))
        loss = _loss(appraisal, made.position.listed(made.move))
        return Judged(place, int(rows[-1]["kind"]), loss.mean if loss else 0.0)

    def survey(self, runner: Runner, sampler: PositionSampler, size: int) -> Survey | None:
        """None if there are next to no such decisions."""
        try:
            compiling(lambda: self._judged(sampler, sampler.example))
        except TooRare:
            return None
        places, times = sampler.sample(runner, size)
        return Survey(sampler, runner.each(partial(self._judged, sampler), places), times)

    def measured(self, survey: Survey) -> Loss:
        times, judged = Sample.of(survey.times, survey.times.mean()), survey.judged
        spread = self.judge.metric.spread**2 / self.worlds
        loss = Sample.of(np.array([each.loss for each in judged]), spread)
        error = math.hypot(times.mean * loss.error, loss.mean * times.error)
        cost, reach = times.mean * loss.mean, one_look(loss.groups) * error
        ((commonest, _),) = Counter(each.kind for each in judged).most_common(1)
        figures = Estimate(cost, cost - reach, cost + reach), times.estimate(), loss.estimate()
        return Loss(moves_of(self.judge.game).kinds[commonest], *figures)

    def _example(
        self, sampler: PositionSampler, place: Place, mended: Seating
    ) -> tuple[bool, Example | None]:
        """Whether the habit plays best, and the example if its command finds a loss to lessen."""
        judge, (made, rows) = self.judge, sampler.met(place)
        typed, worlds = moves_of(judge.game).typed(made.position, rows), self.worlds * _CLOSER_LOOK
        known = {name: value for name, value in typed.items() if name != "cards"}
        position = judge.game[TYPED_POSITIONS](judge.rules, typed["cards"], None, **known)
        played = made.move
        if made.position.decision != position.decision:  # a knock is asked about with its discard
            played = int(made.position.view["upcard"]), *made.move
        played = position.listed(played)
        appraisal = appraise(position, judge, Effort(worlds), [played])
        if (gap := appraisal.gap(played)).high >= 0:
            return False, None
        by_habit = appraisal.rollouts.usual(mended)
        if appraisal.finish([by_habit]).gap(by_habit).mean <= gap.mean:
            return False, None
        against = list(dict.fromkeys(judge.opponents.named))
        options = known | {"instead_of": position.label(played)}
        options |= {"rollouts": judge.rollouts, "against": against, "rules": judge.rules}
        options |= {"worlds": worlds, "seed": judge.seed}
        command = Command(judge.game.name, "advise", [("cards", typed["cards"])], options).text
        labels = position.label(played), position.label(appraisal.best)
        advised = position.label_advice(appraisal.best)
        return by_habit == appraisal.best, Example(*labels, advised, typed, command)

    def _best_example(self, survey: Survey, mended: Seating) -> Example | None:
        """Of the costly positions that the habit changes; if it can be, one where that is best."""

        def is_changed(judged: Judged) -> bool:
            made, _ = survey.sampler.met(judged.place)
            return self.judge.worlds(made.position).usual(mended, 0)[0] != made.move[0]

        costly = sorted((each for each in survey.judged if each.loss > 0), key=lambda at: -at.loss)
        tried = [*islice(filter(is_changed, costly), _EXAMPLES)]
        early, fallback = sorted(tried[:_COSTLIEST], key=lambda at: at.place.step), None
        for each in early + tried[_COSTLIEST:]:  # an early one is quicker to tell to `advise`
            with suppress(InputError):  # it cannot be typed
                is_best, example = self._example(survey.sampler, each.place, mended)
                if is_best:
                    return example
                fallback = fallback or example
        return fallback

    def leak(self, runner: Runner, number: int, leak: Leak, mended: Strategy) -> Leak:
        """With what is lost in its situation, and an example, unless that is too rare to sample."""
        sampler = self.sampler(number, leak.habit.decision.kinds, leak.habit.where)
        size = max(self.positions // _FEWER_FOR_A_LEAK, _FEWEST_POSITIONS)
        if (survey := self.survey(runner, sampler, size)) is None:
            return leak
        example = compiling(lambda: self._best_example(survey, self._seating(mended)))
        return replace(leak, lost=self.measured(survey), example=example)


def leaks(
    game: Game,
    /,
    strategy: StrategyLike,
    *,
    against: FieldLike = MASTER,
    rollouts: StrategyLike = MASTER,
    positions: Size = DEFAULT_POSITIONS,
    worlds: Size = DEFAULT_WORLDS,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Leaks:
    """Where a strategy loses, each time with a better habit and what that gains on fresh cards.

    `out` is a .py file for the strategy with those habits. More `positions` find smaller leaks.
    The strategy plays `against` these opponents. To value a move, `rollouts` plays on after it.
    """
    judge = read_judge(read_rules(game, rules), rollouts, against or MASTER, seed=seed)
    size = whole_number("positions", positions, _FEWEST_POSITIONS, _MOST_POSITIONS)
    player, kinds = read_strategy(game, strategy), moves_of(game).kinds
    search = LeakSearch(player, judge, size, read_worlds(worlds))
    if out is not None:
        base = base_in(out, player)
        require_writable(out, overwrite)
    threads = workers_for(workers, (player, *judge.players))
    with Runner(threads, "Leaks", (STEPS + len(kinds) + 1) * size) as runner:
        trials = HabitTrials(judge.rules, player, judge.opponents.named, judge.seed, size, runner)
        habits, proof = trials.run()
        mended = with_habits(player, habits)
        samplers = (search.sampler(number, [kind], None) for number, kind in enumerate(kinds))
        surveys = [search.survey(runner, each, size) for each in samplers]
        found = [
            search.leak(runner, number, Leak(*each), mended)
            for number, each in enumerate(zip(habits, proof.gains, strict=True), len(kinds))
        ]
    by_kind = [search.measured(each) for each in surveys if each]
    sizes = {"positions": size, "worlds": search.worlds}
    file = None if out is None else str(out)
    result = Leaks(mended, player, judge, sizes, found, proof, by_kind, file)
    if out is not None:
        with drafting(out, overwrite) as draft:
            draft.write_text(result._file_text(base), "utf-8")
    return result
