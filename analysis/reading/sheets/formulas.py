"""What a workbook's formulas tell: which were never worked out, and which are sums."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from analysis.reading.sheets.cells import column_letters
from analysis.reading.sheets.table import Mark

_TERMS = re.compile(r"=[+-]?\d{1,9}(?:[+-]\d{1,9})*")
_RANGE = re.compile(r"(?<![A-Z!])([A-Z]{1,2})(\d*):\1(\d*)")


class Formula(NamedTuple):
    row: int
    place: int
    text: str
    value: object


def unworked(formulas: Sequence[Formula], from_a_program: bool) -> list[Formula]:
    """A program that writes formulas cannot work them out, and stores nothing or 0 for each."""
    worked = {each.place for each in formulas if each.value}

    def is_unworked(formula: Formula) -> bool:
        text = formula.text.replace(" ", "")
        if formula.value == 0 and _TERMS.fullmatch(text):
            return sum(map(int, re.findall(r"[+-]?\d+", text))) != 0
        return formula.value is None or (from_a_program and formula.place not in worked)

    return [each for each in formulas if not each.value and is_unworked(each)]


def summing(formulas: Sequence[Formula]) -> dict[int, dict[int, Mark]]:
    """By row and place, the formulas that add up cells of their own column."""
    marks: dict[int, dict[int, Mark]] = {}
    for row, place, text, _ in formulas:
        text, own = re.sub(r"[ $]", "", text.upper()), column_letters(place)
        is_over_own = any(letters == own for letters, _, _ in _RANGE.findall(text))
        if is_over_own and text.startswith(("=SUM", "=SUBTOTAL")):
            marks.setdefault(row, {})[place] = Mark.SUM
        elif re.fullmatch(rf"=(?:SUM\()?{own}\d+(?:[+,]{own}\d+)*\)?", text):
            marks.setdefault(row, {})[place] = Mark.APART
    return marks
