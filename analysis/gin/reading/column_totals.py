"""A Gin sheet given by the totals of its columns, as in `me:70/33/12 them:16`."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from analysis.errors import InputError, quoted
from analysis.gin.reading.read_sheet import LAYOUT, point_range
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import NOTHING, cell_text, read_number
from analysis.reading.sheets.header import is_header
from simcore.gin.rules import MAX_COLUMNS, SEATS
from simcore.gin.sheet import Sheet
from simcore.records import blank

USUAL_HAND = 20
"""Points, for counting a column's entries where nothing else tells."""
_TOTAL = r"(?:\d{1,9}(?: ?\(\d{1,9}\))?|[-–—])"
_PLAYER = re.compile(
    rf"([^:=,;/]{{1,100}}?) ?[:= ] ?({_TOTAL}(?:(?: ?[/,|] ?| ){_TOTAL})*/?)(?:[,;]? |[,;]|$)"
)
_LONGEST = 30 * MAX_COLUMNS


def column_totals(given: object) -> dict[str, list[str]] | None:
    """Each player's totals, or None if this is a list of hands or a file."""
    if isinstance(given, Mapping) and not is_header([*map(cell_text, given)], LAYOUT):
        return {cell_text(name): _listed(totals) for name, totals in given.items()}
    text = cell_text(given) if isinstance(given, str) and len(given) < _LONGEST else ""
    found, at = [], 0
    while at < len(text) and (player := _PLAYER.match(text, at)):
        found.append((player[1].strip(), player[2]))
        at = player.end()
    # With spaces alone, "Player 1 37" is a hand, and so is "me:12,0" with its decimal comma.
    marks = r"[/|(]|,(?!0+$)" + r"|\d \d" * (":" in text or "=" in text)
    if (
        at < len(text)
        or os.path.exists(text)
        or not any(re.search(marks, totals) for _, totals in found)
    ):
        return None
    if len({name.casefold() for name, _ in found}) < len(found):
        raise InputError("give each player's totals once, as in me:70/33/12 them:16")
    return {name: re.findall(_TOTAL, totals) for name, totals in found}


def _listed(totals: object) -> list[str]:
    if isinstance(totals, Iterable) and not isinstance(totals, str):
        return [cell_text(total) for total in islice(totals, MAX_COLUMNS + 1)]
    return cell_text(totals).split("/")


def _read(rules: Rules, name: str, cells: Sequence[str]) -> tuple[list[int], list[int | None]]:
    """A player's totals, and the counts of entries that were given."""
    columns, most = int(rules["columns"]), int(rules["target"]) - 1 + point_range(rules)[1]
    if len(cells) > columns:
        raise InputError(f"{quoted(name)} has {len(cells)} totals, but the rules have {columns}")
    totals, counts = [], []
    for cell in (*cells, *[""] * (columns - len(cells))):
        total, _, count = cell.rstrip(")").partition("(")
        totals.append(0 if total in NOTHING else read_number("a total", total.strip(), 0, most))
        least = -(-totals[-1] // point_range(rules)[1])
        counts.append(read_number("the entries", count, least, totals[-1]) if count else None)
    return totals, counts


def _entries(
    name: str, totals: list[int], given: list[int | None], closed: int, rules: Rules
) -> tuple[list[int], bool]:
    """Each column's entries, and whether any was guessed."""
    least, most = point_range(rules)
    for column, (total, after) in list(enumerate(pairwise(totals), 1))[closed:]:
        if (total or after) and not least <= total - after <= most:
            raise InputError(
                f"{quoted(name)} cannot have {total} in column {column} and {after} in the next: "
                "an open column holds one hand more than the next"
            )
    # So one count tells those of all the open columns.
    begun = [column for column in range(closed, len(totals)) if totals[column]]
    lasts = {count - (begun[-1] - at) for at in begun if (count := given[at]) is not None}
    lasts |= {1} if begun and begun[-1] < len(totals) - 1 else set()
    if len(lasts) > 1 or min(lasts, default=1) < 1:
        raise InputError(f"the entries of {quoted(name)} must fall by one in each open column")
    entries = [max(min(total, 1), round(total / USUAL_HAND)) for total in totals]
    is_guessed = bool(begun) and not lasts
    for at in begun:
        entries[at] = min(lasts, default=entries[begun[-1]]) + begun[-1] - at
    for at in range(closed):
        entries[at] = given[at] or entries[at]
        is_guessed |= given[at] is None and totals[at] > 0
    return entries, is_guessed


def fewest_wins(rules: Rules, entries: Sequence[int]) -> int:
    """A column begins a win later than the one before it."""
    begun = [at for at, count in enumerate(entries) if count]
    firsts = begun if rules["strict_count"] else range(len(begun))
    return max((entries[at] + first for at, first in zip(begun, firsts, strict=True)), default=0)


def totals_sheet(
    rules: Rules,
    names: Sequence[str],
    cells: Sequence[Sequence[str]],
    assumed: list[str],
    bare: bool = False,
) -> Any:
    """The engine's sheet, from each seat's totals. A `bare` one is left without entries."""
    read = [_read(rules, *player) for player in zip(names, cells, strict=True)]
    target, columns = int(rules["target"]), int(rules["columns"])
    closers = [sum(totals[at] >= target for totals, _ in read) for at in range(columns)]
    if max(closers) > 1:
        raise InputError(f"only one player can reach {target} in column {closers.index(SEATS) + 1}")
    if closers != sorted(closers, reverse=True) and not bare:
        raise InputError(f"column {closers.index(0) + 1} is open, so no later one can be closed")
    if all(closers):
        raise InputError("every column is closed, so the match is finished")
    sheet, guessed = blank(Sheet, 1)[0], []
    for seat, (name, (totals, given)) in enumerate(zip(names, read, strict=True)):
        sheet["totals"][seat, :columns] = totals
        if bare:
            continue
        entries, is_guessed = _entries(name, totals, given, sum(closers), rules)
        sheet["entries"][seat, :columns] = entries
        sheet["wins"][seat] = fewest_wins(rules, entries)
        if is_guessed:
            guessed.append(f"{name} {'/'.join(map(str, entries))}")
    if guessed:
        assumed.append(
            f"The columns' entries are {' and '.join(guessed)}, at about {USUAL_HAND} points a "
            "hand (give a count as in me:70(3))."
        )
    return sheet
