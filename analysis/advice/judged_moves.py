"""What each decision of a record cost, judged on what its player could know."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from analysis.advice.appraisal import Appraisal, Effort
from analysis.advice.claims import Claim
from analysis.advice.explanation import claims_against
from analysis.advice.judge import Judge
from analysis.advice.worlds import ADVICE
from analysis.model.estimate import NO_GAP, Estimate, Sample
from analysis.model.position import Move, PlayedMove
from analysis.model.slip import Slip
from analysis.model.strategy import MASTER
from analysis.running.compiling import compiling
from analysis.running.runner import Runner
from analysis.running.seating import all_of
from simcore.rng import derive

YARDSTICKS = ("simple", "heuristic", "expert", MASTER)
SUSPECTS = 4
"""How many of each player's moves in a record get a closer look."""
_CLOSER_LOOK = 8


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
    claims: Sequence[Claim] = ()
    yardsticks: Mapping[str, Sample] = field(default_factory=dict)
    """What those of the built-in strategies lose that would not have chosen the best."""
    styles: Mapping[str, float] = field(default_factory=dict)

    @property
    def why(self) -> list[str]:
        return [each.text for each in self.claims]

    @property
    def estimate(self) -> Estimate:
        return self.cost.estimate() if self.cost else NO_GAP


def yardstick_moves(appraisal: Appraisal) -> dict[str, Move]:
    """What each of the YARDSTICKS chooses in the position."""
    rules = appraisal.position.rules
    return {name: appraisal.rollouts.usual(all_of(rules, name)) for name in YARDSTICKS}


def judgement(appraisal: Appraisal, made: PlayedMove, usual: Mapping[str, Move]) -> Judgement:
    """The move and the yardsticks' have been measured."""
    position, cost = made.position, appraisal.cost(made.move)
    return Judgement(
        *(made.deal, made.number, position.seat, position.kind, position.held),
        position.label(made.move),
        position.label_choice(appraisal.best) if cost else None,
        cost,
        claims_against(appraisal, made.move) if cost and cost.mean > cost.error else (),
        {name: own for name, move in usual.items() if (own := appraisal.cost(move))},
        appraisal.rollouts.opponents.styles(position.rules.game),
    )


def _suspicion(appraisal: Appraisal, move: Move) -> float:
    """The most that it may cost, by the race: a pick by the costs themselves would bias them."""
    if (choice := appraisal.position.choice_of(move)) == appraisal.best:
        return 0.0
    if choice not in appraisal.race.worlds.contenders:
        return math.inf
    lead = appraisal.race.gap(appraisal.best, choice)
    return lead.mean + lead.error


def judge_moves(
    moves: Sequence[tuple[PlayedMove, Judge]], size: int, suspects: int, runner: Runner
) -> list[Judgement]:
    """Each player's so many most suspect moves get more worlds, in place of the close rivals'."""

    def begun(place: int) -> Appraisal:
        made, judge = moves[place]
        return Appraisal(made.position, judge, Effort(size, checks=not suspects))

    def judged(place: int) -> Judgement:
        appraisal = appraisals[place] = appraisals.get(place) or begun(place)
        made = moves[place][0]
        usual = yardstick_moves(appraisal)
        return judgement(appraisal.finish([made.move, *usual.values()]), made, usual)

    def judged_closely(place: int) -> Judgement:
        appraisal, move = appraisals[place], moves[place][0].move
        pair = appraisal.best, appraisal.position.choice_of(move)
        appraisal.measured.extend(pair, size * _CLOSER_LOOK)
        return judged(place)

    appraisals: dict[int, Appraisal] = {}
    if moves:
        compiling(lambda: yardstick_moves(begun(0).compiled()))
    found = runner.each(judged, range(len(moves)))
    doubts = [_suspicion(appraisals[place], made.move) for place, (made, _) in enumerate(moves)]
    by_seat = defaultdict[int, list[int]](list)
    for place in sorted(range(len(moves)), key=lambda each: -doubts[each]):
        by_seat[found[place].seat] += [place] * (doubts[place] > 0)
    closest = [place for own in by_seat.values() for place in own[:suspects]]
    for place, closer in zip(closest, runner.each(judged_closely, closest), strict=True):
        found[place] = closer
    return found


def judge_slip(slip: Slip, judge: Judge, size: int) -> Judgement:
    seating, seed = judge.seating(slip.seat), derive(judge.seed, slip.deal)
    cost, claim = judge.game[ADVICE].cost_of(slip, seating, judge.metric, seed, size * _CLOSER_LOOK)
    place = slip.deal, slip.number, slip.seat
    return Judgement(
        *place, "showdown", " ".join(slip.held), slip.played, slip.better, cost, [claim]
    )
