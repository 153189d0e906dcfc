"""Contenders measured against one field of opponents, all on the same cards."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.start import Start
from analysis.model.strategy import Strategy
from analysis.reading.sizes import MAX_SEED
from analysis.running.plan import Plan

Contender: TypeAlias = tuple[Rules, Strategy]


def field_plan(
    game: Game,
    contenders: Iterable[Contender],
    field: Sequence[Strategy],
    start: Start | None = None,
) -> Plan:
    """Score number n is contender n's mean over the whole field."""
    plan = Plan(game, start=start)
    for rules, player in contenders:
        plan.score(place for each in field for place in plan.challenge(rules, player, each))
    return plan


def other_seed(seed: int) -> int:
    """A seed for cards unrelated to this seed's, and to those of any seed a person would pick."""
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest()) % MAX_SEED
