"""What a workbook's formulas tell: which were never worked out, and which are sums."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from analysis.reading.sheets.cells import column_letters
from analysis.reading.sheets.table import Mark

_TERMS = re.compile(r"=[+-]?\d{1,9}(?:[+-]\d{1,9})*")
_RANGE = re.compile(r"(?<![A-Z!])([A-Z]{1,2})(\d*):\1(\d*)")
Formulas: TypeAlias = Mapping[tuple[int, int], tuple[str, object]]
"""By row and place: the text, and the value that was stored."""


def unworked(formulas: Formulas, from_a_program: bool) -> Iterator[tuple[int, int]]:
    """A program that writes formulas cannot work them out, and stores nothing or 0 for each."""
    worked = {place for (_, place), (_, value) in formulas.items() if value}
    for (row, place), (text, value) in formulas.items():
        if value == 0 and _TERMS.fullmatch(text := text.replace(" ", "")):
            if sum(map(int, re.findall(r"[+-]?\d+", text))):
                yield row, place
        elif value is None or (from_a_program and place not in worked):
            yield row, place


def summing(formulas: Formulas) -> dict[int, dict[int, Mark]]:
    """By row and place, the formulas that add up cells of their own column."""
    marks: dict[int, dict[int, Mark]] = {}
    for (row, place), (text, _) in formulas.items():
        text, own = re.sub(r"[ $]", "", text.upper()), column_letters(place)
        is_over_own = any(letters == own for letters, _, _ in _RANGE.findall(text))
        if is_over_own and text.startswith(("=SUM", "=SUBTOTAL")):
            marks.setdefault(row, {})[place] = Mark.SUM
        elif re.fullmatch(rf"=(?:SUM\()?{own}\d+(?:[+,]{own}\d+)*\)?", text):
            marks.setdefault(row, {})[place] = Mark.APART
    return marks
