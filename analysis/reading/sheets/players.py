"""Who sat at the table, from the names on a sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game
from analysis.reading.sheets.cells import cell_text, folded
from analysis.reading.sheets.table import Row

LONGEST_NAME = 100


def read_names(game: Game, given: str | Sequence[str] | None) -> list[str]:
    """The `players` option."""
    if given is None:
        return []
    names = [cell_text(name) for name in (given.split(",") if isinstance(given, str) else given)]
    if not len(names) == len({name.casefold() for name in names if name}) == game.seats:
        raise InputError(f"players must be {game.seats} different names, not {quoted(given)}")
    return names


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


def find_players(seats: int, rows: Sequence[Row], column: str, named: Sequence[str]) -> Players:
    """Those named, or else the first on the sheet, as first spelled. There may be too few."""
    for row in rows:
        if not row[column]:
            raise row.refusal(f"the {column} is missing")
        if len(row[column]) > LONGEST_NAME:
            raise row.refusal(f"the name is longer than the limit of {LONGEST_NAME} characters")
    names = list(named) or _distinct((row[column] for row in rows), accents=True)
    if len(names) > seats:
        names = _distinct(names, accents=False)
    return Players(names[:seats])
