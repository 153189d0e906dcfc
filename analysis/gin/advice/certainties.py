"""What a Gin move that ends the hand brings for sure, whatever the opponent holds."""

from collections.abc import Iterator

from analysis.gin.model.position import GinPosition
from analysis.gin.reading.read_sheet import WORST_DEADWOOD
from analysis.model.position import Move
from simcore.gin.melds import deadwood
from simcore.gin.rules import DEAD, GIN, HAND_SIZE, KNOCK, SEATS, UNDERCUT
from simcore.gin.sheet import all_closed, enter, settled_total
from simcore.gin.showdown import best_layoffs, score, spread
from simcore.records import alone


def _endings(at: GinPosition, move: Move) -> Iterator[tuple[int, int]]:
    """Each outcome that the move can have, with my points, which are negative if I lose."""
    rules, kept, theirs = at.view["rules"], at.kept(move), at["their_known"]
    if not at.knocks(move):
        if at.lets_die(move):
            yield DEAD, 0
        return
    # Each figure moves one way with their deadwood within an outcome, so its ends tell all.
    mine = deadwood(kept)
    possible = {0, max(mine - 1, 0), mine, mine + 1, WORST_DEADWOOD}
    if theirs.bit_count() == HAND_SIZE and not (mine and at.forgotten):
        laid = best_layoffs(theirs, *spread(kept, at["pile"] | at.hand ^ kept)) if mine else 0
        possible = {deadwood(theirs ^ laid)}
    for left in possible:
        outcome, points = score(rules, mine, left, at.is_big_gin(move))
        yield outcome, points * at["multiplier"] * (-1 if outcome == UNDERCUT else 1)


def _figures(at: GinPosition, outcome: int, points: int) -> dict[str, float]:
    won = outcome in (KNOCK, GIN)
    figures = {"hand_points": points, "hand_won": won, "gin": outcome == GIN}
    figures |= {"undercut": outcome == UNDERCUT, "undercutting": 0, "their_gin": 0}
    view = alone(at.view)[0]
    sheet, rules = view["sheet"], view["rules"]
    if won or outcome == UNDERCUT:
        enter(sheet, rules, at.seat if won else 1 - at.seat, abs(points))
    if not all_closed(sheet, rules):
        return {name: float(value) for name, value in figures.items()}
    margin = settled_total(sheet, rules, at.seat) - settled_total(sheet, rules, 1 - at.seat)
    match = {"points": margin, "win_rate": (margin > 0) + (margin == 0) / SEATS}
    return {name: float(value) for name, value in (figures | match).items()}


def certain_figures(at: GinPosition, move: Move) -> dict[str, float]:
    if (gin := at.sequel(move)) and (later := at.after(move)):
        return certain_figures(later, gin)
    possible = [_figures(at, *ending) for ending in _endings(at, move)]
    first = possible[0] if possible else {}
    return {name: own for name, own in first.items() if all(e.get(name) == own for e in possible)}
