"""`leaks`: the situations in which a strategy loses most, found on one sample and measured anew."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from analysis.advice.assumptions import DEFAULT_ROLLOUTS, Assumptions, read_assumptions, read_worlds
from analysis.advice.leaks_result import Example, Leak, Leaks
from analysis.advice.position_sampler import Place, PositionSampler, TooRare
from analysis.advice.query import frame_of
from analysis.advice.race import CHOOSING, MEASURING, SECOND_OPINION, race
from analysis.advice.rollouts import Rollouts
from analysis.advice.situations import Situation, situations
from analysis.errors import InputError
from analysis.model.estimate import Critical, Estimate, Sample, one_look, together
from analysis.model.game import Game
from analysis.model.position import Move
from analysis.model.strategy import Strategy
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
_SURE_ERRORS = 2
_EXAMPLES, _COSTLY_SHARE, _CLOSER_LOOK = 5, 4, 4


class Judged(NamedTuple):
    place: Place
    row: Array
    played: Move
    better: Move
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


def _best(choosing: Rollouts, judge: Seating, played: Move, worlds: int) -> tuple[Move, Move]:
    """The move played, and the judge's own unless another is clearly better.

    A Gin discard is judged with the better of knocking and playing on, as that is a decision apart.
    """
    moves = choosing.position.moves
    best, winner = (
        choosing.worlds.usual(judge, choosing.seed),
        race(choosing, worlds * len(moves)),
    )
    if winner != best:
        choosing.extend([best], choosing.count(winner))
        lead = choosing.gap(winner, best)
        best = winner if lead.mean > _SURE_ERRORS * lead.error else best
    alike = [move for move in moves if move[0] == played[0]]
    if best in alike or len(alike) == 1:
        return best if best in alike else played, best
    choosing.extend(alike, max(worlds, *map(choosing.count, alike)))
    return max(alike, key=lambda move: choosing.gap(move, played).mean), best


@dataclass(frozen=True)
class Search:
    player: Strategy
    assumed: Assumptions
    positions: int
    worlds: int

    def sampler(self, number: int, kind: str, where: str | None = None) -> PositionSampler:
        """Each number has matches of its own."""
        seating = Seating(self.assumed.rules, (self.player, *self.assumed.against))
        return PositionSampler(seating, derive(self.assumed.seed, number), kind, where)

    def _rollouts(self, sampler: PositionSampler, place: Place) -> tuple[Rollouts, Move, Array]:
        made, rows = sampler.met(place)
        assumed = replace(self.assumed, seed=sampler.seed)
        rollouts = assumed.roll_out(assumed.worlds(made.position))
        played = made.position.listed(made.move)
        return rollouts.afresh(place.match).afresh(place.step), played, rows

    def judge(self, sampler: PositionSampler, place: Place) -> Judged:
        rollouts, played, rows = self._rollouts(sampler, place)
        judge = self.assumed.seating(rollouts.position.seat)
        played, best = _best(rollouts.afresh(CHOOSING), judge, played, self.worlds)
        loss = _gap(rollouts.afresh(MEASURING), best, played, self.worlds)
        return Judged(place, alone(rows[-1]), played, best, loss)

    def survey(self, runner: Runner, sampler: PositionSampler) -> Survey | None:
        """None if there are next to no such decisions."""
        try:
            compiling(lambda: self.judge(sampler, sampler.example))
        except TooRare:
            return None
        places, times = sampler.sample(runner, self.positions)

        def work(first: int, count: int) -> list[Judged]:
            return [self.judge(sampler, place) for place in places[first : first + count]]

        judged = list[Judged]()
        for chunk in runner.chunks(work, 0, len(places)):
            judged += chunk.part
            runner.progress.advance(len(chunk.part))
        return Survey(sampler, judged, times)

    def measured(self, survey: Survey, critical: Critical) -> tuple[Estimate, Estimate, Estimate]:
        """Decisions a match, the loss in each, and their product."""
        times = Sample.of(survey.times, survey.times.mean())
        loss = Sample.of(survey.losses, self.assumed.metric.spread**2 / self.worlds)
        cost, error = (
            times.mean * loss.mean,
            math.hypot(times.mean * loss.error, loss.mean * times.error),
        )
        reach = critical(loss.groups) * error
        return times.estimate(), loss.estimate(critical), Estimate(cost, cost - reach, cost + reach)

    def _examples(self, survey: Survey) -> Iterator[tuple[float, Example]]:
        """Of the costly ones, a few that are quick to tell to `advise`. Each is measured again."""
        assumed, game = self.assumed, self.assumed.game
        costly = sorted((each for each in survey.judged if each.loss > 0), key=lambda at: -at.loss)
        costly = costly[: max(len(costly) // _COSTLY_SHARE, _EXAMPLES)]
        for each in sorted(costly, key=lambda at: at.place.step)[:_EXAMPLES]:
            rollouts, _, rows = self._rollouts(survey.sampler, each.place)
            position, closer = rollouts.position, self.worlds * _CLOSER_LOOK
            typed = moves_of(game).typed(position, rows)
            known = {name: value for name, value in typed.items() if name != "cards"}
            judges = {"rollouts": assumed.rollouts, "against": list(dict.fromkeys(assumed.against))}
            options = known | judges | {"rules": assumed.rules, "metric": assumed.metric.name}
            command = Command(game.name, "advise", [("cards", typed["cards"])], options).text
            with suppress(InputError):
                game[TYPED_POSITIONS](assumed.rules, typed["cards"], None, **known)
                loss = _gap(rollouts.afresh(SECOND_OPINION), each.better, each.played, closer)
                yield (
                    loss,
                    Example(
                        position.label(each.played), position.label(each.better), typed, command
                    ),
                )

    def leak(self, survey: Survey, words: str, critical: Critical) -> Leak:
        leak = Leak(
            survey.sampler.kind, words, survey.sampler.where, *self.measured(survey, critical)
        )
        if leak.cost.low <= 0 or not words:
            return leak
        examples = compiling(lambda: sorted(self._examples(survey), key=lambda each: each[0]))
        return replace(leak, example=examples[-1][1] if examples and examples[-1][0] > 0 else None)


def _gap(rollouts: Rollouts, better: Move, played: Move, worlds: int) -> float:
    if better == played:
        return 0.0
    rollouts.extend((better, played), worlds)
    return rollouts.gap(better, played).mean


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
    against: FieldLike = None,
    rollouts: StrategyLike = DEFAULT_ROLLOUTS,
    positions: Size = DEFAULT_POSITIONS,
    worlds: Size = DEFAULT_WORLDS,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Leaks:
    """The kinds of position in which a strategy loses most against the best move, for each match.

    So many `positions` of each kind of decision find them, and as many fresh ones measure each.
    Moves are played on by `rollouts`, against itself unless `against` names others.
    """
    assumed = read_assumptions(read_rules(game, rules), rollouts, against, game.stake, True, seed)
    size = whole_number("positions", positions, _FEWEST_POSITIONS, _MOST_POSITIONS)
    search = Search(read_strategy(game, strategy), assumed, size, read_worlds(worlds))
    moves, found = moves_of(game), []
    threads = workers_for(workers, (search.player, *assumed.players))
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
    return Leaks(search.player, assumed, sizes, sure, by_kind)
