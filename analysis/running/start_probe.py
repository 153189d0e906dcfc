"""How matches from a start go, for the fingerprint of a kept run."""

from typing import Any

from analysis.model.setup import Setup
from analysis.reading.built_ins import built_in
from analysis.running.kept.fingerprint import SEED
from analysis.running.seating import Seating

_MATCHES = 50


def start_probe(setup: Setup) -> list[Any]:
    """Empty without a start. It changes with the way in which the open cards are drawn."""
    if setup.start is None:
        return []
    players = (built_in(setup.game, "simple"),) * setup.game.seats
    rows = Seating(setup.rules, players, start=setup.start).play(SEED, 0, _MATCHES)
    return rows["stake"].tolist()
