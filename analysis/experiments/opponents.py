"""Contenders measured against one field of opponents, all on the same cards."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import TypeAlias

from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.start import Start
from analysis.model.strategy import Strategy
from analysis.reading.sizes import MAX_SEED
from analysis.running.plan import Plan

Contender: TypeAlias = tuple[Rules, Strategy]
_NO_STARTS = repeat(None)


def field_plan(
    game: Game,
    contenders: Iterable[Contender],
    field: Sequence[Strategy],
    starts: Iterable[Start | None] = _NO_STARTS,
) -> Plan:
    """Score number n is contender n's mean over the whole field, from start number n."""
    plan = Plan(game)
    for (rules, player), start in zip(contenders, starts, strict=False):
        plan.start = start
        plan.score(place for each in field for place in plan.challenge(rules, player, each))
    return plan


def other_seed(seed: int) -> int:
    """A seed for cards unrelated to this seed's, and to those of any seed a person would pick."""
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest()) % MAX_SEED
