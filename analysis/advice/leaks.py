"""`leaks`: the situations in which a strategy loses most, found on one sample and measured anew."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from analysis.advice.appraisal import Appraisal, Effort, appraise, read_worlds
from analysis.advice.judge import Judge, read_judge
from analysis.advice.leaks_result import Example, Leak, Leaks
from analysis.advice.position_sampler import Place, PositionSampler, TooRare
from analysis.advice.query import frame_of
from analysis.advice.situations import Situation, situations
from analysis.errors import InputError
from analysis.model.estimate import Critical, Estimate, Sample, one_look, together
from analysis.model.game import Game
from analysis.model.position import Move
from analysis.model.strategy import MASTER, Strategy
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import Size, whole_number
from analysis.reading.strategies import FieldLike, StrategyLike, read_strategy
from analysis.rows.moves import moves_of
from analysis.running.compiling import compiling
from analysis.running.report_option import Command
from analysis.running.runner import Runner, workers_for
from analysis.running.seating import Seating
from simcore.records import Array, alone
from simcore.rng import derive

DEFAULT_POSITIONS, DEFAULT_WORLDS = 400, 100
_FEWEST_POSITIONS, _MOST_POSITIONS = 20, 1_000_000
_SUSPECTS = 8
_EXAMPLES, _COSTLY_SHARE, _CLOSER_LOOK = 5, 4, 4


class Judged(NamedTuple):
    place: Place
    row: Array
    loss: float


class Survey(NamedTuple):
    """A sample of the decisions that one sampler gives."""

    sampler: PositionSampler
    judged: list[Judged]
    times: Array
    """How many there were in each match."""

    @property
    def losses(self) -> Array:
        return np.array([each.loss for each in self.judged])


class Suspect(NamedTuple):
    kind: str
    situation: Situation
    cost: float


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

    def sampler(self, number: int, kind: str, where: str | None = None) -> PositionSampler:
        """Each number has matches of its own."""
        seating = Seating(self.judge.rules, (self.player, *self.judge.opponents.named))
        return PositionSampler(seating, derive(self.judge.seed, number), kind, where)

    def _judged(self, sampler: PositionSampler, place: Place) -> Judged:
        made, rows = sampler.met(place)
        appraisal = Appraisal(made.position, self.judge, Effort(self.worlds))
        loss = _loss(appraisal, made.position.listed(made.move))
        return Judged(place, alone(rows[-1]), loss.mean if loss else 0.0)

    def survey(self, runner: Runner, sampler: PositionSampler) -> Survey | None:
        """None if there are next to no such decisions."""
        try:
            compiling(lambda: self._judged(sampler, sampler.example))
        except TooRare:
            return None
        places, times = sampler.sample(runner, self.positions)
        return Survey(sampler, runner.each(partial(self._judged, sampler), places), times)

    def measured(self, survey: Survey, critical: Critical) -> tuple[Estimate, Estimate, Estimate]:
        """Decisions a match, the loss in each, and their product."""
        times = Sample.of(survey.times, survey.times.mean())
        loss = Sample.of(survey.losses, self.judge.metric.spread**2 / self.worlds)
        cost, error = (
            times.mean * loss.mean,
            math.hypot(times.mean * loss.error, loss.mean * times.error),
        )
        reach = critical(loss.groups) * error
        return times.estimate(), loss.estimate(critical), Estimate(cost, cost - reach, cost + reach)

    def _example(self, sampler: PositionSampler, place: Place) -> tuple[float, Example] | None:
        """With its loss, as the very command that it gives will find it."""
        judge, (made, rows) = self.judge, sampler.met(place)
        typed, worlds = moves_of(judge.game).typed(made.position, rows), self.worlds * _CLOSER_LOOK
        known = {name: value for name, value in typed.items() if name != "cards"}
        position = judge.game[TYPED_POSITIONS](judge.rules, typed["cards"], None, **known)
        played = made.move
        if made.position.decision != position.decision:  # a knock is asked about with its discard
            played = int(made.position.view["upcard"]), *made.move
        played = position.listed(played)
        appraisal = appraise(position, judge, Effort(worlds), [played])
        if (loss := appraisal.cost(played)) is None or loss.estimate().low <= 0:
            return None
        against = list(dict.fromkeys(judge.opponents.named))
        options = known | {"rollouts": judge.rollouts, "against": against, "rules": judge.rules}
        options |= {"worlds": worlds, "seed": judge.seed}
        command = Command(judge.game.name, "advise", [("cards", typed["cards"])], options).text
        labels = position.label(played), position.label(appraisal.best)
        return loss.mean, Example(*labels, typed, command)

    def _examples(self, survey: Survey) -> Iterator[tuple[float, Example]]:
        """Of the costly ones, a few that are quick to tell to `advise`."""
        costly = sorted((each for each in survey.judged if each.loss > 0), key=lambda at: -at.loss)
        costly = costly[: max(len(costly) // _COSTLY_SHARE, _EXAMPLES)]
        for each in sorted(costly, key=lambda at: at.place.step)[:_EXAMPLES]:
            with suppress(InputError):  # it cannot be typed
                yield from filter(None, [self._example(survey.sampler, each.place)])

    def leak(self, survey: Survey, words: str, critical: Critical) -> Leak:
        leak = Leak(
            survey.sampler.kind, words, survey.sampler.where, *self.measured(survey, critical)
        )
        if leak.cost.low <= 0 or not words:
            return leak
        examples = compiling(lambda: sorted(self._examples(survey), key=lambda each: each[0]))
        return replace(leak, example=examples[-1][1] if examples else None)


def _suspects(game: Game, surveys: Sequence[Survey]) -> list[Suspect]:
    moves, found = moves_of(game), []
    for survey in surveys:
        kind, losses = survey.sampler.kind, survey.losses
        rows = np.concatenate([each.row for each in survey.judged])
        moves.describe(rows)
        known = moves.terms_of(kind)
        terms = [known[name] for name in moves.phrases if name in known]
        for each in situations(frame_of(rows, terms), losses):
            found.append(Suspect(kind, each, (losses * each.inside).mean() * survey.times.mean()))
    return sorted((each for each in found if each.cost > 0), key=lambda at: -at.cost)[:_SUSPECTS]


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
) -> Leaks:
    """The kinds of position in which a strategy loses most against the best move, for each match.

    So many `positions` of each kind of decision find them, and as many fresh ones measure each.
    The strategy plays `against` these opponents, and `rollouts` plays on after each move.
    """
    judge = read_judge(read_rules(game, rules), rollouts, against or MASTER, seed=seed)
    size = whole_number("positions", positions, _FEWEST_POSITIONS, _MOST_POSITIONS)
    search = LeakSearch(read_strategy(game, strategy), judge, size, read_worlds(worlds))
    moves, found = moves_of(game), []
    threads = workers_for(workers, (search.player, *judge.players))
    with Runner(threads, "Leaks", (len(moves.kinds) + _SUSPECTS) * size) as runner:
        first = (search.survey(runner, search.sampler(*each)) for each in enumerate(moves.kinds))
        surveys = [each for each in first if each]
        suspects = compiling(lambda: _suspects(game, surveys))
        for number, (kind, situation, _) in enumerate(suspects, len(moves.kinds)):
            if fresh := search.survey(runner, search.sampler(number, kind, situation.query())):
                words = (
                    situation.words(moves.phrases) or "in general, with no situation standing out"
                )
                found.append(search.leak(fresh, words, together(len(suspects))))
    sure = sorted((each for each in found if each.cost.low > 0), key=lambda at: -at.cost.mean)
    by_kind = [search.leak(each, "", one_look) for each in surveys]
    sizes = {"positions": size, "worlds": search.worlds, "suspects": len(suspects)}
    return Leaks(search.player, judge, sizes, sure, by_kind)
