"""`as_strategy`: a policy that was written for the environment, as a strategy."""

from collections.abc import Callable
from typing import Any

import numpy as np

from analysis.agents.observations import ENVIRONMENT, Observation, read_action
from analysis.errors import InputError, StrategyError, quoted
from analysis.model.game import Game
from analysis.model.strategy import Strategy
from analysis.output.code_errors import describe_failure
from analysis.output.settings import ShownStrategy
from analysis.running.user_code import PythonDecider
from simcore.cards import as_set
from simcore.records import Array, alone
from simcore.rng import random_fraction


def _drawn(view: Any, weights: Array, mask: Array) -> int:
    """From the seat's own stream, so that a seed gives the same play on any number of threads."""
    legal = np.flatnonzero(mask)
    sums = np.cumsum(weights[legal], dtype=float)
    if not (0 < sums[-1] < np.inf and weights[legal].min() >= 0):
        raise StrategyError("the legal actions' chances must be finite, at least 0, and not all 0")
    return int(legal[np.searchsorted(sums, random_fraction(view) * sums[-1], "right")])


class _PolicyDecider(PythonDecider):
    one_size = False

    @property
    def own(self) -> bool:
        return True

    def _adapter(self) -> Any:
        _ = self.game[ENVIRONMENT].compiled  # now, with the notice, and not in the middle of a run
        return super()._adapter()

    def _action(self, view: Any, seen: Observation) -> int:
        mask = seen["action_mask"].copy()
        try:
            given = self.function(seen)
            if np.shape(given) == mask.shape:
                return _drawn(view, np.asarray(given), mask)
        except (Exception, SystemExit) as error:
            code = getattr(self.function, "__code__", None)
            raise StrategyError(describe_failure(error, code.co_filename if code else "")) from None
        try:
            return read_action(given, as_set(np.flatnonzero(mask)))
        except InputError as error:
            raise StrategyError(str(error)) from None

    def _ask(self, view: Any) -> tuple[int, ...]:
        coding = self.game[ENVIRONMENT]
        decision = self.game.engine.decisions.index(self.decision)
        size = coding.whole_size if self.one_size else coding.size(view["rules"])
        own, answer, is_whole = alone(view), 0, False
        while not is_whole:
            action = self._action(view, coding.observe(own, decision, answer, size))
            answer, is_whole = coding.answer_of(view, decision, answer, action)
        return answer, view["rng"], *view["memory"]


class _OneSizeDecider(_PolicyDecider):
    one_size = True


def as_strategy(
    game: Game,
    /,
    policy: Callable[[Observation], Any],
    *,
    name: str | None = None,
    one_size: bool = False,
) -> Strategy:
    """A strategy that plays as a policy does in `env`. It needs no PettingZoo.

    The policy takes an observation, and returns an action or a chance for each action.
    With `one_size` it gets the observations of `gym_env`.
    """
    if not callable(policy):
        raise InputError(f"as_strategy needs a function of an observation, not {quoted(policy)}")
    name = str(name or getattr(policy, "__name__", type(policy).__name__))
    kind = _OneSizeDecider if one_size else _PolicyDecider
    deciders = tuple(kind(game, each, policy, ()) for each in game.engine.decisions)
    return ShownStrategy.made(game, name, "A policy for the environment.", deciders, {})
