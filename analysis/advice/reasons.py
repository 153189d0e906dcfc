"""What both games' reasons for a move are made from, and how they word a chance."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from analysis.model.estimate import Estimate
from analysis.model.position import Move
from simcore.records import Array

Figures: TypeAlias = Mapping[str, Estimate]
"""How a move turned out, by metric."""


class Contrast(NamedTuple):
    """What the reasons for one move over another are made from."""

    move: Move
    other: Move
    figures: Figures
    others_figures: Figures
    holdings: Array
    """Sets of cards by world and holder."""


def percent(chance: Estimate) -> str:
    """For a reason. Only what is certain reads as none or all."""
    rounded = round(100 * chance.mean)
    if not chance.half_width:
        return f"{rounded}%"
    return "under 1%" if rounded < 1 else "over 99%" if rounded > 99 else f"about {rounded}%"


def how_often(chance: Estimate, other: Estimate) -> str:
    return f"{percent(chance)} of the time, against {percent(other).removeprefix('about ')}"
