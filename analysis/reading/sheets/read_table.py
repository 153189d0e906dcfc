"""From a sheet's lines to a table: which layout it has, and what was left out."""

import re
from collections.abc import Sequence

from analysis.errors import InputError, quoted
from analysis.reading.sheets import header as headers
from analysis.reading.sheets.cells import NUMERIC, column_letters
from analysis.reading.sheets.entries import Body
from analysis.reading.sheets.header import Header, column_for, listing_line
from analysis.reading.sheets.labels import label
from analysis.reading.sheets.left_out import LeftOut
from analysis.reading.sheets.player_columns import across, has_scores, players_header
from analysis.reading.sheets.table import (
    POINTS,
    RUNNING,
    Layout,
    Line,
    Mark,
    ScoreTable,
    listed,
    within,
)
from analysis.reading.sheets.words import ASIDES, heading, words

_RUNNING_TITLE = re.compile(r"^\W*(?:running (?:total|score)|cumulative)|(?:are|as) running", re.I)


def _turned(source: str, lines: Sequence[Line], layout: Layout) -> list[Line]:
    """A row for each player becomes a column for each."""
    width = max(len(line.cells) for line in lines)
    columns = [[line.cell(at) for line in lines] for at in range(width)]
    columns[0][0] = "match" if "match" in words(" ".join(lines[0].cells)) else layout.counter
    places = (f"{source}, column {column_letters(at)}" for at in range(width))
    return [line for line in map(Line, range(width), columns, places) if any(line.cells)]


def bare_header(lines: Sequence[Line], columns: Sequence[str]) -> Header | None:
    """For names and numbers in the order of these columns, under no header."""
    bare = [
        line.number
        for line in lines
        if line.cells[0][:1].isalpha() and NUMERIC.match(line.cell(1))
        if not (line.cells[len(columns) :] or label(line.cells[0]) or heading(" ".join(line.cells)))
        if ASIDES.isdisjoint(words(line.cells[0]))
    ]
    titled = [line for line in lines if line.cells[1:] and not NUMERIC.match(line.cells[-1])]
    if 2 * len(bare) < len(lines) or not bare or any(each.number < bare[0] for each in titled):
        return None
    return Header([Line(bare[0] - 1, columns)], {key: at for at, key in enumerate(columns)})


def find_header(lines: Sequence[Line], layout: Layout) -> Header | None:
    at = listing_line(lines, layout)
    header = players_header(lines[:at], layout)
    if at is None:
        return header or bare_header(lines, layout.typed[:2])
    if header:  # one of the two tables is a summary
        below = [line for line in lines[:at] if line.number > header.lines[-1].number]
        if sum(has_scores(line, header) for line in below) > headers.is_plain(lines[at], layout):
            return players_header(lines, layout)
    return headers.listing_header(lines, at, layout)


def header_row(lines: Sequence[Line], layout: Layout) -> int | None:
    """The number of the header's first row."""
    if (top := across(lines, layout)) is not None:
        return lines[top].number
    return max(1, header.lines[0].number) if (header := find_header(lines, layout)) else None


def read_table(
    source: str, lines: Sequence[Line], layout: Layout, header: Header | None = None, *others: Line
) -> ScoreTable:
    """`others` are the lines of other worksheets."""
    top = None if header else across(lines, layout)
    titles = [] if top is None else lines[:top]
    lines = lines if top is None else _turned(source, lines[top:], layout)
    if not (header := header or find_header(lines, layout)):
        raise headers.no_header(source, lines, layout)
    if len(header.players) > layout.people[-1]:
        players = listed([*map(quoted, header.players)])
        raise InputError(f"{source} has scores for {players}; name the players with --players")
    above = [line for line in lines if line.number <= header.lines[-1].number]
    titles = [*titles, *(line for line in above if line not in header.lines)]
    body = Body(header, layout)
    body.read(lines[len(above) :])
    entries = [each for _, each in body.entries if each.mark not in (Mark.FIGURE, Mark.OUTCOME)]
    if not entries:
        raise InputError(f"{source} has no rows below its header with scores in them")
    shape = f"a {'column' if top is None else 'row'} for each player"
    shape = "the Hollywood grid" if any(column for _, column in header.own) else shape
    table = ScoreTable(
        entries, shape if header.own else f"a list of {layout.counter}s", header.players
    )
    is_announced = any(_RUNNING_TITLE.search(cell) for line in titles for cell in line.cells)
    units = [line for line in body.notes if line.number < body.entries[0][0].number]
    has_unit = any(column_for(line.cell(at)) == RUNNING for line in units for at in header.scores)
    if has_unit or header.numbers == RUNNING or (is_announced and header.numbers != POINTS):
        table.readings = (RUNNING,)
    elif header.numbers != POINTS or is_announced:
        table.readings = (POINTS, RUNNING)
    left_out = LeftOut(body, header, layout, [*titles, *units], others)
    table.claims = left_out.check()
    unused = [quoted(header.title(at) or column_letters(at)) for at in left_out.spare]
    figures = [line for line, each in body.entries if each.mark in (Mark.FIGURE, Mark.OUTCOME)]
    asides = [within(line.place) for line in (*titles, *body.notes, *figures)]
    kinds = {"Columns not used": unused, "Left out as titles, labels or notes": asides}
    table.remarks += [f"{kind}: {listed(places)}." for kind, places in kinds.items() if places]
    return table
