"""`search`: the strategy that decides by rollouts. It steers compiled ones from Python."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple

import numba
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
from simcore.parameters import RECALL, Parameter, choice
from simcore.records import alone, layout
from simcore.rng import derive

_ABOUT = "The hardest opponent, and slow: it plays its moves out, and learns how you play."
_CHOOSING_SHARE, _DIGITS = 0.6, 6
_JUDGES_KEPT, _RECOLLECTIONS_KEPT = 256, 4_096


class _Recollection(NamedTuple):
    """A seat's last decision, and its judge as the deals before that one had weighed the others."""

    judge: Judge
    position: Position
    move: Move


# A view holds only numbers, so it holds a key. One that came from another process must fit none.
_recollections, _keys = dict[int, _Recollection](), count(secrets.randbits(48))


def _parameters(game: Game) -> dict[str, Parameter]:
    return {
        "budget": Parameter(2_000, 20, 50_000, "Most rollouts for one decision."),
        "rollouts": choice(_styles(game), "The strategy that plays on in its own seat."),
        "sureness": Parameter(1.0, 0, 6, "Standard errors by which another move must be better."),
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
    return read_judge(_unpack(game, packed_rules), _styles(game)[style], seed=0)


def _judge_after(last: _Recollection, position: Position) -> Judge:
    judge, worlds = last.judge, last.judge.worlds(last.position)
    if (ending := worlds.ending(last.move, position)) is None:
        return judge
    return replace(judge, opponents=judge.opponents.after(worlds, judge.rollouts, ending))


def _choose(position: Position, judge: Judge, budget: int, sureness: float) -> Move:
    if len(position.choices) == 1:
        return position.moves[0]
    race = round(budget * _CHOOSING_SHARE)
    effort = Effort(max((budget - race) // 2, FEWEST_WORLDS), race=race, checks=False)
    appraisal = Appraisal(position, judge, effort)
    usual = appraisal.usual
    moves = sorted(appraisal.rollouts.worlds.contenders, key=lambda move: move != usual)
    if (values := appraisal.rollouts.enumerated(moves)) is not None:
        return moves[values.round(_DIGITS).argmax()]
    best = appraisal.best
    cost = None if best == usual else appraisal.finish([usual]).cost(usual)
    return best if cost and cost.mean > sureness * cost.error else usual


def _deciding(game: Game, decision: int) -> Callable[..., int]:
    def search(view: Any, budget: int, style: int, sureness: float) -> int:
        judge, seed = _judge(game, view.rules.tobytes(), style), int(view.rng)
        seen = alone(view).view(layout(game.engine.view))[0]
        position = replace(game[POSITION](judge.rules, seen), decision=decision)
        if last := _recollections.get(int(view.settings[RECALL])):
            judge = _judge_after(last, position)
        move, key = _choose(position, replace(judge, seed=seed), budget, sureness), next(_keys)
        _recollections[key] = _Recollection(judge, position, move)
        _recollections.pop(key - _RECOLLECTIONS_KEPT, None)
        view.rng, view.memory[0] = derive(seed, 0), key
        return move[0]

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
        decide = super()._adapter()

        def recalling(view: Any) -> int:
            """Python can hand back only the memory, which a user's function may share."""
            own = view.memory[0]
            move = decide(view)
            view.settings[RECALL], view.memory[0] = view.memory[0], own
            return move

        return numba.njit(recalling)


@cache
def search(game: Game) -> Strategy:
    slots = (Slot(0, int), Slot(1, int), Slot(2, float))
    deciders = tuple(
        _SearchDecider(game, name, _deciding(game, decision), slots)
        for decision, name in enumerate(game.engine.decisions)
    )
    return ShownStrategy.made(game, SEARCH, _ABOUT, deciders, _parameters(game))
