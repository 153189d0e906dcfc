"""What a knock lays down, and how its points come about."""

from typing import Any

from analysis.model.rules import Rules
from simcore.gin.melds import deadwood
from simcore.gin.table import Table, knock
from simcore.records import blank


def keeps_eleventh_card(packed_rules: Any, hand: int, discard: int) -> bool:
    """Whether the engine, told to knock with this discard, lays down all eleven cards instead."""
    kept = hand ^ 1 << discard
    if deadwood(kept):
        return False
    table = blank(Table, 1)[0]
    table["rules"], table["hands"][0], table["upcard"] = packed_rules, kept, discard
    knock(table)
    return bool(table["hands"][0] == hand)


def arithmetic(
    rules: Rules, outcome: str, knocker: int, defender: int, eleven_cards: bool, points: int
) -> str:
    """How a knock's points come about, from both players' deadwood."""
    if outcome == "tie":
        return f"{knocker} against {defender}, so nobody scores"
    if outcome == "gin":
        bonus = int(rules["big_gin_bonus" if eleven_cards else "gin_bonus"])
        terms, plain = f"{bonus} for gin + {defender}", bonus + defender
    elif outcome == "undercut":
        bonus = int(rules["undercut_bonus"])
        terms, plain = (
            f"{knocker} - {defender} + {bonus} for the undercut",
            knocker - defender + bonus,
        )
    else:
        terms, plain = f"{defender} - {knocker}", defender - knocker
    return f"{terms} = {plain}" + (f", doubled for the spade: {points}" if points != plain else "")
