"""What advice assumes of the players: how the opponent holds cards, and how later hands go."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, TypeVar

import numpy as np

from analysis.advice.worlds import Style
from analysis.model.strategy import Strategy
from analysis.reading.rules import read_rules
from analysis.running.seating import Seating
from analysis.training.learner import forward
from simcore.gin.advice.evidence import CONTEXT, STYLES
from simcore.gin.advice.hands import TERMS, Sampler
from simcore.gin.advice.rollouts import PastHand, read_view
from simcore.gin.rules import GIN as WENT_GIN
from simcore.gin.rules import KNOCK, SEATS, UNDERCUT
from simcore.gin.strategies.learned import master
from simcore.networks import Shape, shipped
from simcore.records import Array, blank

Found = TypeVar("Found")

HANDS = Shape("gin-hidden-hands", CONTEXT, 0, (64, 48, TERMS))
PAST_HANDS = 30_000

_SEED = 0
_PROBE_HANDS = 400
_FEW_KNOCKS, _FEW_GINS, _MOSTLY_GINS = 0.2, 0.1, 0.7
_QUANTILES = 4096
_FIRST_MATCHES = 8
_ROUNDING = 2.0**-12  # so that the last digits of a processor's sums change no world
_KEPT = 32


@dataclass(frozen=True)
class _Alike:
    """Seatings are equal here if they play alike, though their strategies were read apart."""

    key: tuple[Any, ...]
    seating: Seating = field(compare=False)


def _once(work: Callable[[Seating], Found]) -> Callable[[Seating], Found]:
    lock = threading.RLock()
    by_play = lru_cache(_KEPT)(lambda alike: work(alike.seating))

    @lru_cache(_KEPT)
    @wraps(work)
    def cached(seating: Seating) -> Found:
        settings = tuple(tuple(player.numbers()) for player in seating.players)
        # Plain Python may play otherwise from one verb to the next.
        code = seating.players if any(p.is_plain for p in seating.players) else seating.decisions
        key = (tuple(seating.rules.values.items()), code, settings)
        with lock:
            return by_play(_Alike(key, seating))

    return cached


@_once
def _probe(seating: Seating) -> int:
    outcomes = seating.play(_SEED, 0, _PROBE_HANDS)["outcomes"].sum(axis=0)
    knocks = outcomes[[KNOCK, WENT_GIN, UNDERCUT]].sum()
    if knocks < _FEW_KNOCKS * _PROBE_HANDS:
        return STYLES.index("aimless")
    gins = outcomes[WENT_GIN] / knocks
    style = "eager" if gins < _FEW_GINS else "judging" if gins < _MOSTLY_GINS else "patient"
    return STYLES.index(style)


@lru_cache(_KEPT)
def style_of(strategy: Strategy) -> int:
    """A place in STYLES, by how its hands against itself end under the default rules."""
    if strategy.network and strategy.network.shape == master.SHAPE:
        return STYLES.index("scheming")  # it holds cards by the sheet, which one hand cannot show
    return _probe(Seating(read_rules(strategy.game, max_hands=1), (strategy,) * SEATS))


def evaluate(model: Shape, values: Array) -> Array:
    outputs = forward(model, shipped(model).real.astype(float), values, None)[-1]
    return np.rint(outputs / _ROUNDING) * _ROUNDING


def sampler_for(seen: Array, opponent: Strategy) -> Array:
    """With the evidence of the one view in `seen`, and the weights that the model gives it."""
    samplers = blank(Sampler, 1)
    read_view(samplers, seen, style_of(opponent))
    samplers["weights"][0] = evaluate(HANDS, samplers["evidence"]["context"][0])
    return samplers


def _play_hands(seating: Seating, wanted: int) -> Array:
    rows = seating.play_deals(_SEED, 0, _FIRST_MATCHES)
    while len(rows) < wanted:
        played = int(rows[-1]["match"]) + 1
        more = -((len(rows) - wanted) * played // len(rows))
        rows = np.concatenate([rows, seating.play_deals(_SEED, played, min(more, played * 8))])
    hands = blank(PastHand, len(rows))
    for name in hands.dtype.names or ():
        hands[name] = rows[name]
    return hands


def _seats_exchanged(hands: Array) -> Array:
    exchanged = hands.copy()
    for name in ("dealer", "winner"):
        exchanged[name] = np.where(hands[name] < 0, hands[name], 1 - hands[name])
    return exchanged


def _quantiles(hands: Array) -> Array:
    sign = (hands["winner"] == 0).astype(int) - (hands["winner"] == 1)
    ranked = hands[np.lexsort((sign, sign * hands["points"]))]
    return ranked[((np.arange(_QUANTILES) + 1 / 2) * len(ranked) / _QUANTILES).astype(int)]


@_once
def past_of(seating: Seating) -> Array:
    """By dealer, quantiles of these players' hands in matches, from seat 0's worst to its best.

    Like players are made exactly even.
    """
    first, second = seating.players
    if first.plays_like(second):
        hands = _play_hands(seating, PAST_HANDS // SEATS)
        hands = np.concatenate([hands, _seats_exchanged(hands)])
    else:
        hands = _play_hands(seating, PAST_HANDS)
    return np.stack([_quantiles(hands[hands["dealer"] == seat]) for seat in range(SEATS)])


def later_hands(seating: Seating, seat: int) -> Array:
    """By dealer. An opponent who was not named is taken to be this seat's equal from then on."""
    if isinstance(seating, Style):
        seating = Seating(seating.rules, (seating.players[seat],) * SEATS)
    return past_of(seating)
