"""What each decision of a record cost, judged on what its player could know."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from analysis.advice.assumptions import Assumptions
from analysis.advice.race import CHOOSING, FEWEST_WORLDS, MEASURING, SECOND_OPINION, race
from analysis.advice.rollouts import Rollouts
from analysis.advice.worlds import ADVICE
from analysis.model.estimate import NO_GAP, Estimate, Sample
from analysis.model.position import Move, PlayedMove
from analysis.model.slip import Slip
from analysis.running.compiling import compiling
from analysis.running.runner import Runner
from analysis.running.seating import all_of
from simcore.records import Array
from simcore.rng import derive

YARDSTICKS = ("simple", "heuristic", "expert")
SUSPECTS = 4
"""How many of each player's moves in a record get a closer look."""
_CLOSER_LOOK, _RACE_SHARE, _YARDSTICK_SHARE = 8, 0.6, 0.5
_HOLDINGS = 200
_YARDSTICK_SEED = SECOND_OPINION


@dataclass(frozen=True)
class Judgement:
    """A move that was made, and the choice that looked better on other worlds, if one did."""

    deal: int
    number: int
    seat: int
    kind: str
    held: str
    played: str
    better: str | None = None
    cost: Sample | None = None
    """Below zero where noise flattered the other choice. Keeping those makes the noise cancel."""
    why: Sequence[str] = ()
    yardsticks: Mapping[str, Sample] = field(default_factory=dict)
    """What those of the built-in strategies lose that would not have chosen the best."""
    styles: Mapping[str, float] = field(default_factory=dict)

    @property
    def estimate(self) -> Estimate:
        return self.cost.estimate() if self.cost else NO_GAP


class _Inquiry:
    """One decision. A race picks the best choice; other worlds then say what the rest cost."""

    def __init__(
        self, assumptions: Assumptions, made: PlayedMove, before: Array, size: int
    ) -> None:
        self.made, self.suspicion = made, 0.0
        """How much the move may have cost, by the race alone."""
        self._assumptions, self._before, self._size = assumptions, before, size
        self._twins: list[str] = []
        self._played = self._best = made.position.choice_of(made.move)

    def _rollouts(self) -> Rollouts:
        """Its seed comes from the move's place, so its figures do not depend on other moves."""
        made, assumed = self.made, self._assumptions
        rollouts = assumed.guessed(assumed.worlds(made.position), self._before)
        return rollouts.afresh(made.deal).afresh(made.number).afresh(made.position.decision)

    def compile(self) -> None:
        rollouts = self._rollouts()
        rollouts.compile()
        yardstick_moves(rollouts)

    def _lead_over(self, choosing: Rollouts, move: Move) -> float:
        """The most that the best may be ahead, or 0 if it has no real lead."""
        if move == self._best:
            return 0.0
        if move not in choosing.worlds.contenders:
            return math.inf
        lead = choosing.gap(self._best, move)
        return lead.mean + lead.error if lead.mean > lead.error else 0.0

    def judge(self) -> Judgement:
        rollouts, made = self._rollouts(), self.made
        position, choosing, measuring = made.position, *map(rollouts.afresh, (CHOOSING, MEASURING))
        budget = math.ceil(self._size * len(position.choices) * _RACE_SHARE)
        self._best = race(choosing, budget, rollouts.worlds.contenders)
        self.suspicion = self._lead_over(choosing, self._played)
        usual = {
            n: move
            for n, move in yardstick_moves(rollouts).items()
            if self._lead_over(choosing, move)
        }
        if usual:
            size = max(round(self._size * _YARDSTICK_SHARE), FEWEST_WORLDS)
            measuring.extend([self._best, *usual.values()], size)
        self._twins = [name for name, move in usual.items() if move == self._played]
        facts = made.deal, made.number, position.seat, position.kind, position.held
        judged = Judgement(
            *facts,
            position.label(made.move),
            yardsticks={name: measuring.gap(self._best, move) for name, move in usual.items()},
            styles=rollouts.shares,
        )
        return self._costed(judged, measuring, self._size) if self.suspicion else judged

    def look_closer(self, judged: Judgement) -> Judgement:
        return self._costed(judged, self._rollouts().afresh(MEASURING), self._size * _CLOSER_LOOK)

    def _costed(self, judged: Judgement, measuring: Rollouts, size: int) -> Judgement:
        pair = self._best, self._played
        measuring.extend(pair, size)
        cost = measuring.gap(*pair)
        if exact := measuring.certain_gap(*pair):
            cost = Sample(size, exact.mean, 0.0, 0.0)
        return replace(
            judged,
            better=self.made.position.label_choice(self._best),
            cost=cost,
            why=measuring.why(*pair, measuring.holdings(_HOLDINGS))
            if cost.mean > cost.error
            else (),
            yardsticks={**judged.yardsticks, **dict.fromkeys(self._twins, cost)},
        )


def yardstick_moves(rollouts: Rollouts) -> dict[str, Move]:
    """What each of the YARDSTICKS chooses in the position."""
    position, seed = rollouts.position, rollouts.afresh(_YARDSTICK_SEED).seed
    return {
        name: position.choice_of(rollouts.worlds.usual(all_of(position.rules, name), seed))
        for name in YARDSTICKS
    }


def _suspects(inquiries: Sequence[_Inquiry]) -> list[int]:
    """Picked by the races alone: a pick by the costs would bias them, and need a second figure."""
    by_seat = defaultdict[int, list[int]](list)
    for place in sorted(range(len(inquiries)), key=lambda each: -inquiries[each].suspicion):
        if inquiries[place].suspicion:
            by_seat[inquiries[place].made.position.seat].append(place)
    return [place for own in by_seat.values() for place in own[:SUSPECTS]]


def judge_moves(
    moves: Sequence[PlayedMove],
    guesses: Mapping[int, Sequence[Array]],
    assumptions: Assumptions,
    size: int,
    runner: Runner,
) -> list[Judgement]:
    """Those that left a choice. `guesses` has the styles' chances by seat and deal."""
    inquiries = [
        _Inquiry(assumptions, each, guesses[each.position.seat][each.deal], size)
        for each in moves
        if len(each.position.choices) > 1
    ]

    def judge(first: int, count: int) -> list[Judgement]:
        return [each.judge() for each in inquiries[first : first + count]]

    def look_closer(first: int, count: int) -> None:
        for place in suspects[first : first + count]:
            judged[place] = inquiries[place].look_closer(judged[place])

    if inquiries:
        compiling(inquiries[0].compile)
    judged: list[Judgement] = []
    runner.progress.advance(len(moves) - len(inquiries))
    for chunk in runner.chunks(judge, 0, len(inquiries)):
        runner.progress.advance(len(chunk.part))
        judged += chunk.part
    suspects = _suspects(inquiries)
    list(runner.chunks(look_closer, 0, len(suspects), largest=1))
    return judged


def judge_slip(slip: Slip, assumptions: Assumptions, size: int) -> Judgement:
    kind = assumptions.game[ADVICE]
    seating, seed = assumptions.seating(slip.seat), derive(assumptions.seed, slip.deal)
    cost, why = kind.cost_of(slip, seating, assumptions.metric, seed, size * _CLOSER_LOOK)
    place = slip.deal, slip.number, slip.seat
    return Judgement(*place, "showdown", " ".join(slip.held), slip.played, slip.better, cost, [why])
