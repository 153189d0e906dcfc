"""`sheet`: the score of a real evening."""

from collections.abc import Sequence

from analysis.model.game import Game
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sheets.players import read_names
from analysis.reading.sheets.source import SheetLike, read_sheet
from analysis.reading.sizes import Size
from analysis.reading.strategies import StrategyLike
from analysis.scoring.expectation import read_request
from analysis.scoring.sheet_result import Evening, Scorer


def sheet(
    game: Game,
    /,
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
) -> Evening:
    """Score an evening, from a file, a DataFrame or entries such as `sheet("Ana:37", "Bo:16")`.

    Gin needs each hand's winner and points. Rinjonas needs deal, player and points, and takes
    dashes and fines (cents received, negative if paid): `sheet("Ana:70:0:5 Bo:50:1:-5 Cy:30")`.
    With `expect`, an unfinished match is played out `matches` times by `strategy`: one for all
    players, or one for each.
    """
    scorer: Scorer = game.scorer
    checked, named = read_rules(game, rules), read_names(game, players)
    request = read_request(checked, expect, strategy, dealer, matches, seed, workers)
    rows, notes = read_sheet(entries, scorer.LAYOUT, encoding, worksheet, named), list[str]()
    seated, scored = scorer.score(checked, rows, named, notes)
    expectation = request.run(scored[-1], seated, notes) if request else None
    return Evening(scorer, checked, seated.names, scored, notes, expectation)
