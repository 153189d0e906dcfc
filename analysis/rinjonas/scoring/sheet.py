"""Rinjonas's side of `sheet`: each match's settlement, and who pays whom."""

from collections.abc import Sequence
from typing import Any

from analysis.model.match import Match
from analysis.model.rules import Rules
from analysis.reading.sheets.players import Players, find_players
from analysis.reading.sheets.table import Row
from analysis.rinjonas.model.match import paying, signed, transfers
from analysis.rinjonas.reading.read_sheet import LAYOUT, score_rows
from analysis.scoring.sheet_result import Scorer


class RinjonasScorer(Scorer):
    LAYOUT, AMOUNTS = LAYOUT, "cents"

    def score(
        self, rules: Rules, rows: Sequence[Row], named: Sequence[str], notes: list[str]
    ) -> tuple[Players, Sequence[Match]]:
        seated = find_players(rules.game.seats, rows, "player", named)
        return seated, score_rows(rules, rows, seated, notes)

    def amount_text(self, amount: float) -> str:
        return signed(amount)

    def verdict(self, amounts: dict[str, Any], finished: bool) -> str:
        return f"For the evening: {paying(amounts)}"

    def facts(self, amounts: dict[str, Any]) -> dict[str, Any]:
        return {"payments": transfers(amounts)}
