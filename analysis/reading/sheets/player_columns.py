"""Headers that name the players: a column or several for each, or a row for each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from analysis.reading.sheets import header as headers
from analysis.reading.sheets import words as vocabulary
from analysis.reading.sheets.cells import NUMERIC, folded, number_in
from analysis.reading.sheets.dates import DATE
from analysis.reading.sheets.header import LOOSE, NUMBERS, Header, column_for, top_lines
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import POINTS, Layout, Line
from analysis.reading.sheets.words import NO_WINNER, count_in, heading, without_note, words

_Naming: TypeAlias = dict[int, tuple[str, str]]
"""For each place: whose column it is, and which of theirs."""

_TOKEN = re.compile(r"[^\s\d_:/()\[\]]+|\d+")
_NO_NAMES = vocabulary.ASIDES | vocabulary.FIGURES | vocabulary.BONUSES | vocabulary.RESULTS
_NO_NAMES |= vocabulary.OUTCOMES
_BLANKS = (*NO_WINNER, *vocabulary.SITS_OUT)
_LONGEST_PART = 4
_SAMPLE = 12


def _is_score(cell: str) -> bool:
    """Or an attempt at one, such as 35+25, which is then refused in its place."""
    is_attempt = NUMERIC.match(cell) and not DATE.match(cell) and len(words(cell)) < _LONGEST_PART
    return number_in(without_note(cell)) is not None or cell[:1] == "=" or bool(is_attempt)


def _holds_scores(cells: Iterable[str]) -> bool | None:
    """None for an empty column."""
    filled = [cell for cell in cells if words(cell) and cell.casefold() not in _BLANKS]
    return 3 * sum(map(_is_score, filled)) >= len(filled) if filled else None


def _counts_up(cells: Iterable[str]) -> bool:
    counts = [count for count in map(count_in, cells) if count is not None]
    steps = all(after in (0, 1, before + 1) for before, after in pairwise([0, *counts]))
    return bool(counts) and steps


def _part(text: str, layout: Layout, grid: bool) -> str:
    """Which of a player's columns a word such as `II` or `dashes` names, if any."""
    if grid:
        return str(count_in(text) or vocabulary.letter_count(text) or "")
    column = column_for(text)
    is_own = column in (*NUMBERS, *layout.optional) and column not in ("match", layout.counter)
    return str(column) if is_own else ""


def _parted(title: str, layout: Layout, grid: bool, name_first: bool) -> tuple[str, str]:
    tokens = list(_TOKEN.finditer(title))
    cuts = [(title[: a.end()], title[b.start() :]) for a, b in pairwise(tokens)]
    cuts = cuts if name_first else [cut[::-1] for cut in cuts[::-1]]
    for name, rest in cuts[-_LONGEST_PART:]:
        if part := _part(rest.strip("()[]"), layout, grid):
            return re.sub(r"['’]s$", "", name.strip(" -–—,()[]")), part
    return title, ""


def _namings(above: Sequence[Line], layout: Layout, grid: bool) -> Iterator[_Naming]:
    titles = {at: cell for at, cell in enumerate(above[-1].cells) if cell}
    if len(above) == 1:
        for name_first in (True, False):
            naming = {at: _parted(cell, layout, grid, name_first) for at, cell in titles.items()}
            if any(part for _, part in naming.values()):
                yield naming
        seen = Counter[str]()
        for at, cell in titles.items():  # a grid may only repeat the names
            seen[cell] += 1
            naming[at] = (cell, str(seen[cell]) * grid)
        yield naming
        return
    # A merged cell's text stands in the first of its columns.
    upper: list[str] = []
    for at in range(len(above[1].cells)):
        upper.append(above[0].cell(at) or "".join(upper[-1:]))
    for step in (1, -1):
        pairs = {at: (upper[at], cell)[::step] for at, cell in titles.items()}
        naming = {at: (name, _part(text, layout, grid)) for at, (name, text) in pairs.items()}
        yield {at: own for at, own in naming.items() if own[1]}


def _is_name(name: str) -> bool:
    is_word = column_for(name) or heading(name) or _NO_NAMES.intersection(words(name)[:1])
    return any(map(str.isalpha, name)) and not is_word


def _players(naming: _Naming, body: Sequence[Line], layout: Layout) -> dict[str, list[int]]:
    """Each player's places. An empty column or a word such as Suma is one only where needed."""
    places: dict[str, list[int]] = {}
    spelled: dict[str, str] = {}
    for at, (name, _) in naming.items():
        places.setdefault(spelled.setdefault(name.casefold(), name), []).append(at)
    if layout.named:
        return {
            name: own
            for name, own in places.items()
            if Players(layout.named).find(name) is not None
        }
    sure, possible = list[str](), list[str]()
    for name, own in places.items():
        cells = [line.cell(at) for at in own for line in body]
        is_sum_word = folded(name) in vocabulary.SUMS and "total" not in folded(name)
        if not (_is_name(name) or is_sum_word) or (holds := _holds_scores(cells)) is False:
            continue
        if is_sum_word and layout.deal_points:
            is_sum_word = all(layout.is_whole(number_in(cell) or 0) for cell in cells)
        (sure if holds and not is_sum_word else possible).append(name)
    taken = sure + possible[: max(0, layout.people[0] - len(sure))]
    return {name: own for name, own in places.items() if name in taken}


def _own_columns(
    naming: _Naming, players: dict[str, list[int]], grid: bool
) -> tuple[dict[tuple[str, str], dict[str, int]], str] | None:
    """With what the titles call the numbers. Of a player's points, only the plainest are read."""
    own: dict[tuple[str, str], dict[str, int]] = {}
    numbers = ""
    for name, places in players.items():
        parts = {naming[at][1]: at for at in places if naming[at][1] or not grid}
        kinds = [kind for kind in (POINTS, "", "running", "total") if kind in parts]
        if grid:
            own |= {(name, column): {POINTS: at} for column, at in parts.items()}
        elif not kinds or len(parts) < len(places):
            return None
        else:
            # Totals beside them show that these are each hand's points.
            numbers = POINTS if len(kinds) > 1 else kinds[0].replace(POINTS, "")
            facts = {part: at for part, at in parts.items() if part not in kinds}
            own[name, ""] = facts | {POINTS: parts[kinds[0]]}
    columns = Counter(column for _, column in own)
    if grid and (len(columns) < 2 or {*columns.values()} != {len(players)}):
        return None
    return own, numbers


def _header(above: Sequence[Line], body: Sequence[Line], layout: Layout) -> Header | None:
    width = max(len(line.cells) for line in above)
    titles = [above[-1].cell(at) or above[0].cell(at) for at in range(width)]
    if max(map(len, titles)) > headers.LONGEST_TITLE:
        return None
    body = [line for line in body if any(map(_is_score, line.cells))]
    counters = ("match", layout.counter, "hand", "deal", *LOOSE)
    shared = above[-1]._replace(cells=[own * (column_for(own) in counters) for own in titles])
    counts = not any(shared.cells) and _counts_up(line.cell(0) for line in body)
    for grid in (True, False) if layout.counter == "hand" else (False,):
        for naming in _namings(above, layout, grid):
            naming = {at: own for at, own in naming.items() if own[1] or not grid}
            players = _players(naming, body, layout)
            if counts and len(players) > layout.people[0]:
                players = {name: own for name, own in players.items() if own != [0]}
            found = len(players) >= layout.people[0] and _own_columns(naming, players, grid)
            if found:
                header = Header(above, headers.shared_columns(shared, body, layout), *found)
                if counts and 0 not in header.scores:
                    header.columns[layout.counter] = 0
                if not grid and sum(column_for(own) in NUMBERS for own in titles) >= len(players):
                    header.numbers = POINTS if len(above) == 1 else header.numbers
                return header
    return None


def players_header(lines: Sequence[Line], layout: Layout) -> Header | None:
    """The first titles with scores below them, and no other titles in between."""
    found = None
    for at, line in top_lines(lines):
        if found and at > found[0] and has_scores(line, found[1]):
            break
        if sum(map(bool, line.cells)) < layout.people[0]:
            continue
        body = lines[at + 1 : at + 1 + _SAMPLE]
        for start in (at - 1, at) if at else (at,):
            header = _header(lines[start : at + 1], body, layout)
            if header and any(has_scores(each, header) for each in body):
                if not found or len(header.scores) >= len(found[1].scores):
                    found = at + _is_numbering(body[0]), header, at
                break
    return found and _header(found[1].lines, lines[found[2] + 1 :], layout)


def has_scores(line: Line, header: Header) -> bool:
    """Unlike a title such as `Stake, 5`."""
    cells = [line.cell(at) for at in header.scores]
    texts = [cell for cell in cells if words(cell) and not _is_score(cell)]
    return any(map(_is_score, cells)) and all(cell.casefold() in _BLANKS for cell in texts)


def _is_numbering(line: Line) -> bool:
    """The lower line of a grid's header, as in 1, 2, 3, 1, 2, 3."""
    counts = Counter(number for number in map(number_in, line.cells) if number is not None)
    return len(counts) > 1 and counts == dict.fromkeys(range(1, len(counts) + 1), 2)


def across(lines: Sequence[Line], layout: Layout) -> int | None:
    """Where the header of a sheet with a row for each player is: it numbers hands or deals."""
    for at, line in top_lines(lines):
        titles = [cell for cell in line.cells[1:] if cell]
        kind = column_for(line.cells[0] or "player")
        corner = kind in ("player", layout.counter, *LOOSE)
        if corner and titles and count_in(titles[0]) == 1 and _counts_up(titles):
            below = lines[at + 1 : at + 1 + layout.people[0]]
            names = {each.cells[0] for each in below if _is_name(each.cells[0])}
            cells = (cell for each in below for cell in each.cells)
            if len(names) == layout.people[0] and any(map(_is_score, cells)):
                return at
    return None
