"""Who sat at the table, from the names on a sheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analysis.errors import InputError, quoted, unknown
from analysis.reading.sheets.cells import cell_text, folded
from analysis.reading.sheets.table import Row

LONGEST_NAME = 100
_REMARK = re.compile(r" ?[(\[]\D*$| ?[,:;] \D*$| [-–—] \D*$|(?<=\w) [a-z]{2}\D*$|\W+$")


def read_names(people: range, given: str | Sequence[str] | None) -> list[str]:
    """The `players` option."""
    if given is None:
        return []
    names = [cell_text(name) for name in (given.split(",") if isinstance(given, str) else given)]
    if len(names) not in people or len({name.casefold() for name in names if name}) < len(names):
        wanted = " or ".join(map(str, people))
        raise InputError(f"players must be {wanted} different names, not {quoted(given)}")
    return names


def bare(name: str) -> str:
    """Without what may be a remark, as in `Ana (late)`."""
    return _REMARK.sub("", name[:LONGEST_NAME]) or name


@dataclass(frozen=True)
class Players:
    """By seat. Letter case never tells two apart, and accents only where they must."""

    names: Sequence[str]

    def find(self, name: str) -> int | None:
        for key in (str.casefold, folded):
            seats = [seat for seat, each in enumerate(self.names) if key(each) == key(name)]
            if len(seats) == 1:
                return seats[0]
        return None

    def seat(self, row: Row, column: str) -> int:
        seat = self.find(row[column])
        if seat is None:
            seat = self.find(bare(row[column]))
        if seat is None:
            known = ", ".join(map(quoted, self.names))
            raise row.refusal(f"{quoted(row[column])} is one player too many, beside {known}")
        return seat

    def dealer(self, name: str) -> int:
        seat = self.find(cell_text(name))
        if seat is None:
            raise unknown("dealer", name, self.names)
        return seat


def _distinct(names: Iterable[str], accents: bool) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold() if accents else folded(name), name)
    return list(first.values())


def _is_among(name: str, plain: set[str]) -> bool:
    return folded(bare(name)) != folded(name) and folded(bare(name)) in plain


def find_players(people: range, rows: Sequence[Row], column: str, named: Sequence[str]) -> Players:
    """Those named, or else the first on the sheet, as first spelled. There may be too few."""
    for row in rows:
        if not row[column]:
            raise row.refusal(f"the {column} is missing")
        if len(row[column]) > LONGEST_NAME:
            raise row.refusal(f"the name is longer than the limit of {LONGEST_NAME} characters")
    names = list(named) or _distinct((row[column] for row in rows), accents=True)
    if not named and len(names) > people[0]:
        names = _distinct(names, accents=False)
        plain = set(map(folded, names))
        names = [name for name in names if not _is_among(name, plain)]
    return Players(names[: people[-1]])
