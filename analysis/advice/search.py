"""`search`: the strategy that decides by rollouts. It steers compiled ones from Python."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from analysis.advice.race import challenge
from analysis.advice.rollouts import Rollouts
from analysis.advice.worlds import ADVICE, Worlds
from analysis.model.game import Game
from analysis.model.position import POSITION, Move
from analysis.model.rules import Rules
from analysis.model.strategy import SEARCH, Strategy
from analysis.output.settings import ShownStrategy
from analysis.reading.built_ins import built_in
from analysis.reading.rules import read_rules
from analysis.running.seating import Seating
from analysis.running.user_code import PythonDecider, Slot
from simcore.parameters import Parameter, choice
from simcore.records import alone, layout
from simcore.rng import derive

_ABOUT = "Plays as its rollout strategy, unless rollouts show another move to be clearly better."
_CHOOSING_SHARE = 0.6
_SEATINGS_KEPT = 256


def _parameters(game: Game) -> dict[str, Parameter]:
    return {
        "budget": Parameter(2_000, 20, 50_000, "Most rollouts for one decision."),
        "rollouts": choice(_styles(game), "The strategy that plays every seat in a rollout."),
        "sureness": Parameter(2.0, 0, 6, "Standard errors by which another move must be better."),
    }


def _styles(game: Game) -> tuple[str, ...]:
    """The first is the default."""
    return ("expert", *(name for name in reversed(list(game.strategies)) if name != "expert"))


def _unpack(game: Game, packed: bytes) -> Rules:
    numbers = np.frombuffer(packed, layout(game.engine.view)["rules"])[0]
    values = {
        key: field.choices[numbers[key]] if field.choices else numbers[key].item()
        for key, field in game.rule_fields.items()
    }
    return read_rules(game, values)


@lru_cache(_SEATINGS_KEPT)
def _seating(game: Game, packed_rules: bytes, style: int) -> Seating:
    player = built_in(game, _styles(game)[style])
    return Seating(_unpack(game, packed_rules), (player,) * game.seats)


def _choose(worlds: Worlds, seating: Seating, seed: int, budget: int, sureness: float) -> Move:
    if len(worlds.position.moves) == 1:
        return worlds.position.moves[0]
    usual, choosing = worlds.usual(seating, seed), round(budget * _CHOOSING_SHARE)
    rival = challenge(Rollouts(worlds, seating, seed), usual, choosing, (budget - choosing) // 2)
    return rival.move if rival and rival.gap.mean > sureness * rival.gap.error else usual


def _deciding(game: Game, decision: int) -> Callable[..., int]:
    def search(view: Any, budget: int, style: int, sureness: float) -> int:
        seating, seed = _seating(game, view.rules.tobytes(), style), int(view.rng)
        view.rng = derive(seed, 0)
        seen = alone(view).view(layout(game.engine.view))[0]
        position = game[POSITION](seating.rules, seen, decision, names={}, scored=True)
        return _choose(game[ADVICE](position, game.stake), seating, seed, budget, sureness)[0]

    return search


class _SearchDecider(PythonDecider):
    searches = True

    def _adapter(self) -> Any:
        # The rollouts compile now, with the notice, rather than silently in the middle of a run.
        seating = _seating(self.game, read_rules(self.game).packed().tobytes(), 0)
        worlds = self.game[ADVICE]
        made = worlds.find(seating, next(iter(worlds.KINDS)), 0, 0)
        worlds(made.position, self.game.stake).roll_out(seating, [made.move], 0, 0, 1)
        return super()._adapter()


@cache
def search(game: Game) -> Strategy:
    parameters = _parameters(game)
    slots = (Slot(0, int), Slot(1, int), Slot(2, float))
    deciders = tuple(
        _SearchDecider(game, name, _deciding(game, decision), slots)
        for decision, name in enumerate(game.engine.decisions)
    )
    defaults = {key: parameter.default for key, parameter in parameters.items()}
    return ShownStrategy(game, SEARCH, defaults, _ABOUT, deciders, parameters, SEARCH)
