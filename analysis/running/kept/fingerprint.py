"""How the engine and the strategies behave, in a few digits that change when they do."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analysis.errors import quoted
from analysis.model.setup import Setup
from analysis.model.strategy import MASTER, Strategy
from analysis.reading.built_ins import built_in
from analysis.running.cluster_worker import PYTHON
from analysis.running.code_digest import code_digest
from analysis.running.kept.manifest import digest
from analysis.running.seating import Seating
from analysis.running.user_code import PythonDecider, UserDecider
from simcore.records import Array

SEED = 7_777_777_777  # too large to be drawn
_PLAIN = "simple"
_DEALS, _DEALS_IN_PYTHON = 3_000, 150
_SIZING_MATCHES = 10


def _play(setup: Setup, player: Strategy, matches: int) -> Array:
    others = [built_in(setup.game, _PLAIN)] * (setup.game.seats - 1)
    return Seating(setup.rules, (player, *others)).play(SEED, 0, matches)


def _behaviour(setup: Setup, player: Strategy, matches: int) -> str:
    """Nearly any other move changes a score. Only the scores count, so rows may gain columns."""
    rows = _play(setup, player, matches)
    scores = [rows[field].tolist() for field in ("share", "stake", "deals")]
    # The one match of a search might miss a change to the player that its rollouts rest on.
    network = built_in(setup.game, MASTER).network if player.searches else None
    return digest([*scores, network.digest] if network else scores)


def _functions(player: Strategy) -> Iterator[UserDecider]:
    """Its deciders that are no kernels, with those that they leave moves to."""
    for each in player.deciders:
        decider: object = each
        while isinstance(decider, UserDecider):
            yield decider
            decider = decider.base


def code_of(player: Strategy) -> str | None:
    """None if none of its code is a user's."""
    own = [each.function for each in _functions(player) if each.own]
    return code_digest(own) if own else None


def _probe(setup: Setup, player: Strategy) -> dict[str, Any]:
    in_python = any(isinstance(each, PythonDecider) for each in _functions(player))
    deals = 1 if player.searches else _DEALS_IN_PYTHON if in_python else _DEALS
    typical = _play(setup, built_in(setup.game, _PLAIN), _SIZING_MATCHES)["deals"].mean()
    matches = math.ceil(deals / typical)
    return {"matches": matches, "behaviour": _behaviour(setup, player, matches)}


def take_fingerprint(setup: Setup, work: str | None) -> dict[str, Any]:
    """`work` is a digest of whatever else than whole matches a verb plays."""
    return {
        "engine": _probe(setup, built_in(setup.game, _PLAIN)),
        "strategies": [{"code": code_of(each), **_probe(setup, each)} for each in setup.strategies],
        "work": work,
        "python": PYTHON,
    }


@dataclass(frozen=True)
class FingerprintCheck:
    """Plays a fingerprint's matches again. A call says what has changed, if anything has."""

    setup: Setup
    fingerprint: Any

    def __call__(self) -> str | None:
        taken, players = self.fingerprint, self.setup.strategies
        if not self._plays_alike(built_in(self.setup.game, _PLAIN), taken["engine"]):
            return "the engine plays differently"
        for player, probe in zip(players, taken["strategies"], strict=True):
            if not self._plays_alike(player, probe):
                return f"the strategy {quoted(player.name)} plays differently"
        return None

    def changed_code(self) -> str | None:
        """This finds even a change that matters too seldom to show in a few matches."""
        probes = zip(self.setup.strategies, self.fingerprint["strategies"], strict=True)
        for player, probe in probes:
            if self.fingerprint["python"] == PYTHON and code_of(player) != probe["code"]:
                return f"the code of the strategy {quoted(player.name)} has changed"
        return None

    def _plays_alike(self, player: Strategy, probe: dict[str, Any]) -> bool:
        return _behaviour(self.setup, player, probe["matches"]) == probe["behaviour"]
