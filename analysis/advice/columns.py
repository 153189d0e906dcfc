"""`columns`: what each column of some rows means, and how a strategy says it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.blocks import Block, Heading, Lines
from analysis.errors import unknown
from analysis.model.game import Game
from analysis.output.result import Result
from analysis.rows.columns import ROWS, Column
from analysis.rows.moves import moves_of
from simcore.records import blank

_VALUED = {
    "position": "Its number. A position has a row for each legal move.",
    "played": "Whether the player made this move.",
    "best": "Whether advise would give this move.",
    "value": "The metric after this move.",
    "value_low": "The lower end of its 95% interval.",
    "value_high": "The upper end.",
    "gap": "The value less the best move's.",
    "gap_low": "The lower end of its 95% interval.",
    "gap_high": "The upper end.",
}
_ORIGIN = {"rules": "The rules' name.", "seed": "The seed."}
_ROLLED_OUT = {
    "rollouts": "The strategy that played on after each move.",
    "against": "Its opponents.",
    "player": "Who met the position, if a player, a query or a start was given.",
    "metric": "What the value is.",
    "worlds": "In how many each move was played out.",
}


def _entry(name: str, meaning: str, kinds: Sequence[str] = (), helper: str = "") -> dict[str, str]:
    return {"column": name, "meaning": meaning, "kinds": " ".join(kinds), "in_a_strategy": helper}


def _described(column: Column, name: str) -> dict[str, str]:
    return _entry(name, column.meaning, column.kinds, column.helper)


def _of_decisions(game: Game) -> list[dict[str, str]]:
    return [
        *(_entry(*each) for each in _VALUED.items()),
        *(_described(each, each.name) for each in moves_of(game).terms),
        *(_entry(*each) for each in {**moves_of(game).reasons, **_ROLLED_OUT, **_ORIGIN}.items()),
    ]


@dataclass(frozen=True, repr=False)
class Meanings(Result):
    _title: str
    _entries: list[dict[str, str]]

    def to_dict(self) -> dict[str, Any]:
        return {"columns": self._entries}

    def _rows(self) -> list[dict[str, Any]]:
        return self._entries

    def _blocks(self) -> Iterator[Block]:
        yield Heading(self._title)
        lines = []
        for name, meaning, kinds, helper in map(dict.values, self._entries):
            lines += [f"{name}{f' ({kinds})' * bool(kinds)}: {meaning}"]
            lines += [f"    in a strategy: {helper}"] * bool(helper)
        yield Lines(lines)


def columns(game: Game, rows: str = "moves", /) -> Meanings:
    """The columns of `simulate`'s rows of this name, or of "decisions"."""
    kinds, title = {each.plural: each for each in game[ROWS]}, f"{game}: the columns of {rows}"
    if rows == "decisions":
        return Meanings(title, _of_decisions(game))
    if not isinstance(rows, str) or rows not in kinds:
        raise unknown("kind of rows", rows, [*kinds, "decisions"])
    none = blank(kinds[rows].record(game), 0)
    own = [_described(each, name) for each in kinds[rows].columns for name, _ in each.arrays(none)]
    seats = {f"strategy_{seat}": "The seat's strategy." for seat in range(game.seats)}
    return Meanings(title, [*own, *(_entry(*each) for each in (seats | _ORIGIN).items())])
