"""Who sat at the table, from the names on a sheet."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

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


class Players(NamedTuple):
    """By seat. Letter case never tells two apart, and accents only where they must."""

    names: Sequence[str]

    def find(self, name: str, or_bare: bool = False) -> int | None:
        for key, text in product((str.casefold, folded), (name, bare(name))[: 1 + or_bare]):
            seats = [seat for seat, each in enumerate(self.names) if key(each) == key(text)]
            if len(seats) == 1:
                return seats[0]
        return None

    def seat(self, row: Row, column: str) -> int:
        if (seat := self.find(row[column], or_bare=True)) is None:
            known = ", ".join(map(quoted, self.names))
            raise row.refusal(f"{quoted(row[column])} is one player too many, beside {known}")
        return seat

    def dealer(self, name: str) -> int:
        if (seat := self.find(cell_text(name))) is None:
            raise unknown("dealer", name, self.names)
        return seat


def _distinct(names: Iterable[str], key: Callable[[str], str]) -> list[str]:
    first: dict[str, str] = {}
    return [*dict.fromkeys(first.setdefault(key(name), name) for name in names)]


def find_players(people: range, rows: Sequence[Row], column: str, named: Sequence[str]) -> Players:
    """Those named, or else the first on the sheet, as first spelled. There may be too few."""
    for row in rows:
        if not row[column]:
            raise row.refusal(f"the {column} is missing")
        if len(row[column]) > LONGEST_NAME:
            raise row.refusal(f"the name is longer than the limit of {LONGEST_NAME} characters")
    names = list(named) or _distinct((row[column] for row in rows), str.casefold)
    if not named and len(names) > people[0]:
        names = _distinct(names, folded)
        plain = set(map(folded, names))
        names = [name for name in names if folded(bare(name)) not in plain - {folded(name)}]
    return Players(names[: people[-1]])
