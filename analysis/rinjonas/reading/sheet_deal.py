"""Reading one deal of a Rinjonas sheet, and holding it to the rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product

import numpy as np

from analysis.errors import blaming, quoted
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import NOTHING, STROKES, number_in
from analysis.reading.sheets.table import Row
from analysis.rinjonas.model.match import FACTS, Facts, RinjonasMatch, signed
from analysis.rinjonas.model.possible_points import PossiblePoints
from analysis.rinjonas.reading.read_score import MOST_BLANK_TRICKS, require_from_the_cards
from simcore.rinjonas.rules import DEAL_POINTS, DEALS, SEATS, TRICKS
from simcore.rinjonas.settlement import trickless_fine

_LARGEST_FINE = 10_000
_LARGEST_TOTAL = 10**7
_MOST_FORFEITED = 20
_WITH_DASHES = re.compile(r"(\d+) ?((?:[-–—] ?)+)")


def with_dashes_apart(row: Row) -> Row:
    """On paper the dashes follow the points, as in `14 -`."""
    found = _WITH_DASHES.fullmatch(row["points"])
    if not found or row["dashes"]:
        return row
    dashes = str(len(found[2].replace(" ", "")))
    return replace(row, cells=row.cells | {"points": found[1], "dashes": dashes})


def written_points(row: Row) -> int:
    return 0 if row["points"] in NOTHING[1:] else row.number("points", 0, _LARGEST_TOTAL)


def _fines(row: Row) -> int:
    def cents(column: str) -> int:
        return 0 if row[column] in NOTHING else row.number(column, -_LARGEST_FINE, _LARGEST_FINE)

    kinds = cents("bower_fines") + cents("trickless_fines")
    ways = {kinds, cents("fines"), cents("fines_received") - abs(cents("fines_paid"))} - {0}
    if len(ways) > 1 or (ways and row["fines"] and not cents("fines")):
        given = " and ".join(map(signed, sorted({*ways, cents("fines")})))
        raise row.refusal(f"the columns of fines give {given}; keep one")
    return sum(ways)


def _require_balance(fines: Sequence[int], place: Row) -> None:
    if sum(fines):
        raise place.refusal(
            f"the fines add up to {signed(sum(fines))}, not 0; "
            "write cents received as 5 and cents paid as -5"
        )


def _strokes(row: Row, deals: int) -> int:
    if STROKES.fullmatch(row["dashes"]):
        row = replace(row, cells={"dashes": str(len(row["dashes"].replace(" ", "")))})
    elif row["dashes"] and row["dashes"] in NOTHING:
        raise row.refusal(f"{quoted(row['dashes'])} may be one dash or none; write 1 or 0")
    return row.number("dashes", 0, deals * (TRICKS - 1)) if row["dashes"] else 0


class DealReader:
    """Refuses deals that cannot be settled, and notes those that could not have been played."""

    def __init__(self, rules: Rules, notes: list[str]) -> None:
        self._rules, self._notes = rules, notes
        self._points, self._fines = PossiblePoints(rules), self._possible_fines()

    def _possible_fines(self) -> set[tuple[int, ...]]:
        packed, bower = self._rules.packed(), int(self._rules["bower_fine"])
        return {
            tuple(trickless_fine(packed, np.array(tricks), at) + caught[at] for at in range(SEATS))
            for tricks in product((0, 1), repeat=SEATS)
            for caught in {(0,) * SEATS, *permutations((bower, 0, -bower))}
        }

    def _dashes(self, row: Row, points: int, deals: int) -> int:
        written = _strokes(row, deals)
        if self._rules["dashes"] == "trick":
            return written
        if written > deals - -(-points // DEAL_POINTS):
            raise row.refusal("these rules give one dash for a deal without points, and no other")
        return deals if points == 0 else written

    def adds_up(self, points: Sequence[int], deals: int | None) -> bool:
        """Whether the sum is that of so many deals, or of any part of a match."""
        slack = _MOST_FORFEITED * bool(self._rules["trickless_forfeits"])
        tried = range(1, DEALS + 1) if deals is None else [deals]
        return any(0 <= count * DEAL_POINTS - sum(points) <= count * slack for count in tried)

    def _check_total(self, place: Row, points: Sequence[int], deals: int) -> None:
        if self._points.allow(points, deals):
            return
        if sum(points) == deals * DEAL_POINTS or deals > 1:
            with blaming(place.place):
                require_from_the_cards(self._rules, points, deals)
        forfeits = bool(self._rules["trickless_forfeits"])
        unless = ", less any discards that a dealer with 0 forfeits" * forfeits
        raise place.refusal(
            f"the deal totals {' + '.join(map(str, points))} = {sum(points)}, "
            f"but must total {DEAL_POINTS}{unless}, and a match {DEALS * DEAL_POINTS}"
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

    def read(self, rows: Sequence[Row], points: list[int], deals: int, place: Row) -> Facts:
        """One deal or the totals of several, from the rows by seat."""
        dashes = [self._dashes(row, own, deals) for row, own in zip(rows, points, strict=True)]
        fines = [*map(_fines, rows)]
        self._check_total(place, points, deals)
        _require_balance(fines, place)
        for doubt in self._doubts(points, dashes, fines) if deals == 1 else ():
            self._notes.append(f"Scored as written, though {doubt} ({place.place}).")
        return dict(zip(FACTS, (points, dashes, fines), strict=True))

    def require_own(self, facts: Facts, match: RinjonasMatch, place: Row) -> None:
        """Beside running totals, the dashes and fines may run on too."""
        for fact in ("dashes", "fines") if self._rules["dashes"] == "trick" else ("fines",):
            pairs = [*zip(match.total(fact), facts[fact], strict=True)]
            runs_on = all(now >= before for before, now in pairs) or fact == "fines"
            if runs_on and any(facts[fact]) and any(before for before, _ in pairs):
                raise place.refusal(
                    f"the {fact} may be this deal's, or run on as the points do; "
                    "if they are this deal's, add --layout running"
                )

    def check_sums(self, match: RinjonasMatch, seat: int, row: Row) -> None:
        """The dashes and fines beside a player's total, which may be all that was kept of them."""
        dashes = 0 if row["dashes"] in NOTHING else number_in(row["dashes"])
        kinds = [number_in(row[kind]) or 0 for kind in ("bower_fines", "trickless_fines")]
        written = {"dashes": dashes, "fines": number_in(row["fines"]) or sum(kinds)}
        if STROKES.fullmatch(row["dashes"]):
            written["dashes"] = _strokes(row, DEALS)
        for fact, own in written.items():
            if own and own != (right := match.total(fact)[seat]):
                if not match.total(fact).any():
                    raise row.refusal(
                        f"the sum has {fact}, but no deal has any; write them beside a deal"
                    )
                self._notes.append(
                    f"The sum of {own} for the {fact} of {match.players[seat]} disagrees with "
                    f"the {right} that the entries give, and was left out ({row.place})."
                )

    def add_to_match(
        self, match: RinjonasMatch, fact: str, rows: Sequence[Row], place: Row
    ) -> None:
        """From a line of their own, labelled as dashes or fines."""
        cells = [Row(row.place, {fact: row["points"]}) for row in rows]
        own = [_fines(row) if fact == "fines" else _strokes(row, DEALS) for row in cells]
        if fact == "fines":
            _require_balance(own, place)
        if any(any(deal[fact]) for deal in match.deals):
            if own != match.total(fact).tolist():
                raise place.refusal(f"these {fact} are not the sums of the deals'; keep one kind")
        else:
            match.add({fact: own}, 0)
