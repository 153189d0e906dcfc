"""A Gin match's score between hands, as one of its players gives it."""

from typing import Any

from analysis.errors import InputError, blaming, quoted
from analysis.gin.reading.read_sheet import LAYOUT, has_winner, named_players, score_rows
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import cell_text
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.source import SheetLike, read_sheet
from analysis.reading.sheets.table import Row
from simcore.engine import NOBODY
from simcore.gin.match import next_dealer
from simcore.gin.sheet import Sheet
from simcore.records import blank

_OPPONENT = ("them", "they", "opponent")


def _seated(rows: list[Row], me: str | None, assumed: list[str]) -> Players:
    """The sheet's players, with the one who asks first."""
    found, name = named_players(rows, ()), "me" if me is None else cell_text(me)
    winners = {found.find(row["winner"]) for row in rows if has_winner(row)}
    if (seat := found.find(name)) is not None:
        return Players([found.names[seat], found.names[1 - seat]])
    other = found.names[0]
    if len(winners) > 1 or (winners and me is None and other.casefold() not in _OPPONENT):
        raise InputError(f"{quoted(name)} is not on the sheet; say which player you are with --me")
    if winners and me is not None:
        assumed.append(f"You, {name}, have won no hand yet, and {other} is the opponent.")
    return Players([name, other])


def read_score(
    rules: Rules, sheet: SheetLike | None, me: str | None, encoding: str | None, assumed: list[str]
) -> tuple[Any, int | None]:
    """The engine's sheet for the last match on this one, and who deals by it, if that follows."""
    if sheet is None:
        if me is not None:
            raise InputError("--me is your name on a score sheet, so give --sheet too")
        assumed.append("There is no score (see --sheet).")
        return blank(Sheet, 1)[0], None
    with blaming("--sheet"):
        rows = read_sheet([sheet], LAYOUT, encoding, None, () if me is None else [str(me)])
        *earlier, match = score_rows(rules, rows, _seated(rows, me, assumed))
        if match.finished:
            raise InputError("every column is closed, so the match is finished")
    if earlier:
        assumed.append(f"The score is that of the sheet's match {len(earlier) + 1}.")
    (table,) = match.resumption(NOBODY).start
    is_open = match.last_winner == NOBODY or rules["next_dealer"] == "alternate"
    return table["sheet"], None if is_open else int(next_dealer(table))
