"""Gin's `sheet`: the score sheets of a real evening, from each hand's winner and points."""

from collections.abc import Sequence

from analysis.display import Block
from analysis.gin.description import GIN
from analysis.gin.sheets.entries import LAYOUT, named_players, score_rows
from analysis.gin.sheets.match import Match, standing
from analysis.rules import RulesLike, read_rules
from analysis.sheets.evening import Evening
from analysis.sheets.expectation import read_request
from analysis.sheets.players import read_names
from analysis.sheets.source import SheetLike, read_sheet
from analysis.sizes import Size
from analysis.strategies.lookup import StrategyLike


class GinEvening(Evening[Match]):
    """Each match's sheet with its bonuses, and the players' totals."""

    def _amount_name(self) -> str:
        return "totals"

    def _amount_text(self, amount: float) -> str:
        return f"{amount:,}"

    def _verdict(self) -> Block:
        return standing(self._amounts(), self._matches[-1].finished)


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
) -> GinEvening:
    """Score an evening: `sheet("evening.csv")` or `sheet("Ana:37", "Bo:16")`.

    A file or DataFrame has the columns winner and points. With `expect`, an unfinished match is
    played out `matches` times by `strategy`: one for both players, or one for each.
    """
    checked, named = read_rules(GIN, rules), read_names(GIN, players)
    request = read_request(checked, expect, strategy, dealer, matches, seed, workers)
    rows = read_sheet(entries, LAYOUT, encoding, worksheet, named)
    notes: list[str] = []
    seated = named_players(rows, named)
    scored = score_rows(checked, rows, seated)
    expectation = request.run(scored[-1], seated, notes) if request else None
    return GinEvening(checked, seated.names, scored, notes, expectation)
