"""A head start in Gin: points in each column that are no win and no entry."""

import re
from typing import Any

from analysis.errors import InputError, blaming, quoted
from analysis.gin.model.position import SEAT_WORDS
from analysis.model.rules import Rules
from analysis.reading.sizes import whole_number
from simcore.gin.sheet import Sheet
from simcore.records import blank

_TYPED = re.compile(r"(?:(me|them)\s*[:= ]\s*)?(-?[\d.,/ ]+)", re.IGNORECASE)


def read_head_start(rules: Rules, given: object) -> Any:
    """The engine's sheet. A bare number is the opponent's or, below zero, mine."""
    if not (parts := _TYPED.fullmatch(str(given).strip())):
        raise InputError(f"write a head start as them:20 or me:10/10/0, not {quoted(given)}")
    is_mine = parts[1].lower() == SEAT_WORDS[0] if parts[1] else parts[2].startswith("-")
    cells, columns = (parts[2] if parts[1] else parts[2].lstrip("-")).split("/"), rules["columns"]
    if len(cells) not in (1, columns):
        raise InputError(f"a head start needs one number, or one for each of the {columns} columns")
    sheet, target = blank(Sheet, 1)[0], int(rules["target"])
    with blaming(f"a column closes at {target}"):
        points = [whole_number("a head start", each.strip(), 0, target - 1) for each in cells]
    sheet["totals"][int(not is_mine), : int(columns)] = points
    return sheet
