"""A hand of Gin, one decision at a time, with the engine's own kernels."""

from typing import Any

from simcore.bits import holds
from simcore.engine import IllegalMove
from simcore.gin.play import draw, may_knock, must_draw_from_stock, play_on
from simcore.gin.table import DISCARDING, DRAWING, KNOCKING, discard, knock
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.records import Array


def pending(table: Any) -> tuple[int, bool] | None:
    """The next decision and whether its seat has a choice, or None at the end."""
    phase = table["phase"]
    if phase == DRAWING:
        return TAKE, not must_draw_from_stock(table)
    if phase == DISCARDING:
        return DISCARD, True
    return (KNOCK_NOW, may_knock(table)) if phase == KNOCKING else None


def make(table: Any, views: Array, move: int) -> None:
    """Make the pending move, or raise IllegalMove."""
    mine, theirs = views[table["seat"]], views[1 - table["seat"]]
    if table["phase"] == DRAWING:
        draw(table, mine, theirs, move != 0)
    elif table["phase"] == DISCARDING:
        if not holds(table["legal"], move):
            raise IllegalMove
        discard(table, mine, theirs, move)
    elif move:
        knock(table)
    else:
        play_on(table, mine, theirs)
