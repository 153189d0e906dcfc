"""`search`: the strategy that decides by rollouts. It steers compiled ones from Python."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from analysis.advice.appraisal import FEWEST_WORLDS, Appraisal, Effort
from analysis.advice.judge import Judge, read_judge
from analysis.advice.position_sampler import PositionSampler
from analysis.advice.worlds import ADVICE
from analysis.model.game import Game
from analysis.model.position import POSITION, Move, Position
from analysis.model.rules import Rules
from analysis.model.strategy import SEARCH, Strategy
from analysis.output.settings import ShownStrategy
from analysis.reading.rules import read_rules
from analysis.running.user_code import PythonDecider, Slot
from simcore.parameters import Parameter, choice
from simcore.records import alone, layout
from simcore.rng import derive

_ABOUT = "Plays as its rollout strategy, unless rollouts show another move to be clearly better."
_CHOOSING_SHARE = 0.6
_JUDGES_KEPT = 256


def _parameters(game: Game) -> dict[str, Parameter]:
    return {
        "budget": Parameter(2_000, 20, 50_000, "Most rollouts for one decision."),
        "rollouts": choice(_styles(game), "The strategy that plays every seat in a rollout."),
        "sureness": Parameter(2.0, 0, 6, "Standard errors by which another move must be better."),
    }


def _styles(game: Game) -> tuple[str, ...]:
    """The first is the default."""
    return tuple(game.strategies)[::-1]


def _unpack(game: Game, packed: bytes) -> Rules:
    numbers = np.frombuffer(packed, layout(game.engine.view)["rules"])[0]
    values = {
        key: field.choices[numbers[key]] if field.choices else numbers[key].item()
        for key, field in game.rule_fields.items()
    }
    return read_rules(game, values)


@lru_cache(_JUDGES_KEPT)
def _judge(game: Game, packed_rules: bytes, style: int) -> Judge:
    name = _styles(game)[style]
    return read_judge(_unpack(game, packed_rules), name, name, seed=0)


def _choose(position: Position, judge: Judge, budget: int, sureness: float) -> Move:
    if len(position.choices) == 1:
        return position.moves[0]
    race = round(budget * _CHOOSING_SHARE)
    effort = Effort(max((budget - race) // 2, FEWEST_WORLDS), race=race, checks=False)
    appraisal = Appraisal(position, judge, effort)
    best, usual = appraisal.best, appraisal.usual
    cost = None if best == usual else appraisal.finish([usual]).cost(usual)
    return best if cost and cost.mean > sureness * cost.error else usual


def _deciding(game: Game, decision: int) -> Callable[..., int]:
    def search(view: Any, budget: int, style: int, sureness: float) -> int:
        judge = replace(_judge(game, view.rules.tobytes(), style), seed=int(view.rng))
        view.rng = derive(judge.seed, 0)
        seen = alone(view).view(layout(game.engine.view))[0]
        position = replace(game[POSITION](judge.rules, seen), decision=decision)
        return _choose(position, judge, budget, sureness)[0]

    return search


class _SearchDecider(PythonDecider):
    @property
    def searches(self) -> bool:
        return True

    def _adapter(self) -> Any:
        # The rollouts compile now, with the notice, rather than silently in the middle of a run.
        judge = _judge(self.game, read_rules(self.game).packed().tobytes(), 0)
        sampler = PositionSampler(judge.seating(0), 0, next(iter(self.game[ADVICE].KINDS)))
        made, _ = sampler.met(sampler.example)
        Appraisal(made.position, judge, Effort(FEWEST_WORLDS)).compiled()
        return super()._adapter()


@cache
def search(game: Game) -> Strategy:
    slots = (Slot(0, int), Slot(1, int), Slot(2, float))
    deciders = tuple(
        _SearchDecider(game, name, _deciding(game, decision), slots)
        for decision, name in enumerate(game.engine.decisions)
    )
    return ShownStrategy.made(game, SEARCH, _ABOUT, deciders, _parameters(game))
