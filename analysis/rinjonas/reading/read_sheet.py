"""Reading a Rinjonas sheet's rows into deals and matches."""

from collections.abc import Sequence

from analysis.errors import quoted
from analysis.model.rules import Rules
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import Layout, Row
from analysis.rinjonas.model.match import FACTS, RinjonasMatch
from analysis.rinjonas.reading.sheet_deal import DealReader
from simcore.rinjonas.rules import DEALS, SEATS

LAYOUT = Layout(
    ("deal", "player", "points"), ("dashes", "fines", "match"), "player", ("player", *FACTS)
)

_Series = dict[int, dict[int, Row]]
"""Rows by the number of their deal, then by seat."""


def _series(rows: Sequence[Row], players: Players) -> list[_Series]:
    """Cut where the match column changes or, without one, where the deals' numbers start again."""
    series: list[_Series] = []
    label, deal = "", None
    for at, row in enumerate(rows):
        if "deal" not in row.cells:
            deal = at // SEATS + 1
        elif row["deal"] or deal is None:  # a blank continues the deal above, as merged cells do
            deal = row.count("deal")
        seat = players.seat(row, "player")
        if not series or row["match"].casefold() not in ("", label):
            series.append({})
            label = row["match"].casefold()
        elif seat in series[-1].get(deal, {}):
            whole = sum(map(len, series[-1].values())) % (SEATS * DEALS) == 0
            if label or not whole:
                raise row.refusal(
                    f"{quoted(row['player'])} is in deal {deal} twice, "
                    "or a new match starts before the last is finished"
                )
            series.append({})
        series[-1].setdefault(deal, {})[seat] = row
    return series


def score_rows(
    rules: Rules, rows: Sequence[Row], players: Players, notes: list[str]
) -> list[RinjonasMatch]:
    reader, last = DealReader(rules, notes), 0
    matches: list[RinjonasMatch] = []
    for series in _series(rows, players):
        for at, (number, deal) in enumerate(sorted(series.items())):
            row = next(iter(deal.values()))
            if number != last + 1 and (at or number > 1):
                raise row.refusal(f"deal {number} has no deal {number - 1} before it")
            if len(deal) < SEATS:
                absent = [name for seat, name in enumerate(players.names) if seat not in deal]
                who = quoted(absent[0]) if absent else f"each of {SEATS} players"
                raise row.refusal(f"deal {number} needs a row for {who}")
            if at % DEALS == 0:
                if matches and not matches[-1].finished:
                    raise row.refusal("a new match starts here, but the one above is unfinished")
                if at and any(
                    each["match"] for first in series.values() for each in first.values()
                ):
                    raise row.refusal(f"this match already has its {DEALS} deals")
                matches.append(RinjonasMatch(rules, players.names))
            matches[-1].deals.append(reader.read(deal))
            last = number
    return matches
