"""How a Gin strategy plays, as a few numbers from a short trial."""

from functools import lru_cache

import numpy as np

from analysis.advice.trial_play import once
from analysis.gin.advice.trial_hands import trial_hands
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import built_in
from analysis.running.seating import Seating
from simcore.cards import PACK
from simcore.gin.melds import value
from simcore.gin.rules import GIN, SEATS
from simcore.gin.strategies.learned import master
from simcore.records import Array

_HANDS = 400
_EARLY, _LATE, _LOW, _HIGH, _HOPELESS = 4, 7, 3, 5, 40
_SHARE = 10  # so that shares spread about as far as the other numbers
_FEW_KNOCKS, _FEW_GINS, _MOSTLY_GINS = 0.05, 0.12, 0.6
_KEPT = 4_096


@once
def _measured(seating: Seating) -> Array:
    rows, player = trial_hands(seating, _HANDS), seating.players[0]
    turn, left = (rows["turns"] + 1) // SEATS, rows["deadwood"][:, 0]
    gin = (rows["knocker"] == 0) & (rows["outcome"] == GIN)
    knock, beaten = (rows["knocker"] == 0) & (left > 0), rows["knocker"] != 0
    shares = (
        *(gin, knock & (turn <= _EARLY), knock & (turn <= _LATE), knock),
        *(knock & (left > _HIGH) & (turn <= _LATE), knock & (left > _LOW) & (turn > _LATE)),
        *(beaten & (left <= rows["knock_limit"]), beaten & (left <= _LOW)),
    )
    thrown = (rows["discards"][:, :1] >> PACK & 1).sum(axis=0)
    first = rows["first_discard"][:, 0].tolist()
    amounts = (
        turn.mean(),
        left.clip(0, _HOPELESS).mean(),
        _SHARE * rows["upcards_taken"][:, 0].sum() / turn.sum(),
        thrown @ [*map(value, PACK.tolist())] / max(thrown.sum(), 1),
        np.mean([value(card) if card >= 0 else 0 for card in first]),
        # It holds cards by the sheet, which means over hands cannot show.
        bool(player.network and player.network.shape == master.SHAPE),
    )
    return np.array([*(_SHARE * each.mean() for each in shares), *amounts], np.float32)


@lru_cache(_KEPT)
def traits_of(rules: Rules, player: Strategy) -> Array:
    """Against someone who plays for gin only, and so leaves it time to show them."""
    patient = built_in(rules.game, "heuristic").changed({"knock_at": 0})
    return _measured(Seating(rules, (player, patient)))


def knocking_habit(rules: Rules, player: Strategy) -> str:
    gins, _, _, knocks = traits_of(rules, player)[:4] / _SHARE
    if gins + knocks < _FEW_KNOCKS:
        return "plays without a plan"
    if gins < _FEW_GINS * (gins + knocks):
        return "knocks at once"
    return "picks when to knock" if gins < _MOSTLY_GINS * (gins + knocks) else "waits for gin"
