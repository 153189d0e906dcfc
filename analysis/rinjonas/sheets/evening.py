"""Rinjonas's `sheet`: who pays whom, from each deal's points, dashes and fines."""

from collections.abc import Sequence
from typing import Any

from analysis.display import Block
from analysis.rinjonas.description import RINJONAS
from analysis.rinjonas.sheets.entries import LAYOUT, score_rows
from analysis.rinjonas.sheets.match import Match, paying, signed, transfers
from analysis.rules import RulesLike, read_rules
from analysis.sheets.evening import Evening
from analysis.sheets.expectation import read_request
from analysis.sheets.players import find_players, read_names
from analysis.sheets.source import SheetLike, read_sheet
from analysis.sizes import Size
from analysis.strategies.lookup import StrategyLike


class RinjonasEvening(Evening[Match]):
    """Each match's settlement, and the players' net cents."""

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "payments": transfers(self._amounts())}

    def _amount_name(self) -> str:
        return "cents"

    def _amount_text(self, amount: float) -> str:
        return signed(amount)

    def _verdict(self) -> Block:
        return f"For the evening: {paying(self._amounts())}"


def sheet(
    *entries: SheetLike,
    players: str | Sequence[str] | None = None,
    rules: RulesLike = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    expect: bool = False,
    strategy: StrategyLike | Sequence[StrategyLike] | None = None,
    dealer: str | None = None,
    matches: Size | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> RinjonasEvening:
    """Settle an evening: `sheet("evening.csv")` or `sheet("Ana:70:0:5 Bo:50:1:-5 Cy:30")`.

    A file or DataFrame has the columns deal, player, points and optionally dashes and fines
    (cents received, negative if paid). With `expect`, an unfinished match is played out
    `matches` times by `strategy`: one for all players, or one for each.
    """
    checked, named = read_rules(RINJONAS, rules), read_names(RINJONAS, players)
    request = read_request(checked, expect, strategy, dealer, matches, seed, workers)
    rows = read_sheet(entries, LAYOUT, encoding, worksheet, named)
    notes: list[str] = []
    seated = find_players(RINJONAS, rows, "player", named)
    scored = score_rows(checked, rows, seated, notes)
    expectation = request.run(scored[-1], seated, notes) if request else None
    return RinjonasEvening(checked, seated.names, scored, notes, expectation)
