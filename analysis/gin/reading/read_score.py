"""A Gin match's score between hands, as one of its players gives it."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from analysis.errors import InputError, blaming, quoted
from analysis.gin.reading.column_totals import column_totals, totals_sheet
from analysis.gin.reading.head_start import read_head_start
from analysis.gin.reading.read_sheet import LAYOUT, score_table, sheet_names
from analysis.model.rules import Rules
from analysis.output.progress import notice
from analysis.reading.sheets.cells import cell_text
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.source import SheetLike, read_sheet
from analysis.reading.sheets.typed import looks_typed
from simcore.engine import NOBODY
from simcore.gin.match import next_dealer
from simcore.gin.rules import SEATS
from simcore.gin.sheet import Sheet, all_closed, enter
from simcore.records import alone, blank

_OPPONENT = ("them", "they", "opponent")
_SHEETS_KEPT = 256


def _seated(names: Sequence[str], me: str | None, assumed: list[str]) -> Players:
    """The sheet's players, with the one who asks first."""
    name = "me" if me is None else cell_text(me)
    if len(names) > SEATS:
        raise InputError(f"{quoted(names[SEATS])} is one player too many")
    if (seat := Players(names).find(name)) is not None:
        others = [each for each in (*names, "opponent", "player") if each != names[seat]]
        return Players([names[seat], others[0]])
    other = names[0] if names else "opponent"
    if len(names) > 1 or (me is None and other.casefold() not in _OPPONENT):
        raise InputError(f"{quoted(name)} is not on the sheet; say which player you are with --me")
    if names and me is not None:
        assumed.append(f"You, {name}, have won no hand yet, and {other} is the opponent.")
    return Players([name, other])


class _Score(NamedTuple):
    sheet: Any
    dealer: int | None
    assumed: Sequence[str]
    remarks: Sequence[str] = ()
    won: Sequence[tuple[int, int]] | None = None
    """Each hand's winner and points, unless only totals were given."""


def _read(rules: Rules, sheet: SheetLike, me: str | None, encoding: str | None) -> _Score:
    assumed: list[str] = []
    if totals := column_totals(sheet):
        names = _seated([*totals], me, assumed).names
        by_seat = [totals.get(own, []) for own in names]
        return _Score(totals_sheet(rules, names, by_seat, assumed), None, assumed)
    written = read_sheet([sheet], LAYOUT, encoding, None, str(me or ""))
    players = _seated(sheet_names(written, ()), me, assumed)
    try:
        *earlier, match = score_table(rules, written, players, None, assumed)
    except InputError as refusal:  # that option belongs to `sheet`
        reason, option, _ = str(refusal).partition("; say which with --layout")
        raise InputError(reason + "; give the columns' totals instead" * bool(option)) from None
    if match.finished:
        for remark in written.remarks:
            notice(remark)
        raise InputError("every column is closed, so the match is finished")
    if earlier:
        assumed.append(f"The score is that of the sheet's match {len(earlier) + 1}.")
    (table,) = match.resumption(NOBODY).start
    is_open = match.last_winner == NOBODY or rules["next_dealer"] == "alternate"
    dealer = None if is_open else int(next_dealer(table))
    hands = (each for each in match.to_dict()["hands"] if each["winner"] is not None)
    won = [(players.names.index(each["winner"]), each["points"]) for each in hands]
    return _Score(table["sheet"], dealer, assumed, written.remarks, won)


_read_once = lru_cache(_SHEETS_KEPT)(_read)


def _on_top(rules: Rules, head_start: object, score: _Score | None) -> Any:
    """The hands won, entered anew on the sheet that the head start begins."""
    sheet = read_head_start(rules, head_start)
    if score and score.won is None:
        raise InputError("with a head start, give --sheet as the hands won, and not as totals")
    for seat, points in (score and score.won) or ():
        enter(sheet, rules.packed(), seat, points)
        if all_closed(sheet, rules.packed()):
            raise InputError("with that head start every column is closed, so the match is over")
    return sheet


def read_score(
    rules: Rules,
    sheet: SheetLike | None,
    me: str | None,
    encoding: str | None,
    assumed: list[str],
    head_start: object = None,
) -> tuple[Any, int | None]:
    """The engine's sheet for the last match on this one, and who deals by it, if that follows."""
    if sheet is None:
        if me is not None:
            raise InputError("--me is your name on a score sheet, so give --sheet too")
        if head_start is not None:
            return _on_top(rules, head_start, None), None
        assumed.append("There is no score (see --sheet).")
        return blank(Sheet, 1)[0], None
    # A program gives the same text with each move of a hand. A file may change in between.
    is_typed = isinstance(sheet, str) and looks_typed(sheet) and not os.path.exists(sheet)
    with blaming("--sheet"):
        is_plain = is_typed and isinstance(me, str | None) and encoding is None
        read: Callable[..., _Score] = _read_once if is_plain else _read
        score = read(rules, sheet, me, encoding)
    for remark in score.remarks:
        notice(remark)
    assumed += score.assumed
    own = alone(score.sheet)[0] if head_start is None else _on_top(rules, head_start, score)
    return own, score.dealer
