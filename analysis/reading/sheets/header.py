"""Finding a sheet's header, and what each of its columns holds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, takewhile

from analysis.errors import InputError
from analysis.reading.sheets import words as vocabulary
from analysis.reading.sheets.cells import NOTHING, folded, number_in
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import HEADER_WITHIN_ROWS, Layout, Line
from analysis.reading.sheets.words import FINE_KINDS, TITLES, count_in, score_title, words

_UNIT_OR_MARK = re.compile(r"[(\[][^()\[\]]*[)\]]|[:#*]")
_TOKEN = re.compile(r"[^\s_:/()\[\]]+")
_LOOSE = ("game", "round")
_TOTALS = ("points", "running", "total")
_NO_NAMES = vocabulary.ASIDES | vocabulary.FIGURES | vocabulary.BONUSES | vocabulary.RESULTS
_LONGEST_TITLE = 120
_SAMPLE = 60


@dataclass
class Header:
    lines: Sequence[Line]
    """One, or two where players or columns have a line of their own."""
    columns: dict[str, int]
    own: dict[tuple[str, str], dict[str, int]] = field(default_factory=dict)
    """A player's own columns, by name and by column of a Hollywood grid."""
    numbers: str = ""
    """What the titles call the numbers: points, running, total or nothing."""

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self.own))

    @property
    def scores(self) -> list[int]:
        """The places of all numbers that count."""
        if self.own:
            return [place for parts in self.own.values() for place in parts.values()]
        facts = ("points", "dashes", "fines", *FINE_KINDS)
        return [place for column, place in self.columns.items() if column in facts]

    def title(self, place: int) -> str:
        return " ".join(filter(None, (line.cell(place) for line in self.lines)))


def plain_title(cell: str) -> str:
    return "_".join(words(_UNIT_OR_MARK.sub("", cell[:_LONGEST_TITLE])))


def _column(cell: str) -> str | None:
    """What a title stands for, whatever the game."""
    said, title = {*words(cell)}, re.sub(r"_(no|nr|number)$", "", plain_title(cell))
    if said & TITLES["fines"]:
        kinds = [kind for kind, hints in FINE_KINDS.items() if said & hints]
        if kinds and not said & {"cents", "ct", "net"} & {*words(cell.partition(" in ")[2])}:
            return kinds[0]
        if said - TITLES["fines"] <= {"net", "total", "in", "cents"}:
            return "fines"
    if title in ("bower", "trickless"):
        return f"{title}_fines"
    if title in TITLES["points"] or score_title(words(cell)):
        totals = "total" if said & vocabulary.SUMS else "points"
        return "running" if said & vocabulary.RUNNING_WORDS else totals
    if title in ("points_won", "points_scored", "hand_points", "hand_score", "card_points"):
        return "points"
    if title in ("player_name", "winner_name"):
        return title.removesuffix("_name")
    return "round" if cell == "#" else next((key for key in TITLES if title in TITLES[key]), None)


def _places(cells: Sequence[str], layout: Layout) -> dict[str, list[int]]:
    """Where each column is named. Its own name goes before any other title for it."""
    places: dict[str, list[int]] = {}
    for place, cell in enumerate(cells):
        if cell and (column := _column(cell)):
            places.setdefault(column, []).append(place)
    for column, found in places.items():
        places[column] = [at for at in found if plain_title(cells[at]) == column] or found
    if layout.name == "winner" and "player" in places:
        places.setdefault("winner", places["player"])
    if other := places.get("deal" if layout.counter == "hand" else "hand"):
        places.setdefault("round", other)
    known = (*layout.required, *layout.optional, *_LOOSE, *_TOTALS)
    return {column: found for column, found in places.items() if column in known}


def is_header(cells: Sequence[str], layout: Layout) -> bool:
    """Of a sheet with the names down a column."""
    places = _places(cells, layout)
    return layout.name in places and any(column in places for column in _TOTALS)


def _columns(place: str, line: Line, body: Sequence[Line], layout: Layout) -> dict[str, int]:
    places = _places(line.cells, layout)
    for column in [column for column in _TOTALS if column in places][1:]:
        del places[column]
    for column, found in places.items():
        if len(found) > 1 and column not in _LOOSE:
            raise InputError(f"{place}: {len(found)} columns could be {column!r}; keep one")
    columns = {column: found[0] for column, found in places.items()}
    if "fines" in columns and layout.counter == "hand":
        del columns["fines"]
    for loose in _LOOSE:
        if (at := columns.pop(loose, None)) is None:
            continue
        labels = [each.cell(at) for each in body if count_in(each.cell(at)) is not None]
        longest = max(
            Counter(accumulate(a != b for a, b in pairwise(["", *labels]))).values() or [0]
        )
        filled = sum(any(map(number_in, each.cells)) for each in body)
        per_count = (
            1 if layout.counter == "hand" or layout.name not in columns else layout.people[0]
        )
        counts = longest <= per_count and 2 * per_count * len(labels) > filled
        if labels and counts and layout.counter not in columns:
            columns[layout.counter] = at
        elif (loose == "game" or layout.counter == "deal") and len({*labels}) > 1:
            columns.setdefault("match", at)
    return columns


def _listed(source: str, lines: Sequence[Line], at: int, layout: Layout) -> Header:
    line = lines[at]
    columns = _columns(f"{source}, row {line.number}", line, lines[at + 1 :], layout)
    numbers = next(column for column in _TOTALS if column in columns)
    columns["points"] = columns.pop(numbers)
    return Header([line], columns, {}, numbers)


def _parted(title: str, layout: Layout, numbered: bool) -> tuple[str, str]:
    """A player's name, and which of their columns this is, as in `Ana II` or `Bo dashes`."""
    tokens = list(_TOKEN.finditer(title))
    for cut in range(1, min(len(tokens), 6)):
        before, after = title[: tokens[cut - 1].end()], title[tokens[cut].start() :]
        for name, part in ((before, after), (after, before)):
            name, column = name.strip(" -–—()[]"), _column(part.strip("()[]"))
            name = name.removesuffix("'s").removesuffix("’s")
            if column in (*_TOTALS, *layout.optional) and column not in ("match", layout.counter):
                return name, str(column)
            if numbered and (count := count_in(part)) and count_in(name) is None:
                return name, str(count)
    return title, ""


def _holds_scores(cells: Iterable[str]) -> bool | None:
    """None for an empty column."""
    filled = [cell for cell in cells if cell not in NOTHING]
    scores = sum(
        bool(re.match(r"[+(=']?[-−]?\d{1,4}(?![-./:]\d+[-./:]|:|\d)|=", c)) for c in filled
    )
    return 3 * scores >= len(filled) if filled else None


def _counts_up(cells: Iterable[str]) -> bool:
    counts = [count for count in map(count_in, cells) if count is not None]
    steps = all(after in (0, 1, before + 1) for before, after in pairwise([0, *counts]))
    return bool(counts) and steps


def _owners(
    titles: dict[int, str], layout: Layout, numbered: bool
) -> dict[tuple[str, str], dict[str, int]]:
    """Empty if a column is there twice."""
    own: dict[tuple[str, str], dict[str, int]] = {}
    spelled: dict[str, str] = {}
    for place, title in titles.items():
        name, part = _parted(title, layout, numbered)
        name = spelled.setdefault(name.casefold(), name)
        if numbered and not part:
            part = str(1 + sum(name == other for other, _ in own))
        parts = own.setdefault((name, part if part.isdigit() else ""), {})
        if parts.setdefault("" if part.isdigit() else part, place) != place:
            return {}
    return own


def _by_player(
    above: Sequence[Line], body: Sequence[Line], layout: Layout, named: Sequence[str]
) -> Header | None:
    """The header of a sheet with columns for each player, if these lines are one."""
    upper, lower = above[0], above[-1]
    width = max(len(line.cells) for line in above)
    titles = [lower.cell(at) for at in range(width)]
    if len(above) > 1:
        spread = list(accumulate(map(upper.cell, range(width)), lambda last, own: own or last))
        for at, (top, own) in enumerate(zip(spread, titles, strict=True)):
            is_part = any(_parted(f"X {each}", layout, True)[0] == "X" for each in (top, own))
            titles[at] = f"{top} {own}".strip() if own and is_part else own or upper.cell(at)
    if any(number_in(title) is not None or len(title) > _LONGEST_TITLE for title in titles):
        return None
    body = [line for line in body if any(map(str.isdigit, "".join(line.cells)))]
    holds = [_holds_scores(line.cell(at) for line in body) for at in range(width)]
    found: dict[int, str] = {}
    for at, title in enumerate(titles):
        known = _column(title) or _NO_NAMES & {*words(title)[:1]}
        if named:
            known = all(
                Players(named).find(name) is None
                for name in (title, _parted(title, layout, True)[0])
            )
        if title and holds[at] is not False and not known:
            found[at] = title
    if len(found) == layout.people[0] - 1 and not named:  # a name such as Suma
        sums = {at: title for at, title in enumerate(titles) if _may_be_name(title)}
        found = dict(sorted((found | dict(list(sums.items())[:1])).items()))
    shared = Line(lower.number, ["" if at in found else own for at, own in enumerate(titles)])
    places = _places(shared.cells, layout)
    kept = {
        at for column in ("match", layout.counter, *_LOOSE) for at in places.get(column, [])[:1]
    }
    shared = Line(lower.number, [own * (at in kept) for at, own in enumerate(titles)])
    columns = _columns("", shared, body, layout)
    first = min(found, default=0) if titles[0] else 0
    is_spare = first not in found or len(found) > layout.people[0]
    if not kept and is_spare and _counts_up(line.cell(first) for line in body):
        columns[layout.counter] = first
        found.pop(first, None)
    filled = {at: title for at, title in found.items() if holds[at]}
    for numbered, tried in ((True, found), (False, filled), (False, found)):
        own = _owners(tried, layout, numbered) if layout.counter == "hand" or not numbered else {}
        header = Header(above, columns, own)
        grid = Counter(column for _, column in own)
        is_even = len(grid) > 1 and {*grid.values()} == {len(header.players)}
        has_parts = is_even or all(len(parts) > 1 for parts in own.values())
        is_whole = is_even if numbered else has_parts or len(above) == 1
        if is_whole and len(header.players) >= layout.people[0]:
            return _with_points(header)
    return None


def _may_be_name(title: str) -> bool:
    return folded(title) in vocabulary.SUMS and "total" not in folded(title)


def _with_points(header: Header) -> Header | None:
    """Of a player's columns for points, only the plainest is read."""
    for parts in header.own.values():
        kinds = [kind for kind in ("points", "", "running", "total") if kind in parts]
        if not kinds:
            return None
        # Totals beside them show that these are each hand's points.
        header.numbers = "points" if len(kinds) > 1 else kinds[0].replace("points", "")
        parts["points"] = [parts.pop(kind) for kind in kinds][0]  # noqa: RUF015
    return header


def _top(lines: Sequence[Line]) -> Iterator[tuple[int, Line]]:
    return enumerate(takewhile(lambda line: line.number <= HEADER_WITHIN_ROWS, lines))


def listing_line(lines: Sequence[Line], layout: Layout) -> int | None:
    """Where the header of a sheet with the names down a column is."""
    return next((at for at, line in _top(lines) if is_header(line.cells, layout)), None)


def players_header(lines: Sequence[Line], layout: Layout, named: Sequence[str]) -> Header | None:
    """The first titles that have scores right below them, but for headings and rules."""
    for at, line in _top(lines):
        if sum(any(map(str.isalpha, cell)) or bool(count_in(cell)) for cell in line.cells) < 2:
            continue
        for end in (at + 2, at + 1):
            body = lines[end : end + _SAMPLE]
            first = next((each for each in body if not _is_passing(each)), None)
            header = first and _by_player(lines[at:end], body, layout, named)
            if first and header and any(_is_score(first.cell(place)) for place in header.scores):
                return header
    return None


def _is_score(cell: str) -> bool:
    return bool(_holds_scores([cell]))


def _is_passing(line: Line) -> bool:
    """A heading, a rule, a dead hand or a row of units."""
    texts = [cell for cell in line.cells if words(cell) and not score_title(words(cell))]
    if any(map(_is_score, line.cells[1:])):
        return False
    return not texts or (len(texts) == 1 and not _is_score(texts[0])) or _is_dead(line)


def _is_dead(line: Line) -> bool:
    return line.cells[0] in ("0", "1", "2") and all(len(words(cell)) < 3 for cell in line.cells)


def across(lines: Sequence[Line], layout: Layout) -> int | None:
    """Where the header of a sheet with a row for each player is: it numbers hands or deals."""
    for at, line in _top(lines):
        first, *rest = [cell for cell in line.cells[1:] if cell] or [""]
        counts = [count_in(cell) for cell in (first, *rest) if count_in(cell) is not None]
        corner = _column(line.cells[0]) in ("player", layout.counter, *_LOOSE) or not line.cells[0]
        below = [each.cells[0] for each in lines[at + 1 : at + 1 + layout.people[0]]]
        names = {cell for cell in below if cell[:1].isalpha() and count_in(cell) is None}
        is_counted = count_in(first) == 1 and _counts_up(map(str, counts))
        if corner and is_counted and len(names) == layout.people[0]:
            return at
    return None


def has_header(lines: Sequence[Line], layout: Layout, named: Sequence[str]) -> bool:
    return (
        listing_line(lines, layout) is not None
        or across(lines, layout) is not None
        or players_header(lines, layout, named) is not None
    )


def find_header(source: str, lines: Sequence[Line], layout: Layout, named: Sequence[str]) -> Header:
    if (at := listing_line(lines, layout)) is not None:
        return _listed(source, lines, at, layout)
    if header := players_header(lines, layout, named):
        return header
    raise no_header(source, [line for _, line in _top(lines)], layout)


def no_header(source: str, top: Iterable[Line], layout: Layout) -> InputError:
    """Names what the likeliest of the top rows lacks."""
    found = max((_places(line.cells, layout) for line in top), key=len, default={})
    wanted = f"the columns {' and '.join(layout.required)}, or a column for each player"
    missing = [column for column in layout.required if column not in found]
    if len(missing) == 1:
        return InputError(f"{source} has no column {missing[0]!r}; it needs {wanted}")
    return InputError(
        f"{source} has no header with {wanted}, in its first {HEADER_WITHIN_ROWS} rows"
    )
