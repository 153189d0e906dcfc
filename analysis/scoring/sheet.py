"""`sheet`: the score of a real evening."""

from collections.abc import Sequence

from analysis.errors import unknown
from analysis.model.game import Game
from analysis.output.progress import notice
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sheets.players import read_names
from analysis.reading.sheets.source import SheetLike, read_sheet
from analysis.reading.sheets.table import POINTS, RUNNING
from analysis.reading.sizes import Size
from analysis.reading.strategies import StrategyLike
from analysis.scoring.expectation import read_request
from analysis.scoring.sheet_result import SHEETS, Evening


def sheet(
    game: Game,
    /,
    *entries: SheetLike,
    players: str | Sequence[str] | None = None,
    rules: RulesLike = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    layout: str | None = None,
    expect: bool = False,
    strategy: StrategyLike | Sequence[StrategyLike] | None = None,
    dealer: str | None = None,
    matches: Size | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Evening:
    """Score an evening, from a file, a DataFrame or entries such as `sheet("Ana:37", "Bo:16")`.

    Gin needs each hand's winner and points. Rinjonas needs deal, player and points, and takes
    dashes and fines (cents received, negative if paid): `sheet("Ana:70:0:5 Bo:50:1:-5 Cy:30")`.
    A file may instead have a column for each player. Where its numbers could be either, `layout`
    says whether they are each hand's "points" or "running" totals.
    With `expect`, an unfinished match is played out `matches` times by `strategy`: one for all
    players, or one for each.
    """
    scorer = game[SHEETS]
    checked, named = read_rules(game, rules), read_names(scorer.layout.people, players)
    numbers = None if layout is None else str(layout).strip().lower()
    if numbers not in (None, POINTS, RUNNING):
        raise unknown("layout", layout, (POINTS, RUNNING))
    request = read_request(checked, expect, strategy, dealer, matches, seed, workers)
    table = read_sheet(entries, scorer.layout._replace(named=named), encoding, worksheet, *named)
    seated, notes = scorer.players(table, named), list[str]()
    scored = scorer.matches(checked, table, seated, numbers, notes)
    for remark in table.remarks:  # on stderr, so that a messy file has a clean one's very result
        notice(remark)
    expectation = request.run(scored[-1], notes) if request else None
    return Evening(scorer, checked, seated.names, scored, notes, expectation)
