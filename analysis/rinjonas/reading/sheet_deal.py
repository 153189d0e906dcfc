"""Reading one deal of a Rinjonas sheet, and holding it to the rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations, product

import numpy as np

from analysis.errors import quoted
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import NOTHING
from analysis.reading.sheets.table import Row
from analysis.rinjonas.model.match import FACTS, signed
from analysis.rinjonas.reading.read_score import MOST_BLANK_TRICKS
from simcore.cards import as_set
from simcore.rinjonas.pack import numbers, total_points
from simcore.rinjonas.rules import DEAL_POINTS, LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.settlement import trickless_fine
from simcore.rinjonas.tricks import may_lay_aside

_LARGEST_FINE = 10_000
_STROKES = re.compile(r"[-–—]{2,}|[- –—]{3,}|\|+")


class DealReader:
    """Refuses deals that cannot be settled, and notes those that could not have been played."""

    def __init__(self, rules: Rules, notes: list[str]) -> None:
        self._rules, self._notes = rules, notes
        self._forfeits = self._discard_values() if rules["trickless_forfeits"] else set()
        self._fines = self._possible_fines()

    def _discard_values(self) -> set[int]:
        cards, packed = numbers(0, False).values(), self._rules.packed()
        pairs = map(as_set, combinations(cards, LAID_ASIDE))
        return {total_points(two) for two in pairs if may_lay_aside(packed, as_set(cards), two)}

    def _possible_fines(self) -> set[tuple[int, ...]]:
        packed, bower = self._rules.packed(), int(self._rules["bower_fine"])
        return {
            tuple(trickless_fine(packed, np.array(tricks), at) + caught[at] for at in range(SEATS))
            for tricks in product((0, 1), repeat=SEATS)
            for caught in {(0,) * SEATS, *permutations((bower, 0, -bower))}
        }

    def _dashes(self, row: Row, points: int) -> int:
        if _STROKES.fullmatch(row["dashes"]):
            row = replace(row, cells={"dashes": str(len(row["dashes"].replace(" ", "")))})
        elif row["dashes"] and row["dashes"] in NOTHING:
            raise row.refusal(f"{quoted(row['dashes'])} may be one dash or none; write 1 or 0")
        written = row.number("dashes", 0, TRICKS - 1) if row["dashes"] else 0
        if self._rules["dashes"] == "trick":
            return written
        if written > (points == 0):
            raise row.refusal("these rules give one dash for a deal without points, and no other")
        return int(points == 0)

    def _check_total(self, row: Row, points: Sequence[int]) -> None:
        lost = DEAL_POINTS - sum(points)
        if lost and not (lost in self._forfeits and 0 in points):
            unless = ", less any discards that a dealer with 0 forfeits" * bool(self._forfeits)
            terms = " + ".join(map(str, points))
            raise row.refusal(
                f"the deal totals {terms} = {sum(points)}, but must total {DEAL_POINTS}{unless}"
            )

    def _doubts(self, points: list[int], dashes: list[int], fines: list[int]) -> Iterator[str]:
        if tuple(fines) not in self._fines:
            yield f"these rules cannot give the fines {', '.join(map(signed, fines))}"
        if self._rules["dashes"] == "trick":
            if sum(dashes) > MOST_BLANK_TRICKS:
                yield f"a deal has cards for only {MOST_BLANK_TRICKS} dashes"
            trickless = (0, 0) in zip(points, dashes, strict=True)
            if trickless and self._rules["trickless_fine"] and not any(fines):
                yield "a player with no points and no dash took no trick, but paid no fine"

    def read(self, rows: dict[int, Row]) -> dict[str, list[int]]:
        """One deal, from its rows by seat."""
        first, *_, last = rows.values()
        span = Row(f"{first.place} to {last.place.rpartition(', ')[2]}", {})
        seated = [rows[seat] for seat in range(SEATS)]
        points = [
            0 if row["points"] in NOTHING[1:] else row.number("points", 0, DEAL_POINTS)
            for row in seated
        ]
        dashes = [self._dashes(row, own) for row, own in zip(seated, points, strict=True)]
        fines = [
            0 if row["fines"] in NOTHING else row.number("fines", -_LARGEST_FINE, _LARGEST_FINE)
            for row in seated
        ]
        self._check_total(span, points)
        if sum(fines):
            raise span.refusal(
                f"the fines add up to {signed(sum(fines))}, not 0; "
                "write cents received as 5 and cents paid as -5"
            )
        for doubt in self._doubts(points, dashes, fines):
            self._notes.append(f"Scored as written, though {doubt} ({span.place}).")
        return dict(zip(FACTS, (points, dashes, fines), strict=True))
