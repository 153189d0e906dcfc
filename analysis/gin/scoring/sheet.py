"""Gin's side of `sheet`: each match's Hollywood sheet with its bonuses, and the players' totals."""

from collections.abc import Sequence
from typing import Any

from analysis.gin.model.match import standing
from analysis.gin.reading.read_sheet import LAYOUT, named_players, score_table
from analysis.model.match import Match
from analysis.model.rules import Rules
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import Table
from analysis.scoring.sheet_result import Scorer


class GinScorer(Scorer):
    LAYOUT, AMOUNTS = LAYOUT, "totals"

    def score(
        self, rules: Rules, table: Table, named: Sequence[str], layout: str | None, notes: list[str]
    ) -> tuple[Players, Sequence[Match]]:
        seated = named_players(table, named)
        return seated, score_table(rules, table, seated, layout, notes)

    def amount_text(self, amount: float) -> str:
        return f"{amount:,}"

    def verdict(self, amounts: dict[str, Any], finished: bool) -> str:
        return standing(amounts, finished)
