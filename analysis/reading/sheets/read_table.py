"""From a sheet's lines to a table: which layout it has, and what was left out."""

import re
from collections.abc import Sequence

from analysis.errors import InputError, quoted
from analysis.reading.sheets.cells import number_in
from analysis.reading.sheets.entries import Body
from analysis.reading.sheets.header import (
    Header,
    column_for,
    is_plain,
    listing_header,
    listing_line,
    no_header,
    top_lines,
)
from analysis.reading.sheets.player_columns import across, has_scores, players_header
from analysis.reading.sheets.spare_cells import account_for_spare_cells
from analysis.reading.sheets.table import (
    POINTS,
    RUNNING,
    Layout,
    Line,
    Table,
    listed,
)
from analysis.reading.sheets.words import (
    words,
)

_RUNNING_TITLE = re.compile(r"^\W*(?:running (?:total|score)|cumulative)|(?:are|as) running", re.I)


def _turned(lines: Sequence[Line], layout: Layout) -> list[Line]:
    """A row for each player becomes a column for each."""
    width = max(len(line.cells) for line in lines)
    columns = [[line.cell(at) for line in lines] for at in range(width)]
    columns[0][0] = "match" if "match" in words(" ".join(lines[0].cells)) else layout.counter
    return [Line(at, cells) for at, cells in enumerate(columns) if any(cells)]


def _shape(header: Header, layout: Layout, turned: bool) -> str:
    if any(column for _, column in header.own):
        return "the Hollywood grid"
    if header.own:
        return f"a {'row' if turned else 'column'} for each player"
    return f"a list of {layout.counter}s"


def _header(
    source: str, lines: Sequence[Line], layout: Layout, named: Sequence[str]
) -> Header | None:
    at = listing_line(lines, layout)
    header = players_header(lines[:at], layout, named)
    if at is None:
        return header
    if header:  # one of the two tables is a summary
        below = [line for line in lines[:at] if line.number > header.lines[-1].number]
        if sum(has_scores(line, header) for line in below) > is_plain(lines[at], layout):
            return players_header(lines, layout, named)
    return listing_header(source, lines, at, layout)


def _is_bare(lines: Sequence[Line]) -> bool:
    """Names and points under no header."""
    name, *rest = lines[0].cells if lines else [""]
    return name[:1].isalpha() and len(rest) == 1 and number_in(rest[0]) is not None


def header_row(lines: Sequence[Line], layout: Layout, named: Sequence[str]) -> int | None:
    """The number of the first row that may be the header."""
    if found := [
        at for at in (listing_line(lines, layout), across(lines, layout)) if at is not None
    ]:
        lines = lines[: min(found) + 1]
    header = players_header(lines, layout, named)
    if header or found:
        return header.lines[0].number if header else lines[-1].number
    return lines[0].number if _is_bare(lines) and _is_bare(lines[1:]) else None


def read_table(source: str, lines: Sequence[Line], layout: Layout, named: Sequence[str]) -> Table:
    top = across(lines, layout)
    titles = [] if top is None else lines[:top]
    lines = lines if top is None else _turned(lines[top:], layout)
    header = _header(source, lines, layout, named)
    if header is None and _is_bare(lines) and _is_bare(lines[1:]):
        header = Header([Line(0, [layout.name, POINTS])], {layout.name: 0, POINTS: 1}, {}, POINTS)
    if header is None:
        raise no_header(source, [line for _, line in top_lines(lines)], layout)
    if len(header.players) > layout.people[-1]:
        raise InputError(
            f"{source} has scores for {listed([*map(quoted, header.players)])}; "
            "name the players with --players"
        )
    titles = [*titles, *(line for line in lines if line.number < header.lines[0].number)]
    body = Body(source, header, layout, named, top is not None)
    body.read([line for line in lines if line.number > header.lines[-1].number])
    if not body.entries:
        raise InputError(f"{source} has no rows below its header")
    table = Table([entry for _, entry in body.entries], _shape(header, layout, top is not None))
    table.players = header.players
    is_announced = any(_RUNNING_TITLE.search(cell) for line in titles for cell in line.cells)
    units = [line for line in body.notes[:1] if line.number < body.entries[0][0].number]
    if any(column_for(line.cell(at)) == RUNNING for line in units for at in header.scores):
        header.numbers = RUNNING
    if header.numbers == RUNNING or (is_announced and header.numbers != POINTS):
        table.readings = (RUNNING,)
    elif header.numbers != POINTS or is_announced:
        table.readings = (POINTS, RUNNING)
    unused = account_for_spare_cells(source, header, layout, body.entries, [*titles, *body.notes])
    if unused:
        table.remarks.append(f"Columns not used: {listed(unused)}.")
    asides = [f"row {line.number}" for line in titles] + [*map(body.where, body.notes)]
    if asides:
        table.remarks.append(f"Left out as titles, labels or notes: {listed(asides)}.")
    return table
