"""Whether the best move is another against other opponents."""

import math
from dataclasses import dataclass, replace
from itertools import compress, product
from typing import Any

import numpy as np

from analysis.advice.appraisal import FEWEST_WORLDS, Appraisal, Effort
from analysis.advice.opponents import Mix
from analysis.advice.rollouts import sample_of
from analysis.advice.worlds import ADVICE
from analysis.model.estimate import Estimate, Sample
from analysis.model.game import Game
from analysis.model.position import Move
from analysis.running.compiling import compiling
from simcore.records import Array

_SHARE_OF_THE_WORK, _RIVALS = 1 / 3, 3
_AFRESH = -1  # no appraisal has worlds of this number


@dataclass(frozen=True)
class SecondOpinion:
    """The move that is clearly better than the advised one against another opponent, if any."""

    against: str
    move: str | None = None
    gap: Estimate | None = None
    depends: str | None = None
    """In words: which move against whom."""

    def to_dict(self) -> dict[str, Any]:
        found = {"changes": bool(self.move), "move": self.move, "depends": self.depends}
        return {"against": self.against, **found, "gap": self.gap and self.gap.to_dict()}


def someone(game: Game, place: int) -> str:
    """In the seat so many places after the next, before the words for a kind of player."""
    return (
        "someone who" if game.seats == 2 else f"someone on your {game[ADVICE].HOLDERS[place]} who"
    )


def _kinds(appraisal: Appraisal, place: int) -> Array:
    """Of player in that other seat, for each of the mix's seatings."""
    position, rollouts = appraisal.position, appraisal.measured
    seat = (position.seat + 1 + place) % position.rules.game.seats
    players = (each.players[seat] for each in rollouts.mix.seatings)
    return np.array([rollouts.worlds.kind_of(position.rules, each) for each in players])


def _by_kind(appraisal: Appraisal, rival: Move, place: int) -> dict[str, Sample]:
    """How much the rival seemed to gain against each kind of player."""
    measured, gaps = appraisal.measured, appraisal.measured.steadied_gaps(rival, appraisal.best)
    kinds, numbers = np.unique(_kinds(appraisal, place), return_inverse=True)
    owners = numbers[measured.mix.owners(measured.seed, 0, len(gaps))]
    return {kinds[at]: sample_of(gaps[owners == at], appraisal.judge.metric) for at in set(owners)}


def _among_the_population(first: Appraisal, worlds: int) -> SecondOpinion:
    """The likeliest rival is tried afresh against the kinds that it suited best and worst."""
    game, nobody = first.judge.game, SecondOpinion(first.judge.opponents.name)
    close = [each for each in first.ranked() if first.gap(each).high > 0]
    rivals = [each for each in close if each in first.measured.worlds.contenders][:_RIVALS]
    if not rivals:
        return nobody
    seen = {at: _by_kind(first, *at) for at in product(rivals, range(game.seats - 1))}
    rival, place = max(seen, key=lambda at: max(e.mean - e.error for e in seen[at].values()))
    kinds, seemed, gains = _kinds(first, place), seen[rival, place], dict[str, Sample]()
    ends = (max(seemed, key=lambda k: way * seemed[k].mean - seemed[k].error) for way in (-1, 1))
    for kind in dict.fromkeys(ends):
        mix = Mix([*compress(first.rollouts.mix.seatings, kinds == kind)])
        alone = replace(first.rollouts, mix=mix).afresh(_AFRESH)
        alone.extend([first.best, rival], worlds)
        gains[f"{someone(game, place)} {kind}"] = alone.gap(rival, first.best)
    worst, best = (end(gains, key=lambda each: gains[each].mean) for end in (min, max))
    advised, other = map(first.position.label_choice, (first.best, rival))
    words = {-1: advised, 0: f"either {advised} or {other}", 1: other}
    sides = {kind: gains[kind].estimate().side_of(0) for kind in (worst, best)}
    apart = gains[best].mean - gains[worst].mean > math.hypot(gains[best].noise, gains[worst].noise)
    if not apart or sides[worst] == sides[best]:
        return nobody
    depends = "; ".join(f"{words[side]} against {kind}" for kind, side in sides.items())
    if sides[best] < 1:
        return replace(nobody, depends=depends)
    return SecondOpinion(best, other, gains[best].estimate(), depends)


def second_opinion(first: Appraisal, typical_worlds: int) -> SecondOpinion:
    """All the moves have been measured."""
    position, judge = first.position, first.judge
    worlds = max(math.ceil(typical_worlds * _SHARE_OF_THE_WORK), FEWEST_WORLDS)
    if not judge.opponents.named:
        return _among_the_population(first, worlds)
    others = judge.opponents.others(judge.game)
    effort = Effort(worlds, race=3 * worlds, checks=False)
    second = Appraisal(position, replace(judge, opponents=others), effort, first.rollouts.runner)
    compiling(second.rollouts.compile)
    if second.best == first.best or (gap := -second.finish([first.best]).gap(first.best)).low <= 0:
        return SecondOpinion(others.name)
    move = position.label_choice(second.best)
    depends = f"against {others.name}, {move} is better by {judge.metric.amount(gap)}"
    return SecondOpinion(others.name, move, gap, depends)
