"""Gin's side of `sheet`: each match's Hollywood sheet with its bonuses, and the players' totals."""

from collections.abc import Sequence
from typing import Any

from analysis.gin.model.match import standing
from analysis.gin.reading.read_sheet import LAYOUT, named_players, score_rows
from analysis.model.match import Match
from analysis.model.rules import Rules
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import Row
from analysis.scoring.sheet_result import Scorer


class GinScorer(Scorer):
    LAYOUT, AMOUNTS = LAYOUT, "totals"

    def score(
        self, rules: Rules, rows: Sequence[Row], named: Sequence[str], notes: list[str]
    ) -> tuple[Players, Sequence[Match]]:
        seated = named_players(rows, named)
        return seated, score_rows(rules, rows, seated)

    def amount_text(self, amount: float) -> str:
        return f"{amount:,}"

    def verdict(self, amounts: dict[str, Any], finished: bool) -> str:
        return standing(amounts, finished)
