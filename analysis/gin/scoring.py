"""Melds, showdowns and score sheets, spelled out for people."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any

from analysis.display import Block, Grid, Sheet
from analysis.gin.description import card_names
from analysis.rules import Rules
from simcore.cards import EVERY_SUIT, NAMES, RANKS, members
from simcore.engine import NOBODY
from simcore.gin import sheet
from simcore.gin.melds import deadwood
from simcore.gin.rules import SEATS
from simcore.gin.table import Table, knock
from simcore.records import blank

_BONUSES = {"entry_bonus": "entries", "closing_bonus": "closing", "shutout_bonus": "shutout"}


def meld_lists(sets: int, runs: int) -> list[list[str]]:
    of_a_rank = [card_names(sets & EVERY_SUIT << rank) for rank in range(len(RANKS))]
    in_sequence = groupby(enumerate(members(runs)), lambda placed: placed[1] - placed[0])
    return [*filter(None, of_a_rank), *([NAMES[card] for _, card in run] for _, run in in_sequence)]


def arranged(melds: Sequence[Sequence[str]], loose: Sequence[str] = ()) -> str:
    return " ".join([*(f"[{' '.join(meld)}]" for meld in melds), *loose])


def keeps_eleventh_card(packed_rules: Any, hand: int, discard: int) -> bool:
    """Whether the engine, told to knock with this discard, lays down all eleven cards instead."""
    kept = hand ^ 1 << discard
    if deadwood(kept):
        return False
    table = blank(Table, 1)[0]
    table["rules"], table["hands"][0], table["upcard"] = packed_rules, kept, discard
    knock(table)
    return bool(table["hands"][0] == hand)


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
        self._written: list[list[int]] = [[] for _ in range(self._columns * SEATS)]

    def enter(self, seat: int, points: int) -> str:
        """Enter a won hand, and say where it went."""
        before = self._sheet["entries"][seat].copy()
        sheet.enter(self._sheet, self._rules, seat, points)
        entered = []
        for column in range(self._columns):
            if self._sheet["entries"][seat, column] != before[column]:
                total = int(self._sheet["totals"][seat, column])
                self._written[column * SEATS + seat].append(total)
                closed = sheet.closer(self._sheet, self._rules, column) != NOBODY
                entered.append(f"column {column + 1}: {total}{' (closed)' * closed}")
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
            **dict(zip(_BONUSES, bonuses, strict=True)),
            "total": points + sum(bonuses),
        }

    def on_paper(self, players: Sequence[str], plainly: Sequence[Block]) -> Sheet:
        """Running totals, each below the last, and then the bonuses."""
        settled = self.settlement()
        entries = [("", *row) for row in zip_longest(*self._written, fillvalue="")]
        sums = [
            (title, *(f"+{row[key]}" if row[key] else "" for row in settled))
            for key, title in _BONUSES.items()
            if any(row[key] for row in settled)
        ]
        sums.append(("total", *(row["total"] for row in settled)))
        titles = [f"column {column + 1}" for column in range(self._columns)]
        return Sheet(titles, players, entries, sums, plainly)

    def blocks(self) -> Iterator[Block]:
        header = ("column", "seat", "points", "entries", "+ entries", "+ closing", "+ shutout", "=")
        grid = Grid(header, [list(row.values()) for row in self.settlement()], "r")
        yield self.on_paper([f"seat {seat}" for seat in range(SEATS)], [grid])
