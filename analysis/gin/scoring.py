"""Melds, showdowns and score sheets, spelled out for people."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from analysis.display import Block, Grid
from analysis.gin.description import card_names
from analysis.rules import Rules
from simcore.cards import EVERY_SUIT, NAMES, RANKS, members
from simcore.engine import NOBODY
from simcore.gin import sheet
from simcore.gin.rules import SEATS
from simcore.records import blank


def meld_lists(sets: int, runs: int) -> list[list[str]]:
    of_a_rank = [card_names(sets & EVERY_SUIT << rank) for rank in range(len(RANKS))]
    in_sequence = groupby(enumerate(members(runs)), lambda placed: placed[1] - placed[0])
    return [*filter(None, of_a_rank), *([NAMES[card] for _, card in run] for _, run in in_sequence)]


def arranged(melds: Sequence[Sequence[str]], loose: Sequence[str] = ()) -> str:
    return " ".join([*(f"[{' '.join(meld)}]" for meld in melds), *loose])


def arithmetic(
    rules: Rules, outcome: str, knocker: int, defender: int, eleven_cards: bool, points: int
) -> str:
    """How a knock's points come about, from both players' deadwood."""
    if outcome == "tie":
        return f"{knocker} against {defender}, so nobody scores"
    if outcome == "gin":
        bonus = int(rules["big_gin_bonus" if eleven_cards else "gin_bonus"])
        terms, plain = f"{bonus} for gin + {defender}", bonus + defender
    elif outcome == "undercut":
        bonus = int(rules["undercut_bonus"])
        terms, plain = (
            f"{knocker} - {defender} + {bonus} for the undercut",
            knocker - defender + bonus,
        )
    else:
        terms, plain = f"{defender} - {knocker}", defender - knocker
    return f"{terms} = {plain}" + (f", doubled for the spade: {points}" if points != plain else "")


class ScoreSheet:
    """The engine's own sheet, kept entry by entry."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._sheet = rules._packed(), blank(sheet.Sheet, 1)[0]
        self._columns = int(rules["columns"])

    def enter(self, seat: int, points: int) -> str:
        """Enter a won hand, and say where it went."""
        before = self._sheet["entries"][seat].copy()
        sheet.enter(self._sheet, self._rules, seat, points)
        entered = [
            f"column {column + 1}: {self._sheet['totals'][seat, column]}"
            + ("" if sheet.closer(self._sheet, self._rules, column) == NOBODY else " (closed)")
            for column in range(self._columns)
            if self._sheet["entries"][seat, column] != before[column]
        ]
        return ", ".join(entered) or "no open column"

    def settlement(self) -> list[dict[str, Any]]:
        return [
            self._settled(column, seat) for column in range(self._columns) for seat in range(SEATS)
        ]

    def _settled(self, column: int, seat: int) -> dict[str, Any]:
        points = int(self._sheet["totals"][seat, column])
        bonuses = [int(each) for each in sheet.bonuses(self._sheet, self._rules, seat, column)]
        return {
            "column": column + 1,
            "seat": seat,
            "points": points,
            "entries": int(self._sheet["entries"][seat, column]),
            **dict(zip(("entry_bonus", "closing_bonus", "shutout_bonus"), bonuses, strict=True)),
            "total": points + sum(bonuses),
        }

    def blocks(self) -> Iterator[Block]:
        header = ("column", "seat", "points", "entries", "+ entries", "+ closing", "+ shutout", "=")
        yield Grid(header, [list(row.values()) for row in self.settlement()], "r")
