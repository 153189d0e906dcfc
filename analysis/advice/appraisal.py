"""The one judge of moves. `advise`, `review`, `leaks`, `decisions`, `search` and the tutor ask it.

A race picks the best choice on some worlds, and others then say what each of the rest costs.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import filterfalse
from typing import Self

from analysis.advice.judge import Judge
from analysis.model.estimate import NO_GAP, Estimate, Sample
from analysis.model.metric import Metric
from analysis.model.position import Move, Position
from analysis.reading.sizes import Size, whole_number
from analysis.running.runner import Runner
from analysis.running.seating import all_of

FEWEST_WORLDS, MOST_WORLDS = 2, 500_000
_CHOOSING, _MEASURING, _MEASURING_AGAIN = range(3)
_HOPELESS_ERRORS, _RIVAL_ERRORS, _UPSET_ERRORS = 3, 1.5, 1
_FINALISTS, _FINAL_ROUNDS, _FEWEST_ROLLOUTS_A_ROUND = 2, 2, 200
_RACE_SHARE, _RACE_MOVES, _SCREENING_SHARE = 0.4, 2, 0.12
_ERRORS_EACH_SIDE, _SPARE = 2, 1.05
_LOOSER_FOR_OTHERS, _SHARE_OF_A_GAP = 2, 1 / 3
_FIRST_LOOK, _GROWTH, _RUNG = 200, 3, 1.5
_STEP = 1_500  # rollouts


@dataclass(frozen=True)
class Effort:
    """Each choice is measured in so many worlds, and in more until its gap is this precise."""

    worlds: int
    precision: float = math.inf
    metric: int = 0
    """The place, among the worlds' metrics, of the one that the precision is in."""
    race: int | None = None
    """Its rollouts, unless they are to follow from the rest."""
    checks: bool = True
    """Whether close rivals are always measured, and may then overtake. A precision needs it."""

    def typical_worlds(self, metrics: Sequence[Metric]) -> int:
        needed = math.ceil((_ERRORS_EACH_SIDE * metrics[self.metric].spread / self.precision) ** 2)
        return min(max(needed, self.worlds), MOST_WORLDS)


def read_worlds(given: Size) -> int:
    return whole_number("worlds", given, FEWEST_WORLDS, MOST_WORLDS)


class Appraisal:
    """It can be stopped and taken up. No figure depends on which others were asked for."""

    def __init__(
        self, position: Position, judge: Judge, effort: Effort, runner: Runner | None = None
    ) -> None:
        self.position, self.judge, self._effort = position, judge, effort
        self.rollouts = judge.roll_out(position, runner)
        self.race, self.measured = map(self.rollouts.afresh, (_CHOOSING, _MEASURING))
        self._typical = effort.typical_worlds(self.rollouts.worlds.metrics)
        self._is_checked, self._due = not effort.checks, dict[Move, int]()
        self._is_overtaken = False
        self.is_hurried = False
        """Once set, no choice gets more than the effort's first worlds."""

    def compiled(self) -> Self:
        """Having called each kernel that it needs, which is work for `compiling`."""
        self.rollouts.compile()
        _ = [*map(self.rollouts.worlds.is_promising, self.position.choices)]
        _ = self.usual, self.beginners, [*map(self.rollouts.worlds.certain, self.position.choices)]
        return self

    @cached_property
    def usual(self) -> Move:
        """The choice of the strategy that plays on."""
        return self.rollouts.usual()

    @cached_property
    def beginners(self) -> Move:
        return self.rollouts.usual(all_of(self.position.rules, "simple"))

    def _budget(self, moves: int) -> int:
        """Of a race's rollouts."""
        effort = self._effort
        shared = math.ceil(_RACE_SHARE * effort.worlds * moves)
        return effort.race or (
            shared if effort.precision == math.inf else _RACE_MOVES * self._typical
        )

    @cached_property
    def _starters(self) -> list[Move]:
        """The promising choices, and any other that leads them all after a few worlds."""
        race, everyone = self.race, self.race.worlds.contenders
        promising = [m for m in everyone if m == self.usual or race.worlds.is_promising(m)]
        if len(promising) in (0, len(everyone)):
            return [*everyone]
        each = _SCREENING_SHARE * self._budget(len(everyone)) / len(everyone)
        race.extend(everyone, max(round(each), FEWEST_WORLDS))
        leader = max(promising, key=lambda move: race.value(move).mean)
        return [m for m in everyone if m in promising or self._leads(m, leader, _UPSET_ERRORS)]

    @cached_property
    def _winner(self) -> Move:
        """Each round drops the worse half, and any that is hopeless."""
        race, alive = self.race, [*self._starters]
        if len(alive) == 1:
            return alive[0]
        worlds = race.count(alive[0])
        budget = self._budget(len(alive))
        wanted = math.ceil(math.log2(len(alive) / _FINALISTS)) + _FINAL_ROUNDS
        for left in range(max(min(wanted, budget // _FEWEST_ROLLOUTS_A_ROUND), 1), 0, -1):
            if len(alive) == 1:
                break
            more = max((budget - race.played) // (left * len(alive)), FEWEST_WORLDS)
            if worlds < _FIRST_LOOK <= more // _GROWTH:  # many races are over by then
                race.extend(alive, _FIRST_LOOK)
                if len(alive := self._hopeful(alive, len(alive))) == 1:
                    break
            worlds += more
            race.extend(alive, worlds)
            alive = self._hopeful(alive, max(math.ceil(len(alive) / 2), _FINALISTS))
        return alive[0]

    def _hopeful(self, moves: Sequence[Move], most: int) -> list[Move]:
        leader, *rivals = sorted(moves, key=partial(self._shortfall, moves[0]))[:most]
        return [leader, *(m for m in rivals if not self._leads(leader, m, _HOPELESS_ERRORS))]

    def _shortfall(self, move: Move, other: Move) -> float:
        return self.race.gap(move, other).mean

    def _leads(self, move: Move, other: Move, errors: float) -> bool:
        lead = self.race.gap(move, other)
        return lead.mean > errors * lead.error

    @cached_property
    def best(self) -> Move:
        """At first the usual choice, unless the race shows more than noise against it."""
        winner, usual = self._winner, self.usual
        is_open = usual != winner and usual in self.race.worlds.contenders
        return usual if is_open and not self._leads(winner, usual, _UPSET_ERRORS) else winner

    @cached_property
    def _rivals(self) -> list[Move]:
        """Those that the race has not told from its winner. A precision is of the next best."""
        winner = self._winner
        others = [move for move in self._starters if move != winner]
        close = [move for move in others if not self._leads(winner, move, _RIVAL_ERRORS)]
        if not close and self._effort.precision < math.inf:
            others = [move for move in self.race.worlds.contenders if move != winner]
            close = sorted(others, key=partial(self._shortfall, winner))[:1]
        return [winner, *sorted(close, key=partial(self._shortfall, winner))]

    def cost(self, move: Move) -> Sample | None:
        """What a measured move loses against the best, or None if it is the best.

        It is below zero where noise flattered the best. Keeping those makes the noise cancel.
        """
        if (choice := self.position.choice_of(move)) == self.best:
            return None
        worlds, cost = self.measured.worlds, self.measured.gap(self.best, choice)
        if self.measured.mix.is_guessed:
            gaps = self.measured.steadied_gaps(self.best, choice)
            cost = self.measured.covering(gaps, worlds.metrics[0], is_gap=True)
        one, other = (worlds.certain(each).get(worlds.metric) for each in (self.best, choice))
        return cost if one is None or other is None else Sample(cost.groups, one - other, 0.0, 0.0)

    def gap(self, move: Move) -> Estimate:
        """Its value less the best move's."""
        cost = self.cost(move)
        return -cost.estimate() if cost and (cost.mean or cost.error) else NO_GAP

    def value(self, move: Move) -> Estimate:
        choice, worlds = self.position.choice_of(move), self.measured.worlds
        if worlds.metric in (certain := worlds.certain(choice)):
            return Estimate.exactly(certain[worlds.metric])
        return self.measured.value_beside(choice, self.best)

    def is_too_close(self, choice: Move) -> bool:
        """Whether it is a rival of the best that is not clearly worse."""
        gap = self.gap(choice)
        return choice in self.measured.worlds.contenders and gap.high >= 0 and gap.half_width > 0

    def _doubt(self, move: Move) -> tuple[bool, float]:
        """Lower for the surer of two equal moves."""
        measured, worlds = self.measured, self.measured.worlds
        second = measured.value(move, min(1, len(worlds.metrics) - 1))
        spread = second.noise * math.sqrt(measured.count(move))
        return worlds.metric not in worlds.certain(move), spread

    def ranked(self, moves: Iterable[Move] | None = None) -> list[Move]:
        """These measured choices, or all, but the best: the cheapest first."""
        others = {*(self.position.choices if moves is None else moves)} - {self.best}
        costs = {move: self.measured.gap(self.best, move).mean for move in others}
        tied = {move for move in others if [*costs.values()].count(costs[move]) > 1}
        return sorted(others, key=lambda m: (costs[m], self._doubt(m) if m in tied else (), m))

    @cached_property
    def _precision(self) -> float:
        """Where the stakes are small, as on a sheet of one column, so are the gaps to be told."""
        effort, rivals = self._effort, self.ranked(self._rivals)
        if self._typical == effort.worlds or not rivals:
            return effort.precision
        reach = self.measured.gap(rivals[0], self.best, effort.metric).noise
        return min(effort.precision, reach * math.sqrt(effort.worlds / self._typical))

    def _wanted(self, moves: Collection[Move]) -> dict[Move, int]:
        """The worlds for those whose gaps are too vague. One that is far behind may stay rough."""
        effort, measured, best = self._effort, self.measured, self.best
        least = effort.worlds if len(self.position.choices) > 1 else self._typical
        if short := [move for move in moves if measured.count(move) < least]:
            return dict.fromkeys(short, least)
        if effort.precision == math.inf or self.is_hurried:
            return {}
        nearest = min((measured.gap(best, m).mean for m in self._rivals if m != best), default=0)
        wanted = {}
        for move in {*moves} - {best}:
            gap, worlds = measured.gap(move, best, effort.metric), measured.count(move)
            rough = max(_LOOSER_FOR_OTHERS * self._precision, -gap.mean * _SHARE_OF_A_GAP)
            reach = self._precision if measured.gap(best, move).mean <= nearest else rough
            if gap.noise > reach and worlds < MOST_WORLDS:
                needed = worlds * _SPARE * (gap.noise / reach) ** 2
                if reach == rough:  # moves that want as many are played together
                    needed = least * _RUNG ** math.ceil(math.log(needed / least, _RUNG))
                # The cap keeps one unlucky early estimate from running up the bill.
                wanted[move] = round(
                    min(max(needed, worlds + 1), _RUNG**_GROWTH * worlds, MOST_WORLDS)
                )
        return wanted

    def _check(self) -> None:
        """A rival that measured clearly better is the best. Having chosen it, these worlds go."""
        measured, worlds = self.measured, self.measured.worlds
        gaps = {move: measured.gap(move, self.best) for move in self._rivals if move != self.best}
        leader = max(gaps, key=lambda move: gaps[move].estimate().low, default=None)
        if leader and gaps[leader].estimate().low > 0 and not self._is_overtaken:
            self._is_overtaken = True
            self.best, self.measured = leader, self.rollouts.afresh(_MEASURING_AGAIN)
            return
        equals = [
            move
            for move, gap in gaps.items()
            if gap.mean >= 0
            and (worlds.metric in worlds.certain(move) or not gap.squared_deviations)
        ]
        self.best = min([self.best, *equals], key=self._doubt) if equals else self.best
        self._is_checked = True

    def _step(self, moves: Collection[Move]) -> bool:
        """Says whether any work was left."""
        if not self._is_checked and not self._rivals[1:]:
            self._is_checked = True
        # Those that are asked for join the rivals' first worlds, which are then drawn only once.
        if not (self._due or self._is_checked):
            self._due = self._wanted([*self._rivals, *filterfalse(self.measured.count, moves)])
        self._due = self._due or (self._wanted(moves) if self._is_checked else {})
        if not self._due:
            if self._is_checked:
                return False
            self._check()
            return True
        # With threads to share it, the work is not cut.
        done, worlds = min(map(self.measured.count, self._due)), min(self._due.values())
        if self.rollouts.runner is None:
            worlds = min(worlds, done + max(_STEP // len(self._due), self._effort.worlds))
        self.measured.extend([self.best, *self._due], worlds)
        self._due = {m: n for m, n in self._due.items() if n > worlds and not self.is_hurried}
        return True

    def steps(self, moves: Iterable[Move] | None = None) -> Iterator[None]:
        """Measure these moves, or all, and yield wherever the work may rest."""
        choices = self.position.choices
        asked = {*choices} if moves is None else {*map(self.position.choice_of, moves)}
        _ = self.best
        yield
        # The best move costs nothing, so it needs no worlds by itself.
        while self._step(asked if moves is None else asked - {self.best}):
            yield

    def finish(self, moves: Iterable[Move] | None = None) -> Self:
        for _ in self.steps(moves):
            pass
        return self


def appraise(
    position: Position,
    judge: Judge,
    effort: Effort,
    moves: Iterable[Move] | None = None,
    runner: Runner | None = None,
) -> Appraisal:
    """With these moves measured, or all."""
    return Appraisal(position, judge, effort, runner).finish(moves)
