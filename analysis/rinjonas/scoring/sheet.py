"""Rinjonas's side of `sheet`: each match's settlement, and who pays whom."""

from collections.abc import Sequence
from typing import Any

from analysis.model.match import Match
from analysis.model.rules import Rules
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import Table
from analysis.rinjonas.model.match import paying, signed, transfers
from analysis.rinjonas.reading.read_sheet import LAYOUT, named_players, score_table
from analysis.scoring.sheet_result import Scorer


class RinjonasScorer(Scorer):
    LAYOUT, AMOUNTS = LAYOUT, "cents"

    def score(
        self, rules: Rules, table: Table, named: Sequence[str], layout: str | None, notes: list[str]
    ) -> tuple[Players, Sequence[Match]]:
        seated = named_players(table, named)
        return seated, score_table(rules, table, seated, layout, notes)

    def amount_text(self, amount: float) -> str:
        return signed(amount)

    def verdict(self, amounts: dict[str, Any], finished: bool) -> str:
        return f"For the evening: {paying(amounts)}"

    def facts(self, amounts: dict[str, Any]) -> dict[str, Any]:
        return {"payments": transfers(amounts)}
